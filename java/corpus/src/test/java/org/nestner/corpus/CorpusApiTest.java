package org.nestner.corpus;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.logging.Logger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.nestner.Mention;
import org.nestner.NestnerException;
import org.nestner.OffsetUnit;
import org.nestner.corpus.internal.Corpus;

class CorpusApiTest {
  private static final Annotation BANK = new Annotation(3, 18, "ORG");
  private static final Annotation ENGLAND = new Annotation(11, 18, "GPE");
  private static final Document GOLD =
      Document.ofText("😀 Bank of England").withAnnotations(List.of(ENGLAND, BANK));

  @TempDir Path folder;

  @ParameterizedTest
  @EnumSource(names = {"JSONL", "BRAT", "CONLL"})
  void documentComesBackFromEveryFormatThatCanBeRead(OutputFormat format) throws IOException {
    assertThat(CorpusWriter.writeAll(folder.resolve("out"), format, List.of(GOLD))).isEmpty();

    Document back = CorpusReader.readAll(folder.resolve("out")).get(0);
    assertThat(back.annotations()).containsExactly(BANK, ENGLAND);
    assertThat(back.text(ENGLAND)).isEqualTo("England");
    assertThat(new Evaluation().add(GOLD, back)).isEqualTo(new Score(2, 2, 2));
  }

  @ParameterizedTest
  @EnumSource
  void outputThatIsNotCommittedLeavesNothing(OutputFormat format) throws IOException {
    try (CorpusWriter writer = CorpusWriter.open(folder.resolve("out"), format)) {
      writer.write(GOLD);
    }
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void streamIsReadAsFarAsItIsGoodAndOptionsApply() {
    String line = "{\"text\":\"é b\",\"entities\":[{\"start\":3,\"end\":4,\"label\":\"x\"}]}\n";
    byte[] bytes = (line + "{broken\n" + line).getBytes(UTF_8);
    ReadOptions options = ReadOptions.defaults().offsets(OffsetUnit.UTF_8);

    try (CorpusReader strict = CorpusReader.open(new ByteArrayInputStream(bytes), options);
        CorpusReader lenient =
            CorpusReader.open(new ByteArrayInputStream(bytes), options.skipBadLines(true))) {
      assertThat(strict.iterator().next().annotations()).containsExactly(new Annotation(2, 3, "x"));
      assertThatThrownBy(strict.iterator()::hasNext)
          .isInstanceOf(NestnerException.class)
          .hasMessageContaining("line 2");
      assertThat(lenient.stream().toList()).hasSize(2);
      assertThat(lenient.warnings())
          .singleElement()
          .asString()
          .startsWith("bad records, skipped: 1");
    }
  }

  @Test
  void annotationKeepsItsScoreAndEqualsOneWithout() {
    Annotation scored = new Annotation(3, 18, "ORG", 0.5f, 1, null, "english", 1, List.of());

    assertThat(GOLD.withAnnotations(List.of(scored)).annotations())
        .containsExactly(BANK)
        .extracting(Annotation::score)
        .containsExactly(0.5f);
  }

  @Test
  void mistakesAreCountedAndListed() throws IOException {
    Document predicted = GOLD.withAnnotations(List.of(BANK, new Annotation(11, 18, "LOC")));
    Evaluation evaluation = new Evaluation();
    StringWriter listed = new StringWriter();
    evaluation.add(GOLD, predicted);
    try (MistakeTable table = MistakeTable.open(listed)) {
      table.write(GOLD, predicted);
    }

    assertThat(evaluation.mistakes(MistakeKind.LABEL)).isOne();
    assertThat(evaluation.nested()).isEqualTo(new Score(0, 1, 1));
    assertThat(listed.toString()).hasLineCount(2).contains("GPE\t10\t17\tEngland\tLOC");
    assertThatThrownBy(() -> evaluation.add(GOLD, Document.ofText("Bank")))
        .hasMessageContaining("differ");
  }

  @Test
  void annotationsMustFitTheirDocument() {
    Document sentence = Document.ofTokens(List.of("Bank", "of", "England"));

    assertThatThrownBy(() -> sentence.withAnnotations(List.of(new Annotation(2, 4, "GPE"))))
        .hasMessageContaining("ends at 3");
    assertThatThrownBy(() -> sentence.withAnnotations(List.of(new Annotation(2, 2, "GPE"))))
        .isInstanceOf(IllegalArgumentException.class);
    assertThatThrownBy(
            () -> sentence.withAnnotations(Collections.nCopies(1001, new Annotation(0, 1, "x"))))
        .hasMessageContaining("1000 deep");
  }

  @Test
  void warningsThatNobodyAskedForAreLogged() {
    Path plain = Corpus.write(folder.resolve("a.txt"), "Ada");
    List<String> logged = new ArrayList<>();
    Logger logger = Logger.getLogger("org.nestner.corpus");
    logger.setFilter(entry -> !logged.add(entry.getMessage()));
    try {
      Corpus.read(plain, ReadOptions.defaults());
      assertThat(logged).isEmpty();
      CorpusReader.readAll(plain);
      assertThat(logged).singleElement().asString().contains("plain text");
    } finally {
      logger.setFilter(null);
    }
  }

  @Test
  void documentPassesThroughAPlainObjectMapper() throws IOException {
    ObjectMapper mapper = new ObjectMapper();
    Annotation full =
        new Annotation(
            0,
            1,
            "PER",
            0.5f,
            2,
            "r",
            "english",
            3,
            List.of(new Mention.Alternative("ORG", 0.25f)));
    for (Document content :
        List.of(Document.ofText("A 😀"), Document.ofTokens(List.of("A", "b")))) {
      Document document =
          content
              .withId("7")
              .withOrigin("a, line 2")
              .withFields(List.of(new Document.Field("body", "5", "5", true)))
              .withAnnotations(List.of(full, new Annotation(1, 2, "X")));

      assertThat(mapper.readValue(mapper.writeValueAsString(document), Document.class))
          .usingRecursiveComparison()
          .isEqualTo(document);
    }
  }

  @Test
  void sourceEntityAndAlternativesAreWrittenAndReadBack() throws IOException {
    Annotation full =
        new Annotation(
            0,
            3,
            "PER",
            0.5f,
            2,
            null,
            "english",
            3,
            List.of(new Mention.Alternative("ORG", 0.25f)));
    List<Document> documents = List.of(Document.ofText("Zoë").withAnnotations(List.of(full)));
    CorpusWriter.writeAll(folder.resolve("a.jsonl"), OutputFormat.JSONL, documents);
    CorpusWriter.writeAll(folder.resolve("a.csv"), OutputFormat.CSV, documents);

    assertThat(CorpusReader.readAll(folder.resolve("a.jsonl")).get(0).annotations().get(0))
        .usingRecursiveComparison()
        .isEqualTo(full);
    assertThat(Files.readString(folder.resolve("a.csv")).replace('"', '\''))
        .startsWith("\uFEFFdocument,")
        .endsWith("1,0,3,PER,Zoë,0.5,,,english,3,'[{''label'':''ORG'',''probability'':0.25}]'\n");
  }
}
