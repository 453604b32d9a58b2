package org.nestner.cli.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.nestner.Recognizer;
import org.nestner.corpus.CorpusReader;
import org.nestner.corpus.Document;
import org.nestner.corpus.Evaluation;
import org.nestner.testing.NeedsSimd;
import org.nestner.testing.TestFiles;

/** Holds the bundled models to their published scores. */
@ExtendWith(NeedsSimd.class)
class BundledAccuracyTest {
  private static JsonNode evaluate(String model, String corpus, String precision) {
    Path dev = TestFiles.external("data/" + corpus);
    return Run.of(
            "evaluate",
            "--json",
            "--model",
            model,
            "--backend",
            "simd",
            "--precision",
            precision,
            dev)
        .json()
        .get(0);
  }

  /** Instruction levels round differently, which moves F1 by a few hundredths of a point. */
  @ParameterizedTest
  @CsvSource({
    "genia,genia/dev.jsonl.xz,0.7754,0.5",
    "germeval,germeval2014/NER-de-dev.tsv.xz,0.8462,0.4"
  })
  void int8KeepsTheAccuracyAndTheNesting(
      String model, String corpus, double f1, double nestedRecall) {
    JsonNode int8 = evaluate(model, corpus, "int8");

    assertThat(int8.get("f1").asDouble())
        .isGreaterThan(f1 - 0.001)
        .isCloseTo(evaluate(model, corpus, "fp32").get("f1").asDouble(), within(0.002));
    assertThat(int8.get("nestedRecall").asDouble()).isGreaterThan(nestedRecall);
  }

  /** Each corpus marks only some of the model's labels, so only those count. */
  @ParameterizedTest
  @CsvSource({
    "bc5cdr, chemical, 0.9142",
    "bc5cdr, disease, 0.8418",
    "ncbi-disease, disease, 0.8596"
  })
  void biomedicalKeepsItsScores(String corpus, String label, double f1, @TempDir Path folder)
      throws IOException {
    String gold;
    try (InputStream in =
        new GZIPInputStream(
            Files.newInputStream(
                TestFiles.external("data/biomedical/" + corpus + "/test.jsonl.gz")))) {
      gold =
          new String(in.readAllBytes(), UTF_8)
              .replaceAll("(\"label\": ?)\"(?!Chemical)\\w+", "$1\"disease")
              .replace("\"Chemical\"", "\"chemical\"");
    }
    JsonNode report =
        Run.of(
                "evaluate",
                "--json",
                "--model",
                "biomedical",
                "--backend",
                "simd",
                Files.writeString(folder.resolve("gold.jsonl"), gold))
            .json()
            .get(0);
    assertThat(report.get("byLabel").get(label).get("f1").asDouble()).isCloseTo(f1, within(0.003));
  }

  @Test
  void biomedicalKeepsItsScoreOnGenia() {
    List<String> marked = List.of("protein", "DNA", "RNA", "cell_line", "cell_type");

    assertThat(
            f1(
                "biomedical",
                "genia/test.jsonl.xz",
                word -> word,
                found -> found.withLabels(marked)))
        .isCloseTo(0.7543, within(0.003));
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void germevalKeepsItsScoreInOneCase(boolean capitals) {
    UnaryOperator<String> recase =
        word -> capitals ? word.toUpperCase(Locale.ROOT) : word.toLowerCase(Locale.ROOT);

    assertThat(f1("germeval", "germeval2014/NER-de-dev.tsv.xz", recase, found -> found))
        .isCloseTo(0.8318, within(0.003));
  }

  private static double f1(
      String model,
      String corpus,
      UnaryOperator<String> spelling,
      UnaryOperator<Document> narrowing) {
    Evaluation scores = new Evaluation();
    List<Document> sentences = CorpusReader.readAll(TestFiles.external("data/" + corpus));
    try (Recognizer ner = Recognizer.builder(model).build()) {
      for (Document sentence : sentences) {
        Document gold =
            Document.ofTokens(sentence.tokens().orElseThrow().stream().map(spelling).toList())
                .withAnnotations(sentence.annotations());
        scores.add(gold, narrowing.apply(gold.recognizedBy(ner)));
      }
    }
    return scores.overall().f1();
  }
}
