package org.nestner.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.SparkEnv;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.ml.Pipeline;
import org.apache.spark.ml.PipelineModel;
import org.apache.spark.ml.PipelineStage;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.nestner.Backend;
import org.nestner.Mention;
import org.nestner.Options;
import org.nestner.Policy;
import org.nestner.Recognizer;
import org.nestner.spark.internal.RecognizerSettings;
import org.nestner.testing.RandomModel;

/** Runs on a real cluster: a driver and two executor processes. */
@Timeout(300)
class MentionFinderTest {
  private static final List<String> TEXTS = texts();

  @TempDir static Path folder;
  private static SparkSession spark;
  private static Recognizer local;
  private static Dataset<Row> papers;

  private static List<String> texts() {
    List<String> texts = new ArrayList<>(Arrays.asList(null, "", "😀 IL-2 gene in T cells", null));
    // More than one batch for each partition.
    IntStream.range(0, 1100)
        .forEach(i -> texts.add(i % 100 < 5 ? RandomModel.TEXTS.get(i % 100) : "IL-" + i));
    return texts;
  }

  @BeforeAll
  static void start() throws Exception {
    Files.createDirectories(Path.of(System.getenv("SPARK_HOME"), "jars"));
    spark =
        SparkSession.builder()
            .master("local-cluster[2,1,512]")
            .config("spark.executor.memory", "512m")
            .config("spark.executor.extraClassPath", System.getProperty("java.class.path"))
            .config("spark.executor.extraJavaOptions", "-XX:TieredStopAtLevel=1")
            .config("spark.ui.enabled", false)
            .config("spark.sql.warehouse.dir", folder.resolve("warehouse").toString())
            .getOrCreate();
    local = Recognizer.builder("genia").build();
    List<Row> rows =
        IntStream.range(0, TEXTS.size()).mapToObj(i -> RowFactory.create(i, TEXTS.get(i))).toList();
    papers =
        spark.createDataFrame(
            context().parallelize(rows, 4), StructType.fromDDL("id INT, text STRING"));
    // The driver is listed too.
    while (spark.sparkContext().statusTracker().getExecutorInfos().length < 3) {
      Thread.sleep(100);
    }
  }

  @AfterAll
  static void stop() {
    local.close();
    spark.stop();
  }

  private static JavaSparkContext context() {
    return JavaSparkContext.fromSparkContext(spark.sparkContext());
  }

  private static List<Row> expected(String text, Options options) {
    if (text == null) {
      return null;
    }
    List<Mention> mentions = local.recognize(text, options);
    return mentions.stream()
        .map(
            m ->
                RowFactory.create(
                    text.codePointCount(0, m.start()),
                    text.codePointCount(0, m.end()),
                    m.label(),
                    m.text(),
                    m.score(),
                    m.pass(),
                    m.parent().map(mentions::indexOf).orElse(null),
                    null,
                    m.source(),
                    m.entity()))
        .toList();
  }

  private static void assertInProcessResults(Dataset<Row> found, Options options) {
    List<Row> rows = found.collectAsList();
    assertThat(rows).hasSameSizeAs(TEXTS);
    for (Row row : rows) {
      assertThat(row.getString(1)).isEqualTo(TEXTS.get(row.getInt(0)));
      assertThat(row.isNullAt(2) ? null : row.<Row>getList(2))
          .isEqualTo(expected(row.getString(1), options));
    }
  }

  @Test
  void transformerGivesTheInProcessResults() {
    assertThat(expected(TEXTS.get(2), Options.defaults()))
        .anyMatch(mention -> !mention.isNullAt(6));

    assertInProcessResults(
        new MentionFinder().setModel("genia").transform(papers), Options.defaults());
  }

  @Test
  void sqlFunctionGivesTheInProcessResults() {
    Options options = Options.defaults().policy(Policy.INSIDE_OUT).maxPasses(1);
    new MentionFinder().setModel("genia").setOptions(options).register(spark, "mentions");

    assertInProcessResults(papers.selectExpr("id", "text", "mentions(text)"), options);
  }

