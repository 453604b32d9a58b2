package org.nestner.cli.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.nestner.testing.TestFiles;

/** What only shows in a process of its own, or at a size that no other test has. */
class StressTest {
  private static final String LINE = "{\"text\":\"IL-2 gene\",\"entities\":[]}\n";

  @TempDir Path folder;

  private Run inOwnProcess(String flag, Object... args) throws Exception {
    Path out = folder.resolve("out");
    Path err = folder.resolve("err");
    int status =
        TestFiles.java(
                List.of(flag),
                Main.class,
                Stream.of(args).map(String::valueOf).toArray(String[]::new))
            .redirectOutput(out.toFile())
            .redirectError(err.toFile())
            .start()
            .waitFor();
    return new Run(status, Files.readString(out), Files.readString(err));
  }

  @Test
  void lineTooLongForTheHeapIsRefusedAfterTheLinesBeforeItAreAnswered() throws Exception {
    Path input =
        Files.writeString(
            folder.resolve("in.jsonl"),
            LINE + LINE + "{\"text\":\"" + "word ".repeat(10_200_000) + "\"}\n");
    Run run = inOwnProcess("-Xmx256m", "predict", input);

    assertThat(run.status()).isOne();
    assertThat(run.err())
        .contains("line 3: the line has more than", "the limit with this much memory");
    assertThat(run.out()).hasLineCount(2);
  }

  @Test
  void unusableTemporaryFolderIsNamed() throws Exception {
    Path missing = folder.resolve("missing");
    Path input = Files.writeString(folder.resolve("in.jsonl"), LINE);
    Run run = inOwnProcess("-Djava.io.tmpdir=" + missing, "convert", "--format", "conll", input);

    assertThat(run.status()).isOne();
    assertThat(run.err())
        .contains("Cannot use the temporary folder " + missing)
        .doesNotContain("output");
  }

  @Test
  void mentionsNestedTooDeepAreRefusedOrSkipped() throws IOException {
    String deep =
        IntStream.range(0, 10_000)
            .mapToObj(i -> "{\"start\":0,\"end\":" + (i + 1) + ",\"label\":\"x\"}")
            .collect(
                Collectors.joining(
                    ",", "{\"text\":\"" + "a".repeat(10_000) + "\",\"entities\":[", "]}\n"));
    Path input = Files.writeString(folder.resolve("in.jsonl"), LINE + deep + LINE);

    Run.of("convert", "--format", "html", input).assertFailed(1, "line 2", "more than 1000 deep");
    assertThat(Run.of("convert", "--format", "jsonl", "--skip-bad-lines", input).json()).hasSize(2);
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void privateOutputStaysPrivate() throws IOException {
    Path out =
        Files.createFile(
            folder.resolve("names.jsonl"),
            PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));

    assertThat(Run.withInput(LINE, "convert", "--format", "jsonl", "--out", out, "-").status())
        .isZero();
    assertThat(out).hasContent(LINE);
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(out)))
        .isEqualTo("rw-------");
  }

  @Test
  void importedModelRecordsItsSourcesNameAndNotItsFolder() {
    Path source = TestFiles.root().resolve("java/importer/src/test/resources/checkpoints/hf-bert");

    assertThat(Run.of("import", source, "--out", folder.resolve("model")).status()).isZero();
    assertThat(folder.resolve("model/config.json"))
        .content(UTF_8)
        .contains("\"" + source.getFileName() + "\"")
        .doesNotContain("resources");
  }
}
