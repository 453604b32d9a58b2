package org.nestner.corpus.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.nestner.corpus.Annotation;
import org.nestner.corpus.Document;

class DocumentReaderTest {
  private static final String LINE =
      "{\"text\":\"😀 IL-2\",\"entities\":[{\"start\":2,\"end\":6,\"label\":\"protein\"}]}";

  @TempDir Path folder;

  private List<Document> read(String name, byte[] bytes) throws IOException {
    return Corpus.read(Files.write(folder.resolve(name), bytes)).documents();
  }

  @Test
  void codePointOffsetsBecomeUtf16() throws IOException {
    assertThat(read("a.jsonl", LINE.getBytes(UTF_8)).get(0).annotations())
        .containsExactly(new Annotation(3, 7, "protein"));
  }

  @Test
  void markBlankLinesAndCarriageReturnsChangeNothing() throws IOException {
    List<Document> documents =
        read("unnamed", ("\uFEFF\r\n" + LINE + "\r\n \r\n" + LINE).getBytes(UTF_8));

    assertThat(documents).extracting(Document::text).containsExactly("😀 IL-2", "😀 IL-2");
    assertThat(documents.get(1).origin()).endsWith("unnamed, line 4");
  }

  @Test
  void compressionIsRecognisedAndTruncationIsReported() throws IOException {
    ByteArrayOutputStream gzip = new ByteArrayOutputStream();
    ByteArrayOutputStream xz = new ByteArrayOutputStream();
    try (OutputStream first = new GZIPOutputStream(gzip);
        OutputStream second =
            new org.tukaani.xz.XZOutputStream(xz, new org.tukaani.xz.LZMA2Options(0))) {
      first.write(LINE.getBytes(UTF_8));
      second.write(LINE.getBytes(UTF_8));
    }

    for (byte[] bytes : List.of(gzip.toByteArray(), xz.toByteArray())) {
      assertThat(read("data", bytes)).hasSize(1);
      assertThatThrownBy(() -> read("data", Arrays.copyOf(bytes, bytes.length - 5)))
          .isInstanceOf(InputException.class)
          .hasMessageContaining("ends too early");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "{\"text\":\"a\" | broken JSON",
        "{\"text\":\"a\",\"entities\":[]} {} | more follows",
        "[1] | must be one JSON object",
        "{\"id\":1} | neither \"text\" nor \"tokens\"",
        "{\"text\":7} | \"text\" must be a string",
        "{\"text\":\"a\",\"text\":\"b\"} | Duplicate",
        "{\"tokens\":[\"a\",1]} | must be a list of strings",
        "{\"text\":\"a\"} | \"entities\" is missing",
        "{\"text\":\"ab\",\"entities\":[{\"start\":1,\"end\":3,\"label\":\"x\"}]} |"
            + " \"entities[0]\" ends at 3, but the text ends at 2"
      })
  void badLineIsNamedByFileLineAndCause(String line, String cause) {
    assertThatThrownBy(() -> read("gold.jsonl", (LINE + "\n" + line).getBytes(UTF_8)))
        .isInstanceOf(InputException.class)
        .hasMessageContainingAll("gold.jsonl, line 2", cause);
  }

  @ParameterizedTest
  @ValueSource(strings = {"ISO-8859-1", "IBM850", "GB18030"})
  void otherEncodingIsNeverMisread(String encoding) {
    assertThatThrownBy(
            () ->
                read(
                    "a.jsonl",
                    "{\"text\":\"Größe\",\"entities\":[]}".getBytes(Charset.forName(encoding))))
        .isInstanceOf(InputException.class)
        .hasMessageContaining("UTF-8");
  }
}
