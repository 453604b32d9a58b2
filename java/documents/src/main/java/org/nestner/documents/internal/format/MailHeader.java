package org.nestner.documents.internal.format;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.james.mime4j.codec.DecodeMonitor;
import org.apache.james.mime4j.codec.DecoderUtil;
import org.apache.james.mime4j.codec.EncoderUtil;
import org.apache.james.mime4j.stream.NameValuePair;
import org.apache.james.mime4j.stream.ParserCursor;
import org.apache.james.mime4j.stream.RawBody;
import org.apache.james.mime4j.stream.RawFieldParser;
import org.apache.james.mime4j.util.ByteSequence;
import org.apache.james.mime4j.util.ContentUtil;
import org.apache.james.mime4j.util.MimeParameterMapping;
import org.nestner.corpus.internal.InputException;

/**
 * One header of a mail, in a source that has a character for each byte.
 *
 * @param name in lower case, or empty for a line that is no header
 * @param bodyEnd the end of its value, before the last line end
 */
record MailHeader(String source, String name, int start, int bodyStart, int bodyEnd, int end) {
  private static final Pattern NAME = Pattern.compile("([\\w-]++)[ \\t]*+:[ \\t]*+");
  private static final Pattern END = Pattern.compile("(?:\\r\\n|\\n|\\r(?!\\n))(?![ \\t])|\\z");
  private static final Pattern FOLD = Pattern.compile("[\\r\\n]++[ \\t]*+");
  private static final Pattern ADDRESSES =
      Pattern.compile("(resent-|x-original-)?(from|to|cc|bcc|sender|reply-to)");
  private static final Pattern DISPLAY_NAME =
      Pattern.compile(
          "(?:^|[,:])\\s*+(\"(?:[^\"\\\\]|\\\\.){0,500}+\"|[^\\s\",<>:][^\",<>:]{0,500}?)\\s*+<");

  /** These say how to read the mail, and must stay as they are. */
  private static final Set<String> STRUCTURE =
      Set.of("date", "mime-version", "content-transfer-encoding", "content-language");

  private static final Set<String> STRUCTURAL_PARAMETERS =
      Set.of("boundary", "charset", "format", "delsp", "type", "report-type", "size");

  /** The headers from an offset up to the first empty line. */
  static List<MailHeader> readAll(String source, int start, int limit) {
    List<MailHeader> headers = new ArrayList<>();
    for (int at = start; at < limit && "\r\n".indexOf(source.charAt(at)) < 0; ) {
      Matcher name = NAME.matcher(source).region(at, limit);
      Matcher end = END.matcher(source).region(at, limit);
      boolean isNamed = name.lookingAt();
      int bodyEnd = end.find() ? end.start() : limit;
      headers.add(
          new MailHeader(
              source,
              isNamed ? name.group(1).toLowerCase(Locale.ROOT) : "",
              at,
              isNamed ? name.end() : at,
              bodyEnd,
              end.end()));
      at = end.end();
    }
    return headers;
  }

  /** Its value before the first semicolon, in lower case. */
  String keyword() {
    return parsed().getValue().strip().toLowerCase(Locale.ROOT);
  }

  /** Its parameters by their lower-case names, with those in several pieces joined. */
  Map<String, String> parameters() {
    MimeParameterMapping mapping = new MimeParameterMapping();
    for (NameValuePair each : parsed().getParams()) {
      mapping.addParameter(
          each.getName().toLowerCase(Locale.ROOT), requireNonNullElse(each.getValue(), ""));
    }
    return new TreeMap<>(mapping.getParameters());
  }

  /** Its value as a person reads it. */
  String text(Context context) {
    return FOLD.matcher(decoded(bodyStart, bodyEnd, context)).replaceAll(" ");
  }

  List<Part> parts(Context context, String lineEnd) {
    if (STRUCTURE.contains(name)) {
      return List.of();
    }
    if (name.equals("content-type") || name.equals("content-disposition")) {
      return List.of(withParameters(context, lineEnd));
    }
    List<Part> parts = new ArrayList<>();
    int at = bodyStart;
    Matcher person = DISPLAY_NAME.matcher(source).region(bodyStart, bodyEnd);
    while (ADDRESSES.matcher(name).matches() && person.find()) {
      parts.add(text(at, person.start(1), context, lineEnd));
      parts.add(displayName(person.start(1), person.end(1), context));
      at = person.end(1);
    }
    parts.add(text(at, bodyEnd, context, lineEnd));
    return parts;
  }

