package org.nestner.redact.internal.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.text.StringEscapeUtils;
import org.jspecify.annotations.Nullable;
import org.nestner.redact.Span;

/**
 * A text as a person would read it, with the way back to its own offsets. Logs, mail and web pages
 * disguise names with backslash escapes, entities, quoted-printable, percent signs and tags.
 */
public final class DecodedText {
  private static final String TAG = "</?(?:b|i|u|em|strong|span|mark|font|wbr)>";
  private static final Pattern INLINE_TAG = Pattern.compile(TAG);
  private static final Pattern ESCAPE =
      Pattern.compile(
          String.join(
              "|",
              "\\\\(?:[nrt\"'/\\\\]|u\\p{XDigit}{4})",
              "&#?\\w{2,8};",
              "[=%][CD][0-9A-F][=%][89AB][0-9A-F]",
              "[=%]E[0-9A-F](?:[=%][89AB][0-9A-F]){2}",
              "%(?:2[0-7BCF]|3[AD]|40|0A)",
              // Quoted-printable breaks a full line, of at most 76 characters.
              "=(?=\\r?\\n)(?<=(?<![^\\n])[^\\n]{59,75}[^=\\n]=)\\r?\\n",
              "\\e\\[[0-9;]{0,20}m",
              TAG));

  private final String original;
  private final String text;

  /** For each character of the text, where it starts and ends in the original. */
  private int[] starts = {};

  private int[] ends = {};

  public DecodedText(String original) {
    this.original = original;
    StringBuilder decoded = null;
    Matcher escape = ESCAPE.matcher(original).useTransparentBounds(true);
    boolean inWindowsPath = false;
    for (int at = 0, end; at < original.length(); at = end) {
      char c = original.charAt(at);
      end = at + 1;
      String reading = null;
      // The \t of C:\Users\tom is no tab.
      inWindowsPath = c == '\\' ? inWindowsPath || followsDrive(at) : inWindowsPath && c > '"';
      if (c > 0x7F) {
        reading = fold(c);
      } else if ((c == '\\' ? !inWindowsPath : "&=%<\u001b".indexOf(c) >= 0)
          && escape.region(at, original.length()).lookingAt()) {
        reading = unescape(escape.group());
        end = reading == null ? end : escape.end();
      }
      if (reading != null && decoded == null) {
        decoded = new StringBuilder(original.length()).append(original, 0, at);
        starts = new int[original.length()];
        ends = new int[original.length()];
        Arrays.setAll(starts, i -> i);
        Arrays.setAll(ends, i -> i + 1);
      }
      if (decoded != null) {
        int from = decoded.length();
        decoded.append(reading == null ? String.valueOf(c) : reading);
        Arrays.fill(starts, from, decoded.length(), at);
        Arrays.fill(ends, from, decoded.length(), end);
      }
    }
    text = decoded == null ? original : decoded.toString();
  }

  public String text() {
    return text;
  }

  /** The spans in the original, in pieces where a tag lies inside, so that the markup stays. */
  public List<Span> inOriginal(List<Span> spans) {
    if (starts.length == 0) {
      return spans;
    }
    List<Span> pieces = new ArrayList<>();
    for (Span span : spans) {
      int start = starts[span.start()];
      int end = ends[span.end() - 1];
      for (Matcher tag = INLINE_TAG.matcher(original).region(start, end); tag.find(); ) {
        addStripped(span.at(start, tag.start()), pieces);
        start = tag.end();
      }
      addStripped(span.at(start, end), pieces);
    }
    return pieces;
  }

  private void addStripped(Span piece, List<Span> pieces) {
    String rest = piece.in(original).stripLeading();
    if (!rest.isEmpty()) {
      int start = piece.end() - rest.length();
      pieces.add(piece.at(start, start + rest.stripTrailing().length()));
    }
  }

  private boolean followsDrive(int at) {
    return at >= 2
        && original.charAt(at - 1) == ':'
        && Character.isLetter(original.charAt(at - 2))
        && (at == 2 || !Character.isLetter(original.charAt(at - 3)));
  }

  /** Never longer than the escape, or null if it is none after all. */
  private static @Nullable String unescape(String escape) {
    String reading =
        switch (escape.charAt(0)) {
          case '\\' -> StringEscapeUtils.unescapeJava(escape);
          case '&' -> unescapeEntity(escape);
          case '=', '%' ->
              new String(HexFormat.of().parseHex(escape.replaceAll("[=%\\s]", "")), UTF_8);
          default -> "";
        };
    if (reading.equals(escape)) {
      return null;
    }
    String folded = reading.length() == 1 ? fold(reading.charAt(0)) : null;
    return folded == null ? reading : folded;
  }

  private static String unescapeEntity(String entity) {
    try {
      return entity.equals("&apos;") ? "'" : StringEscapeUtils.unescapeHtml4(entity);
    } catch (IllegalArgumentException noSuchCharacter) {
      return entity;
    }
  }

  /** The plain form of a character that would break a pattern, or null. */
  private static @Nullable String fold(char c) {
    if (c < 0x80) {
      return null;
    }
    if (c >= '\uFF01' && c <= '\uFF5E') {
      return Normalizer.normalize(String.valueOf(c), Normalizer.Form.NFKC);
    }
    if ((c >= '\u2010' && c <= '\u2013') || c == '\u2212') {
      return "-";
    }
    return switch (Character.getType(c)) {
      case Character.FORMAT -> "";
      case Character.SPACE_SEPARATOR -> " ";
      case Character.DECIMAL_DIGIT_NUMBER -> String.valueOf(Character.digit(c, 10));
      default -> null;
    };
  }
}
