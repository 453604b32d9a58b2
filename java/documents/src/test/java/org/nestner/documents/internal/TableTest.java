package org.nestner.documents.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.nestner.corpus.Rule;
import org.nestner.corpus.Rules;
import org.nestner.documents.internal.format.FileFormat;
import org.nestner.redact.Redactor;

class TableTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "id,last_name,note\n7,Stone,Stone rang\n",
        "\uFEFFid;Last Name;note\r\n7;Stone;rang, twice\r\n;;\r\n",
        "id\tlast_name\tnote\r7\t\"Stone\"\t5\" nail",
        "sep=;\nOur export;;\n\nid;LAST_NAME;note\n7;Stone;\"a \"\"b\"\"\n\nc\"\n",
        "Export, all shops\n\nid|last_name|note|shop\n7|Stone|a, b|x\n8|Stone||y\n",
        "id, last_name, note\n7, \"Stone\", \"a, b\"\n",
        ",last_name\n0,Stone\n",
        "last_name\nStone\n"
      })
  void columnIsContextAndAllElseIsUnchanged(String table) {
    assertThat(Samples.redact(FileFormat.CSV, table)).isEqualTo(table.replace("Stone", "PERSON"));
  }

  @Test
  void titleFirstRowAndSurplusCellsAreRedacted() {
    assertThat(Samples.redact(FileFormat.CSV, "For Ann Lee\nBo Ek,bo@mail.example\nx,y,Ann Lee\n"))
        .isEqualTo("For PERSON\nPERSON,EMAIL\nx,y,PERSON\n");
  }

  @Test
  void encodingAndItsMarkStay() {
    byte[] table = "\uFEFFnote\tn\r\nJosé Müller\t1\r\n".getBytes(UTF_16LE);

    assertThat(Samples.redact(FileFormat.CSV, table).bytes())
        .isEqualTo("\uFEFFnote\tn\r\nPERSON\t1\r\n".getBytes(UTF_16LE));
  }

  @Test
  void tableOnStandardInputIsRecognisedAndProseIsNot() {
    assertThat(Samples.redact(null, "id,last_name\n7,Stone\n")).endsWith("7,PERSON\n");
    assertThat(Samples.redact(null, "Hello, \"you\" there\nAsk Lee, Ann\n"))
        .endsWith("Ask PERSON\n");
  }

  @Test
  void replacementNeverMakesAFormulaOrAnotherCell() {
    Rules rules = Rules.of(List.of(Rule.regex("=1,2", "secret")));
    try (Redactor redactor = Redactor.builder().noDefaultModels().source(rules).build()) {
      byte[] table = "a,b\nsecret,=A1\n".getBytes(UTF_8);

      assertThat(
              Samples.rewrite(Rewriting.redacting(redactor, null), FileFormat.CSV, table, false)
                  .text())
          .isEqualTo("a,b\n\"'=1,2\",=A1\n");
    }
  }

  @Test
  void brokenRowIsRefusedOrLeftOut() {
    String table = "a,b\n1,\"Ann Lee\n2,Bo Ek\n";

    assertThatThrownBy(() -> Samples.redact(FileFormat.CSV, table))
        .hasMessageContainingAll("line 2", "quote")
        .hasMessageNotContaining("Ann");
    Samples.Output skipped =
        Samples.rewrite(
            Rewriting.redacting(Samples.REDACTOR, null),
            FileFormat.CSV,
            table.getBytes(UTF_8),
            true);
    assertThat(skipped.text()).isEqualTo("a,b\n2,PERSON\n");
    assertThat(skipped.warnings()).singleElement().asString().contains("left out: 1");
  }

  @Test
  void bytesOfAnotherEncodingAreRefused() {
    assertThatThrownBy(
            () -> Samples.redact(FileFormat.CSV, "a,b\n1,José Müller\n".getBytes(ISO_8859_1)))
        .hasMessageContainingAll("line 2", "--encoding");
  }
}