  private Part text(int from, int to, Context context, String lineEnd) {
    String text = decoded(from, to, context);
    Value value =
        Value.unescaped(text, 0, text.length(), FOLD, fold -> " ").build("", MailHeader::onOneLine);
    // An address cannot be an encoded word, so it stays in UTF-8.
    boolean hasAddress = ADDRESSES.matcher(name).matches();
    return new Encoded(
        from,
        to,
        List.of(new Chunk(context.file(), text, List.of(value))),
        edited ->
            hasAddress || isAscii(edited.get(0))
                ? new String(edited.get(0).getBytes(UTF_8), ISO_8859_1)
                : encodedWords(FOLD.matcher(edited.get(0)).replaceAll(" "))
                    .replace("?= =?", "?=" + lineEnd + " =?"),
        false);
  }

  private Part displayName(int from, int to, Context context) {
    boolean isQuoted = source.charAt(from) == '"';
    String text =
        onOneLine(
            isQuoted
                ? decoded(from + 1, to - 1, context).replaceAll("\\\\(.)", "$1")
                : decoded(from, to, context));
    return new Encoded(
        from,
        to,
        List.of(Chunk.ofText(context.file(), text.contains("@") ? "" : "full name", text)),
        edited -> {
          String line = onOneLine(edited.get(0));
          return isQuoted && isAscii(line)
              ? quoted(line)
              : EncoderUtil.encodeAddressDisplayName(line);
        },
        false);
  }

  /** The name of an attached file is the usual parameter that is free text. */
  private Part withParameters(Context context, String lineEnd) {
    Map<String, String> parameters = parameters();
    List<String> free =
        parameters.keySet().stream().filter(each -> !STRUCTURAL_PARAMETERS.contains(each)).toList();
    return new Encoded(
        bodyStart,
        bodyEnd,
        free.stream()
            .map(each -> Chunk.ofText(context.file(), "", words(parameters.getOrDefault(each, ""))))
            .toList(),
        edited -> {
          StringBuilder header = new StringBuilder(keyword());
          parameters.forEach(
              (key, value) -> {
                String text = free.contains(key) ? onOneLine(edited.get(free.indexOf(key))) : value;
                header.append(';').append(lineEnd).append(' ').append(key).append('=');
                header.append(quoted(isAscii(text) ? text : encodedWords(text)));
              });
          return header.toString();
        },
        false);
  }

  private RawBody parsed() {
    String body = new String(source.substring(bodyStart, bodyEnd).getBytes(ISO_8859_1), UTF_8);
    ByteSequence bytes = ContentUtil.encode(UTF_8, onOneLine(body));
    return RawFieldParser.DEFAULT.parseRawBody(bytes, new ParserCursor(0, bytes.length()));
  }

  private String decoded(int from, int to, Context context) {
    String written =
        Formats.decode(
            source.substring(from, to).getBytes(ISO_8859_1),
            requireNonNullElse(context.encoding(), UTF_8),
            context.file());
    String text = written.contains("=?") ? words(onOneLine(written)) : written;
    if (text.matches("(?s).*=\\?[^?\\s]++\\?[bBqQ]\\?[^?]++\\?=.*")) {
      throw new InputException(context.file(), "a header is in an encoding that cannot be read");
    }
    return text;
  }

  /** Decodes the encoded words of RFC 2047. */
  static String words(String text) {
    return onOneLine(DecoderUtil.decodeEncodedWords(text, DecodeMonitor.SILENT));
  }

  private static String encodedWords(String text) {
    return EncoderUtil.encodeEncodedWord(text, EncoderUtil.Usage.WORD_ENTITY, 0, UTF_8, null);
  }

  private static String onOneLine(String text) {
    return FOLD.matcher(text).replaceAll(" ");
  }

  private static String quoted(String text) {
    return '"' + text.replaceAll("[\"\\\\]", "\\\\$0") + '"';
  }

  private static boolean isAscii(String text) {
    return text.chars().allMatch(c -> c < 0x80);
  }
}
