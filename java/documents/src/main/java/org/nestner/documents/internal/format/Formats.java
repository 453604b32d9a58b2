package org.nestner.documents.internal.format;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.io.StringReader;
import java.io.StringWriter;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.commons.io.IOUtils;
import org.jsoup.Jsoup;
import org.jspecify.annotations.Nullable;
import org.nestner.corpus.internal.InputException;
import org.nestner.corpus.internal.read.BadRecord;
import org.nestner.corpus.internal.read.Encodings;
import org.nestner.corpus.internal.read.TextExtractor;
import org.nestner.io.internal.Decompression;

/** Opens a file in its format, which its name decides, and else its first lines. */
public final class Formats {
  private static final int HEAD = 1 << 15;
  private static final String MARK = "\uFEFF";
  private static final Pattern JSON_START = Pattern.compile("\\s*+(\\{\\s*+\"|\\[\\s*+[{\"])");
  private static final Pattern PAGE = Pattern.compile("(?i)\\s*+<(!doctype html|html)");
  private static final Pattern HEADER = Pattern.compile("[\\w-]++:.*|[ \\t].*|From .*");
  private static final Pattern MAIL_HEADER =
      Pattern.compile("(?i)(mime-version|content-type|received|message-id):");

  /**
   * An open file.
   *
   * @param charset that of its output
   * @param isConverted whether it comes out as plain text in place of its own format
   */
  public record Opened(Chunks chunks, Charset charset, boolean isConverted) {}

  /** A file of a kind that holds no text that could be read, such as a picture. */
  public static final class BinaryFileException extends InputException {
    private static final long serialVersionUID = 1L;

    private BinaryFileException(String file, String problem) {
      super(file, problem);
    }
  }

  private Formats() {}

  /** Opens bytes, which may be compressed. */
  public static Opened open(
      InputStream raw, String name, @Nullable FileFormat given, Context context)
      throws IOException {
    BufferedInputStream in =
        new BufferedInputStream(Decompression.of(new BufferedInputStream(raw)));
    in.mark(HEAD);
    byte[] head = in.readNBytes(HEAD);
    in.reset();
    String latin = new String(head, ISO_8859_1);
    String kind =
        latin.startsWith("%PDF-")
            ? ".pdf"
            : latin.startsWith("PK\3\4") && latin.contains("word/") ? ".docx" : name;
    Optional<TextExtractor> office = TextExtractor.ofOfficeFile(kind);
    if (office.isPresent() && given == null) {
      String text =
          office
              .get()
              .text(
                  TextExtractor.readAll(in, context.file()),
                  kind,
                  context.file(),
                  null,
                  context.warnings());
      return new Opened(ofText(text, FileFormat.TEXT, context), UTF_8, true);
    }
    FileFormat format = given != null ? given : FileFormat.ofName(name).orElse(null);
    Charset charset = charset(head, context);
    if (format == FileFormat.EML || (format == null && isMail(latin))) {
      if (latin.indexOf('\0') >= 0 && latin.indexOf('\0') < 4) {
        throw new InputException(context.file(), "a mail cannot be in UTF-16. Save it as UTF-8");
      }
      String source = new String(TextExtractor.readAll(in, context.file()), ISO_8859_1);
      return new Opened(inTurn(List.of(Mail.read(source, context)), () -> null), ISO_8859_1, false);
    }
    boolean isPage =
        format == FileFormat.HTML || (format == null && PAGE.matcher(latin).lookingAt());
    if (isPage && context.encoding() == null) {
      // It follows the page's own declaration.
      Charset declared = Jsoup.parse(new ByteArrayInputStream(head), null, "").charset();
      charset = charset.equals(UTF_8) && !declared.name().startsWith("UTF-") ? declared : charset;
    }
    Charset actual = charset;
    Chunks chunks = of(new BufferedReader(Encodings.reader(in, actual)), format, context);
    Chunks checked =
        () -> {
          Chunk chunk = chunks.next();
          if (chunk != null && Encodings.hasBadBytes(chunk.source())) {
            throw new BadRecord(chunk.origin(), Encodings.problem(actual));
          }
          return chunk;
        };
    return new Opened(checked, actual, false);
  }

  /** The chunks of a text that is in memory. */
  static List<Chunk> readAll(String text, FileFormat format, Context context) throws IOException {
    List<Chunk> all = new ArrayList<>();
    Chunks chunks = ofText(text, format, context);
    for (Chunk chunk; (chunk = chunks.next()) != null; ) {
      all.add(chunk);
    }
    return all;
  }

