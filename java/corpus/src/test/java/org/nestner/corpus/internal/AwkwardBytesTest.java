package org.nestner.corpus.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.StringWriter;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.nestner.corpus.CorpusReader;
import org.nestner.corpus.ReadOptions;
import org.nestner.corpus.internal.write.HtmlWriter;

/** Damaged bytes cost no more than their line, and awkward characters stay text. */
class AwkwardBytesTest {
  private static final String LINE = "{\"text\":\"é 😀 \uD800\uDC00\",\"entities\":[]}\n";
  private static final String TEXT = "é 😀 \uD800\uDC00";

  @TempDir Path folder;

  private Corpus read(String name, boolean skip, byte[]... parts) throws IOException {
    ByteArrayOutputStream all = new ByteArrayOutputStream();
    Stream.of(parts).forEach(all::writeBytes);
    return Corpus.read(
        Files.write(folder.resolve(name), all.toByteArray()),
        ReadOptions.defaults().skipBadLines(skip));
  }

  private static byte[] gzip(String text) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(bytes)) {
      out.write(text.getBytes(UTF_8));
    }
    return bytes.toByteArray();
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE"})
  void everyByteOrderMarkSettlesTheEncoding(String encoding) throws IOException {
    assertThat(
            read("a.jsonl", false, ("\uFEFF" + LINE).getBytes(Charset.forName(encoding))).texts())
        .containsExactly(TEXT);
  }

  @Test
  void badByteCostsOnlyItsOwnLine() throws IOException {
    byte[] good = LINE.repeat(400).getBytes(UTF_8);
    Corpus corpus =
        read("a.jsonl", true, good, LINE.getBytes(ISO_8859_1), good, new byte[] {'{', (byte) 0xC3});

    assertThat(corpus.texts()).hasSize(800).containsOnly(TEXT);
    assertThat(corpus.warnings())
        .singleElement()
        .asString()
        .contains("skipped: 2", "line 401", "not UTF-8");
  }

  @Test
  void replacementCharacterOfTheUsersOwnIsText() throws IOException {
    assertThat(read("a.txt", false, "a \uFFFD b".getBytes(UTF_8)).texts())
        .containsExactly("a \uFFFD b");
  }

  @Test
  void joinedAndPaddedGzipIsReadWhole() throws IOException {
    assertThat(read("a", false, gzip(LINE), gzip(LINE), new byte[512]).texts())
        .containsExactly(TEXT, TEXT);
  }

  @Test
  void linesBeforeTheCutOfAGzipFileArrive() throws IOException {
    byte[] whole = gzip(LINE.repeat(3));
    Path cut = Files.write(folder.resolve("cut.jsonl.gz"), Arrays.copyOf(whole, whole.length - 4));
    List<Object> read = new ArrayList<>();

    assertThatThrownBy(() -> CorpusReader.open(cut).forEach(read::add))
        .hasMessageContaining("ends too early");
    assertThat(read).hasSize(3);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"", "a", "BZh9 is a code", "x^2", "PK001", "070707", "<?xml", "a\rb\nc\r\n"})
  void textThatStartsLikeSomethingElseIsKeptWhole(String text) throws IOException {
    assertThat(read("a.txt", false, text.getBytes(UTF_8)).texts()).containsExactly(text);
  }

  @Test
  void unknownDeclaredEncodingIsNamed() {
    assertThatThrownBy(
            () ->
                read(
                    "a.xml",
                    false,
                    "<?xml version='1.0' encoding='KLINGON'?><set/>".getBytes(UTF_8)))
        .hasMessageContainingAll("\"KLINGON\" is unknown", "--encoding");
  }

  @Test
  void jsonEscapesWhatUtf8OrALineCannotHold() {
    assertThat(JsonText.of("\"\\/$1\n\u0001\u007f\u0085\u2028\u2029é😀\uD83D \uDE00"))
        .isEqualTo("\"\\\"\\\\/$1\\n\\u0001\u007f\\u0085\\u2028\\u2029é😀\\ud83d \\ude00\"");
  }

  @Test
  void pageEscapesMarkupAndReplacesControls() throws IOException {
    StringWriter page = new StringWriter();
    new HtmlWriter(page)
        .write(
            read("a.txt", false, "a<&>\"'é😀\t\r\n\f\u2028\u001b\u202e.".getBytes(UTF_8))
                .documents()
                .get(0));

    assertThat(page.toString()).contains("a&lt;&amp;&gt;&quot;&#39;é😀\t\r\n\n\n\uFFFD\uFFFD.");
  }
}
