package org.nestner.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.nestner.redact.Hiding;

class ColumnRedactorTest {
  @TempDir static Path folder;
  private static SparkSession spark;
  private static Dataset<Row> tickets;

  @BeforeAll
  static void start() {
    spark =
        SparkSession.builder()
            .master("local[1]")
            .config("spark.ui.enabled", false)
            .config("spark.sql.warehouse.dir", folder.resolve("warehouse").toString())
            .getOrCreate();
    tickets =
        spark.createDataFrame(
            List.of(
                RowFactory.create(1, "Stone", "Stone is on a@x.example"),
                RowFactory.create(2, null, "a@x.example")),
            StructType.fromDDL("id INT, last_name STRING, text STRING"));
  }

  @AfterAll
  static void stop() {
    spark.stop();
  }

  @Test
  void columnsOfARowAreRedactedTogetherAndInPlace() {
    ColumnRedactor redactor = new ColumnRedactor().setInputCols(List.of("text", "last_name"));

    assertThat(redactor.transform(tickets).collectAsList())
        .containsExactly(
            RowFactory.create(1, "PERSON", "PERSON is on EMAIL"),
            RowFactory.create(2, null, "EMAIL"));
  }

  @Test
  void savedOneAndItsFunctionGiveTheSameHashes() throws IOException {
    Path key = Files.writeString(folder.resolve("key"), "sixteen bytes or more");
    String saved = folder.resolve("saved").toString();
    new ColumnRedactor().setModels(List.of("none")).setKeyFile(key.toString()).write().save(saved);
    ColumnRedactor redactor = ColumnRedactor.read().load(saved);
    redactor.register(spark, "redact");

    assertThat(redactor.transform(tickets).collectAsList().get(1).getString(2))
        .matches("EMAIL_[0-9a-f]{16}")
        .isEqualTo(spark.sql("SELECT redact('a@x.example')").first().getString(0));
  }

  @Test
  void wrongSettingsFailBeforeAnyTaskRuns() {
    assertThatThrownBy(() -> new ColumnRedactor().setInputCols(List.of("id")).transform(tickets))
        .hasMessageContaining("must hold strings");
    assertThatThrownBy(() -> new ColumnRedactor().setHiding(Hiding.HASH).transform(tickets))
        .hasMessageContaining("setKeyFile");
  }
}
