package org.nestner.corpus.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.nestner.corpus.ReadOptions;
import org.nestner.io.internal.Printable;

/** Files as people and their programs save them read as a clean one does. */
class SavedFilesTest {
  @TempDir Path folder;

  private static Function<String, byte[]> edited(UnaryOperator<String> edit) {
    return text -> edit.apply(text).getBytes(UTF_8);
  }

  private static byte[] gzip(String text) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(bytes)) {
      out.write(text.getBytes(UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  private void assertClean(Corpus corpus, String way) {
    assertThat(corpus.mentions().stream().map(Accents::composed))
        .as(way)
        .isEqualTo(Sample.MENTIONS);
    assertThat(Printable.line(Accents.composed(String.join(" ", corpus.texts()))))
        .as(way)
        .isEqualTo("Le gène IL-2 agit . Voilà p53");
    assertThat(corpus.warnings()).as(way).isEmpty();
  }

  @ParameterizedTest
  @EnumSource
  void howAFileWasSavedChangesNothing(Sample sample) throws IOException {
    Map<String, Function<String, byte[]>> ways = new LinkedHashMap<>();
    ways.put("clean", edited(text -> text));
    ways.put("byte-order mark", edited(text -> "\uFEFF" + text));
    ways.put("UTF-16 with a mark", text -> ("\uFEFF" + text).getBytes(UTF_16LE));

    ways.put("UTF-32", text -> ("\uFEFF" + text).getBytes(Charset.forName("UTF-32LE")));
    ways.put("CRLF", edited(text -> text.replace("\n", "\r\n")));
    ways.put("CR", edited(text -> text.replace("\n", "\r")));
    ways.put("no last line end", edited(String::strip));
    ways.put("blank lines at the end", edited(text -> text + "\n \n\t\n"));
    ways.put("spaces for tabs", edited(text -> text.replace("\t", "  ")));
    ways.put("decomposed accents", edited(Accents::decomposed));
    ways.put("decomposed, CRLF", edited(text -> Accents.decomposed(text).replace("\n", "\r\n")));
    ways.put("gzip", SavedFilesTest::gzip);
    if (sample != Sample.BRAT) {
      ways.put("blank lines at the start", edited(text -> "\n\n" + text));
      ways.put("trailing spaces", edited(text -> text.replace("\n", " \n")));
    }
    if (sample.takesComments()) {
      ways.put("comments", edited(text -> "# made for a test\n" + text + "\n# the end\n"));
    }
    for (Map.Entry<String, Function<String, byte[]>> way : ways.entrySet()) {
      assertClean(Corpus.read(sample.save(folder, way.getValue())), way.getKey());
    }
  }

  @ParameterizedTest
  @EnumSource
  void unknownEncodingIsNamedWithItsLineAndTheOptionThatSettlesIt(Sample sample)
      throws IOException {
    Path path = sample.save(folder, text -> text.getBytes(ISO_8859_1));

    assertThatThrownBy(() -> Corpus.read(path))
        .isInstanceOf(InputException.class)
        .hasMessageContainingAll(folder.toString(), ", line ", "not UTF-8", "--encoding");
    assertClean(Corpus.read(path, Corpus.GOLD.encoding(ISO_8859_1)), "with --encoding");
  }

  @Test
  void xmlIsReadInTheEncodingThatItDeclares() throws IOException {
    assertClean(
        Corpus.read(
            Sample.GENIA.save(
                folder, text -> text.replace("UTF-8", "ISO-8859-1").getBytes(ISO_8859_1))),
        "declared");
  }

  @ParameterizedTest
  @ValueSource(strings = {"Привет, мир", "Ada Lovelace"})
  void utf16WithoutAMarkIsRefused(String text) throws IOException {
    Path path = Files.write(folder.resolve("a.txt"), text.getBytes(UTF_16LE));

    assertThatThrownBy(() -> Corpus.read(path, ReadOptions.defaults().ignoreAnnotations()))
        .hasMessageContaining("--encoding");
  }

  @Test
  void archiveIsNamedAsOne() {
    Path path = Corpus.write(folder.resolve("a.tar"), "a".repeat(257) + "ustar\0" + "00");

    assertThatThrownBy(() -> Corpus.read(path)).hasMessageContaining("Unpack it");
  }

  @ParameterizedTest
  @CsvSource({
    "'%PDF-1.7 1 0 obj',a PDF",
    "PK\3\4[Content_Types].xml word/document.xml,DOCX",
    "PK\3\4 xl/workbook.xml,spreadsheet",
    "{\\rtf1 Ada},RTF",
    "\u0089PNG,image",
    "\u007FELF\2\1\1\0\u00FF Ada Lovelace,binary"
  })
  void binaryFileIsNamedForWhatItIs(String bytes, String name) throws IOException {
    Path path = Files.write(folder.resolve("a.txt"), bytes.getBytes(ISO_8859_1));

    assertThatThrownBy(() -> Corpus.read(path, ReadOptions.defaults().ignoreAnnotations()))
        .hasMessageContainingAll("a.txt", name);
  }
}
