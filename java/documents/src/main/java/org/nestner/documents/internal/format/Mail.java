package org.nestner.documents.internal.format;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.james.mime4j.util.CharsetUtil;
import org.jspecify.annotations.Nullable;
import org.nestner.corpus.internal.InputException;
import org.nestner.corpus.internal.read.Encodings;
import org.nestner.corpus.internal.read.TextExtractor;

/**
 * A mail as one record. Its source has a character for each byte, and a part in which nothing is
 * hidden keeps its bytes. Mime4j decodes, but cannot say where in the source a part is.
 */
final class Mail {
  private static final int DEEPEST = 30;

  /** Pictures, keys, and hashes by which a guess at the hidden text could be checked. */
  private static final Pattern OPAQUE_HEADER =
      Pattern.compile("(x-)?face|autocrypt.*|.*-signature|arc-seal|content-md5");

  private static final Set<String> SHOWN_HEADERS = Set.of("from", "to", "cc", "bcc", "subject");

  private final String source;
  private final Context context;
  private final String lineEnd;
  private final List<Part> parts = new ArrayList<>();

  /** The headers and the range of the body of a mail, or of one of its parts. */
  private record Entity(int start, List<MailHeader> headers, int bodyStart, int end) {
    String keyword(String header) {
      return named(header).map(MailHeader::keyword).findFirst().orElse("");
    }

    String parameter(String header, String name) {
      return named(header)
          .map(each -> each.parameters().getOrDefault(name, ""))
          .findFirst()
          .orElse("");
    }

    String fileName() {
      String name = parameter("content-disposition", "filename");
      return MailHeader.words(name.isEmpty() ? parameter("content-type", "name") : name);
    }

    private Stream<MailHeader> named(String name) {
      return headers.stream().filter(header -> header.name().equals(name));
    }
  }

  private Mail(String source, Context context) {
    this.source = source;
    this.context = context;
    lineEnd = source.startsWith("\r\n", source.indexOf('\n') - 1) ? "\r\n" : "\n";
  }

  static Chunk read(String source, Context context) throws IOException {
    Mail mail = new Mail(source, context);
    String mark = new String("\uFEFF".getBytes(UTF_8), ISO_8859_1);
    mail.addEntity(source.startsWith(mark) ? mark.length() : 0, source.length(), "text/plain", 0);
    return new Chunk(context.file(), source, mail.parts);
  }

  private void addEntity(int start, int end, String usualType, int depth) throws IOException {
    if (depth > DEEPEST) {
      throw new InputException(context.file(), "its parts are more than " + DEEPEST + " deep");
    }
    List<MailHeader> headers = MailHeader.readAll(source, start, end);
    int gap = headers.isEmpty() ? start : headers.get(headers.size() - 1).end();
    Entity entity =
        new Entity(
            start, headers, Math.min(end, gap + (source.startsWith("\r\n", gap) ? 2 : 1)), end);
    String stated = entity.keyword("content-type");
    String type = stated.isEmpty() ? usualType : stated;
    boolean isPlain = !entity.keyword("content-transfer-encoding").matches("base64|quoted.*");
    if (type.startsWith("multipart/") && isPlain) {
      addHeaders(headers);
      addMultipart(entity, type, depth);
    } else if (type.equals("message/rfc822") && isPlain) {
      addHeaders(headers);
      addEntity(entity.bodyStart, end, "text/plain", depth + 1);
    } else {
      addLeaf(entity, type);
    }
  }

  private void addHeaders(List<MailHeader> headers) {
    for (MailHeader header : headers) {
      if (context.purpose() == Context.Purpose.EXTRACTING) {
        if (SHOWN_HEADERS.contains(header.name())) {
          String line = source.substring(header.start(), header.bodyStart()) + header.text(context);
          parts.add(Value.verbatim("", line, 0, UnaryOperator.identity()));
        }
      } else if (!context.restores() && OPAQUE_HEADER.matcher(header.name()).matches()) {
        parts.add(Encoded.replacing(header.start(), header.end(), ""));
        context
            .warnings()
            .add("headers with a signature, a key or a picture, removed", context.file());
      } else {
        parts.addAll(header.parts(context, lineEnd));
      }
    }
  }

  private void addMultipart(Entity entity, String type, int depth) throws IOException {
    String boundary = entity.parameter("content-type", "boundary");
    Matcher line =
        Pattern.compile(
                "(?:\\r?\\n|^)--" + Pattern.quote(boundary) + "(--)?[ \\t]*+(?:\\r?\\n|\\z)")
            .matcher(source)
            .region(entity.bodyStart, entity.end);
    if (boundary.isEmpty() || !line.find()) {
      throw new InputException(context.file(), "the boundary between its parts is missing");
    }
    addAroundParts(entity.bodyStart, line.start());
    String usualType = type.equals("multipart/digest") ? "message/rfc822" : "text/plain";
    // The alternatives say the same, so a reader of the text needs only the first.
    boolean needsOne =
        context.purpose() == Context.Purpose.EXTRACTING && type.equals("multipart/alternative");
    while (line.group(1) == null) {
      int start = line.end();
      boolean hasMore = line.find();
      addEntity(start, hasMore ? line.start() : entity.end, usualType, depth + 1);
      if (!hasMore || needsOne) {
        return;
      }
    }
    addAroundParts(line.end(), entity.end);
  }