  static byte[] head(byte[] bytes) {
    return Arrays.copyOf(bytes, Math.min(HEAD, bytes.length));
  }

  static String decode(byte[] bytes, Charset charset, String file) {
    try {
      return charset.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
    } catch (CharacterCodingException e) {
      throw new InputException(file, Encodings.problem(charset));
    }
  }

  static byte[] encode(String text, Charset charset, String file) {
    try {
      ByteBuffer bytes = charset.newEncoder().encode(CharBuffer.wrap(text));
      byte[] array = new byte[bytes.remaining()];
      bytes.get(array);
      return array;
    } catch (CharacterCodingException e) {
      throw unwritable(file, charset);
    }
  }

  public static InputException unwritable(String file, Charset charset) {
    return new InputException(
        file, "the new text has a character that " + charset + " lacks. Save the file as UTF-8");
  }

  private static Charset charset(byte[] head, Context context) throws IOException {
    try {
      return Encodings.of(head, context.encoding(), context.file());
    } catch (BadRecord binary) {
      throw new BinaryFileException(context.file(), binary.problem());
    }
  }

  private static Chunks ofText(String text, FileFormat format, Context context) throws IOException {
    return of(new BufferedReader(new StringReader(text)), format, context);
  }

  private static Chunks of(BufferedReader in, @Nullable FileFormat format, Context context)
      throws IOException {
    char[] buffer = new char[HEAD];
    in.mark(HEAD + 1);
    String head = new String(buffer, 0, IOUtils.read(in, buffer));
    in.reset();
    boolean isWhole = head.length() < HEAD;
    if (head.startsWith(MARK) && in.read() >= 0) {
      return inTurn(
          List.of(new Chunk(context.file(), MARK, List.of())),
          afterMark(in, head.substring(1), isWhole, format, context));
    }
    return afterMark(in, head, isWhole, format, context);
  }

  private static Chunks afterMark(
      BufferedReader in, String head, boolean isWhole, @Nullable FileFormat named, Context context)
      throws IOException {
    Lines lines = new Lines(in, context);
    return switch (named != null ? named : shownBy(head, isWhole)) {
      case TEXT -> new TextChunks(lines);
      case CSV -> new TableChunks(lines, TableLayout.of(head, ','), context);
      case TSV -> new TableChunks(lines, TableLayout.of(head, '\t'), context);
      // Tools save either under both names.
      case JSON, JSONL ->
          hasJsonLines(head)
                  || (named == FileFormat.JSONL && !JsonChunks.startsAsJson(head, isWhole))
              ? new JsonLinesChunks(lines, context, named == null)
              : new JsonChunks(in, context);
      case HTML -> inTurn(List.of(HtmlPage.read(whole(in, context), context)), () -> null);
      case EML -> throw new IllegalArgumentException("A mail is read as bytes.");
    };
  }

  private static FileFormat shownBy(String head, boolean isWhole) {
    if (JSON_START.matcher(head).lookingAt()
        && (hasJsonLines(head) || JsonChunks.startsAsJson(head, isWhole))) {
      return FileFormat.JSON;
    }
    if (PAGE.matcher(head).lookingAt()) {
      return FileFormat.HTML;
    }
    return TableLayout.of(head, ',').isCertain(head) ? FileFormat.CSV : FileFormat.TEXT;
  }

  private static boolean hasJsonLines(String head) {
    return JsonChunks.startsAsJson(head.strip().lines().findFirst().orElse(""), true);
  }

  private static boolean isMail(String head) {
    List<String> headers = head.lines().takeWhile(line -> !line.isEmpty()).toList();
    return headers.stream().allMatch(HEADER.asMatchPredicate())
        && headers.stream().anyMatch(line -> line.regionMatches(true, 0, "from:", 0, 5))
        && headers.stream().anyMatch(line -> MAIL_HEADER.matcher(line).lookingAt());
  }

  private static String whole(Reader in, Context context) throws IOException {
    StringWriter text = new StringWriter();
    Context.requireShort(
        context.file(), IOUtils.copyLarge(in, text, 0, Context.LONGEST_RECORD + 1));
    return text.toString();
  }

  private static Chunks inTurn(List<Chunk> first, Chunks rest) {
    Iterator<Chunk> waiting = first.iterator();
    return () -> waiting.hasNext() ? waiting.next() : rest.next();
  }
}