  @Test
  void savedPipelineKeepsItsSettings() throws IOException {
    Options options = Options.defaults().policy(Policy.INTERSECTION).minScore(0.8).maxPasses(2);
    PipelineStage[] stages = {
      new MentionFinder().setModel("genia").setOutputCol("found").setOptions(options)
    };
    String path = folder.resolve("pipeline").toString();
    new Pipeline().setStages(stages).fit(papers).save(path);

    assertInProcessResults(
        PipelineModel.load(path).transform(papers).select("id", "text", "found"), options);
  }

  @Test
  void arrayIsOneSentenceOfWordsAndAFolderIsAModel() {
    Path model = RandomModel.small().writeTo(folder.resolve("model"));
    Dataset<Row> words = spark.sql("SELECT array(NULL, 'IL-2', 'gene') AS words");

    List<Row> found =
        new MentionFinder()
            .setInputCol("words")
            .setModel(model.toString())
            .transform(words)
            .first()
            .getList(1);

    try (Recognizer ner = Recognizer.builder(model).build()) {
      assertThat(found.stream().map(row -> List.of(row.get(0), row.get(1), row.get(2))))
          .isNotEmpty()
          .isEqualTo(
              ner.recognizeWords(List.of("", "IL-2", "gene")).stream()
                  .map(m -> List.of(m.start(), m.end(), m.label()))
                  .toList());
    }
  }

  @Test
  void eachExecutorHasOneRecognizer() {
    RecognizerSettings settings =
        new RecognizerSettings(List.of("genia"), List.of(), Backend.AUTO, null);

    List<String> owners =
        context()
            .parallelize(Collections.nCopies(8, 0), 8)
            .map(
                unused ->
                    SparkEnv.get().executorId() + " " + System.identityHashCode(settings.shared()))
            .collect();

    assertThat(owners.stream().distinct().map(owner -> owner.substring(0, 1)))
        .containsExactlyInAnyOrder("0", "1");
  }

  @Test
  void wrongColumnsAreRefusedOnTheDriver() {
    assertThatThrownBy(() -> new MentionFinder().setInputCol("id").transform(papers))
        .hasMessageContaining("must hold strings");
    assertThatThrownBy(() -> new MentionFinder().setOutputCol("id").transform(papers))
        .hasMessageContaining("already exists");
  }

  @Test
  void rulesRunOnTheExecutorsAndNameThemselves() throws IOException {
    Path rules =
        Files.writeString(folder.resolve("rules.csv"), "phrase,label,id\nT cells,CELL,c1\n");

    Dataset<Row> found =
        new MentionFinder()
            .setModel("none")
            .setRules(rules.toString())
            .transform(papers.where("id = 2"));

    assertThat(found.first().<Row>getList(2))
        .containsExactly(
            RowFactory.create(15, 22, "CELL", "T cells", 1f, 0, null, "c1", "rules.csv", 1));
  }

  @Test
  void defaultModelIsEnglishAndSeveralMayRun() {
    Dataset<Row> note = spark.sql("SELECT 'Ann Lee has asthma.' AS text");

    assertThat(new MentionFinder().transform(note).first().<Row>getList(1))
        .extracting(row -> row.getString(2))
        .containsExactly("PERSON");
    assertThat(
            new MentionFinder()
                .setModels(List.of("english", "biomedical"))
                .transform(note)
                .first()
                .<Row>getList(1))
        .extracting(row -> row.<String>getAs("source"))
        .contains("english", "biomedical");
  }

  @Test
  void changedFileIsLoadedAgain() throws IOException {
    Path rules = Files.writeString(folder.resolve("changing.csv"), "phrase,label\nx,OLD\n");
    RecognizerSettings settings =
        new RecognizerSettings(List.of("none"), List.of(rules.toString()), Backend.AUTO, null);
    assertThat(settings.shared().labels()).containsExactly("OLD");

    Files.writeString(rules, "phrase,label\nx,NEWER\n");

    assertThat(settings.shared().labels()).containsExactly("NEWER");
  }

  @Test
  void cellInAnUnknownScriptGivesNullOnRequest() {
    Dataset<Row> notes =
        spark.sql("SELECT explode(array('Анна Иванова живёт в Москве', 'Paris')) AS text");

    assertThat(new MentionFinder().setHandleInvalid("keep").transform(notes).collectAsList())
        .extracting(row -> row.isNullAt(1))
        .containsExactly(true, false);
  }
}