  private void addAroundParts(int start, int end) throws IOException {
    if (context.purpose() != Context.Purpose.EXTRACTING) {
      parts.add(text(start, end, TransferEncoding.NONE, "", FileFormat.TEXT));
    }
  }

  private void addLeaf(Entity entity, String type) throws IOException {
    String name = entity.fileName();
    FileFormat format = formatOf(type, name);
    String converted = "";
    try {
      TransferEncoding encoding =
          TransferEncoding.named(entity.keyword("content-transfer-encoding"), context.file());
      if (format != null) {
        String charset = entity.parameter("content-type", "charset");
        Part body = text(entity.bodyStart, entity.end, encoding, charset, format);
        addHeaders(entity.headers);
        parts.add(body);
        return;
      }
      TextExtractor extractor = TextExtractor.ofOfficeFile(name).orElse(null);
      if (extractor != null && !context.restores()) {
        byte[] file = encoding.decode(source.substring(entity.bodyStart, entity.end));
        converted = extractor.text(file, name, context.file(), null, context.warnings());
      }
    } catch (InputException | IOException e) {
      if (format != null && name.isEmpty()) {
        // This is the message itself, which must not get lost.
        throw e;
      }
    }
    if (context.restores()) {
      addHeaders(entity.headers);
    } else {
      replace(entity, name.isEmpty() ? type : name, converted);
    }
  }

  /** Puts a text part in an attachment's place, with its text if that could be read. */
  private void replace(Entity entity, String name, String text) {
    String what = text.isEmpty() ? "removed" : "replaced by their text";
    if (context.purpose() == Context.Purpose.REDACTING || text.isEmpty()) {
      context
          .warnings()
          .add(
              "attachments that cannot be "
                  + (context.purpose() == Context.Purpose.REDACTING
                      ? "redacted, " + what
                      : "read, left out"),
              context.file());
    }
    int gap = entity.start;
    for (MailHeader header : entity.headers) {
      gap = header.end();
      if (header.name().startsWith("content-")) {
        parts.add(Encoded.replacing(header.start(), header.end(), ""));
      } else {
        addHeaders(List.of(header));
      }
    }
    String head =
        String.join(
            lineEnd,
            "Content-Type: text/plain; charset=utf-8",
            "Content-Transfer-Encoding: quoted-printable",
            "",
            "");
    String note =
        text.isEmpty() ? "[Attachment removed: %s]\n%s" : "[Text of the attachment %s]\n\n%s";
    parts.add(
        new Encoded(
            gap,
            entity.end,
            List.of(Chunk.ofText(context.file(), "", name), Chunk.ofText(context.file(), "", text)),
            edited ->
                head
                    + TransferEncoding.QUOTED_PRINTABLE.encode(
                        note.formatted(edited.get(0), edited.get(1)).getBytes(UTF_8), lineEnd),
            true));
  }

  private Part text(int start, int end, TransferEncoding encoding, String stated, FileFormat format)
      throws IOException {
    Charset charset = charset(stated);
    byte[] bytes = encoding.decode(source.substring(start, end));
    // This refuses a binary file that is labelled as text.
    Charset actual = Encodings.of(Formats.head(bytes), charset, context.file());
    String text = Formats.decode(bytes, actual, context.file());
    if (text.indexOf('\0') >= 0) {
      throw new InputException(context.file(), Encodings.problem(actual));
    }
    return new Encoded(
        start,
        end,
        Formats.readAll(text, format, context),
        edited ->
            encoding.encode(
                Formats.encode(String.join("", edited), actual, context.file()), lineEnd),
        false);
  }

  private Charset charset(String stated) {
    if (stated.isEmpty() || stated.equalsIgnoreCase("us-ascii")) {
      return requireNonNullElse(context.encoding(), UTF_8);
    }
    Charset charset = CharsetUtil.lookup(stated);
    if (charset == null || !charset.canEncode()) {
      throw new InputException(context.file(), "a part's character set is unknown");
    }
    return charset;
  }

  /** Null for all else, which includes calendars and cards, since those fold lines inside words. */
  private static @Nullable FileFormat formatOf(String type, String name) {
    FileFormat named = FileFormat.ofName(name).filter(each -> each != FileFormat.EML).orElse(null);
    return switch (type) {
      case "text/plain" -> requireNonNullElse(named, FileFormat.TEXT);
      case "text/markdown", "message/delivery-status" -> FileFormat.TEXT;
      case "text/html" -> FileFormat.HTML;
      case "text/csv" -> FileFormat.CSV;
      case "text/tab-separated-values" -> FileFormat.TSV;
      case "application/json" -> FileFormat.JSON;
      default -> named;
    };
  }
}
