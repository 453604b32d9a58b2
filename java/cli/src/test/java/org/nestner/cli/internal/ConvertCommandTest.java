package org.nestner.cli.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.nestner.testing.RandomModel;

class ConvertCommandTest {
  private static final String ROWS = "IL-2\tB-DNA\tB-protein\ngène\tI-DNA\tO\n\n";

  @TempDir Path folder;

  private Path file(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text);
  }

  @Test
  void goldMentionsHaveParentsButNoScores() {
    assertThat(Run.withInput(ROWS, "convert", "-", "--format", "jsonl").out())
        .isEqualTo(
            """
            {"tokens":["IL-2","gène"],"entities":[{"start":0,"end":2,"label":"DNA","text":"IL-2 gène","parent":null},\
            {"start":0,"end":1,"label":"protein","text":"IL-2","parent":0}]}
            """);
  }

  @Test
  void predictionsKeepTheirScoresAndPasses() throws IOException {
    String model = "--model=" + RandomModel.small().writeTo(folder.resolve("model"));
    Path predicted =
        file("own.jsonl", Run.of("predict", model, "--text", RandomModel.TEXTS.get(0)).out());

    for (String format : List.of("jsonl", "pretty", "html", "conll")) {
      assertThat(Run.of("convert", predicted, "--format", format))
          .isEqualTo(
              Run.of("predict", model, "--format", format, "--text", RandomModel.TEXTS.get(0)));
    }
  }

  @Test
  void bratFolderKeepsItsFileNames() throws IOException {
    Files.createDirectories(folder.resolve("in/part"));
    file("in/part/a.txt", "Ada");
    file("in/part/a.ann", "T7\tPER 0 3\tAda\n");

    assertThat(
            Run.of(
                    "convert",
                    folder.resolve("in"),
                    "--format",
                    "brat",
                    "--out",
                    folder.resolve("out"))
                .err())
        .isEmpty();
    assertThat(folder.resolve("out/part/a.ann")).hasContent("T1\tPER 0 3\tAda\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"jsonl", "brat", "conll", "html"})
  void failedRunLeavesNothingBehind(String format) throws IOException {
    Path input = file("in.conll", ROWS + ROWS + "a\tO\tO\nb\n");

    Run.of("convert", input, "--format", format, "--out", folder.resolve("out"))
        .assertFailed(1, "in.conll, line 8", "--skip-bad-lines");

    assertThat(folder.toFile().list()).containsExactly("in.conll");
  }

  @Test
  void badRecordEndsTheRunAfterTheEarlierOnesOrIsSkippedAndCounted() {
    String input = ROWS + "a\tO\t?\n\n" + ROWS;

    Run failed = Run.withInput(input, "convert", "-", "--format", "conll");
    Run skipped = Run.withInput(input, "convert", "-", "--format", "conll", "--skip-bad-lines");

    failed.assertFailed(1, "line 4");
    assertThat(failed.out()).isEqualTo(ROWS);
    assertThat(skipped.status()).isZero();
    assertThat(skipped.out()).isEqualTo(ROWS + ROWS);
    assertThat(skipped.err()).hasLineCount(1).contains("warning", "skipped: 1", "line 4");
  }

  @Test
  void eachSentenceIsAnsweredBeforeTheNextIsAwaited() {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    Typist typist = new Typist(ROWS, 2, out);

    Run.on(typist, out, "convert", "-", "--format", "conll");

    assertThat(typist.answeredAtEachRead()).startsWith(0L, 3L, 6L);
  }

  @Test
  void nothingThatIsThereIsOverwritten() throws IOException {
    Path text = file("a.txt", "Ada");
    Path annotations = file("a.ann", "T1\tPER 0 3\tAda\n");

    Run.of("convert", text, "--format", "jsonl", "--out", annotations).assertFailed(2, "overwrite");
    Run.of("convert", text, "--format", "brat", "--out", folder)
        .assertFailed(1, "not an empty folder");
    assertThat(folder.toFile().list()).containsExactlyInAnyOrder("a.txt", "a.ann");
    assertThat(annotations).hasContent("T1\tPER 0 3\tAda\n");
  }

  @Test
  void encodingIsAskedForAndThenUsed() throws IOException {
    Path latin = Files.writeString(folder.resolve("a.conll"), ROWS, ISO_8859_1);

    Run.of("convert", latin, "--format", "conll").assertFailed(1, "a.conll, line 2", "--encoding");
    assertThat(Run.of("convert", latin, "--format", "conll", "--encoding", "latin1").out())
        .isEqualTo(ROWS);
  }

  @Test
  void messageCannotCommandTheTerminal() {
    Run run = Run.withInput(ROWS + "a\tO\t\033[2J\n", "convert", "-", "--format", "pretty");

    run.assertFailed(1, "[2J");
    assertThat(run.err()).doesNotContain("\033");
  }

  @ParameterizedTest
  @CsvSource({
    "--format=brat, --skip-bad-lines, needs --out",
    "--format=xml, --skip-bad-lines, conll",
    "--format=jsonl, --encoding=morse, is unknown",
    "--format=jsonl, --tag-columns=0, count from 1",
    "--input-format=conll, --skip-bad-lines, --format"
  })
  void wrongCallExitsWithTwo(String first, String second, String message) {
    Run.withInput(ROWS, "convert", "-", first, second).assertFailed(2, message);
  }

  @Test
  void csvCannotCommandTheTerminal() throws IOException {
    Path input = file("a.jsonl", "{\"text\":\"😀\\u001b[2J\\u009b\",\"label\":[[0,6,\"X\"]]}");

    assertThat(Run.onTerminal("convert", input, "--format", "csv").out())
        .contains("😀\uFFFD[2J\uFFFD");
  }
}
