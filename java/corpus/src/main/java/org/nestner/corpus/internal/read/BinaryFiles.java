package org.nestner.corpus.internal.read;

import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Names a file that is no text by its first bytes, so that it is never read as one. */
final class BinaryFiles {
  private static final String SAVE = ". Save its text as a .txt file, and give that";
  private static final String ZIP = "PK\3\4.*";

  /** Patterns over the bytes, in order. Office files are ZIP archives that name their parts. */
  private static final List<Map.Entry<String, String>> KINDS =
      List.of(
          Map.entry("\\s*%PDF-\\d", "a PDF" + SAVE),
          Map.entry(ZIP + "word/", "a Word document (DOCX)" + SAVE),
          Map.entry(
              ZIP + "(xl/|opendocument.spreadsheet)",
              "a spreadsheet. Save it as CSV, and give that"),
          Map.entry(
              ZIP + "(ppt/|Content_Types|opendocument|epub)",
              "an office document or an e-book" + SAVE),
          Map.entry("\\xD0\\xCF\\x11\\xE0", "a DOC, XLS, PPT or MSG file" + SAVE),
          Map.entry("\\{\\\\rtf\\d", "an RTF document" + SAVE),
          Map.entry(
              "\\x89PNG|\\xFF\\xD8\\xFF|GIF8[79]a.*\0|II\\*\0|MM\0\\*|RIFF....WEBP",
              "an image. Give its text"),
          Map.entry(
              "PAR1\\x15|SQLite format 3\0",
              "a Parquet or SQLite file. Export it as CSV or JSON Lines"),
          Map.entry(
              ZIP + "|.{257}ustar[ ]*\0|7z\\xBC\\xAF|Rar!\\x1A|BZh\\d1AY&SY|\\(\\xB5/\\xFD",
              "an archive. Unpack it, and give the folder"));

  private static final List<Pattern> SIGNATURES =
      KINDS.stream().map(kind -> Pattern.compile(kind.getKey(), Pattern.DOTALL)).toList();

  private BinaryFiles() {}

  /** {@code head} has a character for each byte. */
  static void refuse(String head, String file) {
    for (int i = 0; i < KINDS.size(); i++) {
      if (SIGNATURES.get(i).matcher(head).lookingAt()) {
        throw new BadRecord(file, "this is " + KINDS.get(i).getValue());
      }
    }
  }
}
