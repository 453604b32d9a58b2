package org.nestner.redact.internal.find;

import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.validator.routines.InetAddressValidator;
import org.nestner.redact.Span;
import org.nestner.redact.internal.text.Labels;
import org.nestner.redact.internal.text.Words;

/** Finds what is written without spaces and known by its shape: addresses, handles and keys. */
final class Tokens {
  /**
   * A pattern whose first group is the item.
   *
   * @param gate a character without which it cannot match
   */
  private record Shape(
      String label, float score, char gate, Pattern pattern, Predicate<String> check) {
    Shape(String label, float score, char gate, String regex, Predicate<String> check) {
      this(label, score, gate, Pattern.compile(regex), check);
    }

    Shape(String label, float score, char gate, String regex) {
      this(label, score, gate, regex, any -> true);
    }
  }

  private static final String ALNUM = "\\p{L}\\p{M}\\p{N}";
  private static final String HOST_PART = "[" + ALNUM + "-]{1,63}+";
  private static final String PATH = "[^\\s<>\"'`|\\\\)\\]}]*+";

  /** Only endings that are neither file types nor words make a bare name a host. */
  private static final String DOMAINS =
      "com|org|net|edu|gov|io|co|info|biz|dev|ai|example|uk|de|fr|nl|eu|ca|au|ch|se|es|ru|jp|br|nz";

  private static final Set<String> SHARED_HOMES = Words.setOf("public shared default all me index");
  private static final Set<String> AT_WORDS =
      Words.setOf("override param return test media import here channel everyone all");

  private static final List<Shape> SHAPES =
      List.of(
          new Shape(
              Labels.URL,
              1,
              '/',
              "(?<![A-Za-z])((?:jdbc:)?[A-Za-z][A-Za-z0-9+]{1,15}+://[^\\s<>\"`]" + PATH + ")"),
          new Shape(
              Labels.EMAIL,
              1,
              '@',
              "(?<![%1$s])([%1$s_][%1$s._%%+'’!#$*^~-]{0,127}+@(?:%2$s(?:\\.%2$s){0,12}|\\[[\\w:.]{7,50}+]))"
                  .formatted(ALNUM, HOST_PART),
              address -> !address.matches(".*@\\d+(?:\\.\\d+){0,2}")),
          new Shape(
              Labels.URL,
              0.9f,
              '.',
              "(?<![%1$s@.-])((?:www(?:\\.%2$s){2,8}|(?:%2$s\\.){1,8}(?:%3$s)(?![%1$s_@(-]|\\.\\w))(?:/%4$s)?)"
                  .formatted(ALNUM, HOST_PART, DOMAINS, PATH)),
          new Shape(
              Labels.IP_ADDRESS,
              1,
              '.',
              "(?<![\\dvV]|\\d\\.)(\\d{1,3}+(?:\\.\\d{1,3}+){3})(?!\\d|\\.\\d)",
              address ->
                  InetAddressValidator.getInstance()
                      .isValidInet4Address(address.replaceAll("\\b0+(?=\\d)", ""))),
          new Shape(
              Labels.MAC_ADDRESS,
              1,
              ':',
              "(?<!\\w|\\b\\p{XDigit}{2}:)(\\p{XDigit}{2}(?::\\p{XDigit}{2}){5})(?!\\w|:\\w)"),
          new Shape(
              Labels.MAC_ADDRESS,
              1,
              '-',
              "(?<![\\w-])(\\p{XDigit}{2}(?:-\\p{XDigit}{2}){5})(?![\\w-])"),
          new Shape(
              Labels.IP_ADDRESS,
              1,
              ':',
              "(?<!\\w)((?:\\p{XDigit}{1,4}+|(?=::))(?:::?\\p{XDigit}{1,4}+){1,7}(?:::|(?:\\.\\d{1,3}){3})?)(?!\\w)",
              address ->
                  Words.countDigits(address) > 0
                      && InetAddressValidator.getInstance().isValidInet6Address(address)),
          new Shape(
              Labels.USERNAME,
              0.8f,
              '@',
              "(?<![%1$s_.@])@([\\p{L}_][%1$s_]{1,40}+(?:[.-][%1$s_]{1,40}+){0,3})(?![(/])"
                  .formatted(ALNUM),
              handle -> !AT_WORDS.contains(handle.toLowerCase(Locale.ROOT))),
          // A mail header's encoded word, which no model can read.
          new Shape(Labels.SECRET, 0.8f, '?', "=\\?[\\w-]{1,20}+\\?[Bb]\\?([\\w+/=]++)"),
          home('/', "/(?:home|[Uu]sers?|u|profiles?)/"),
          home('\\', "\\\\Users\\\\{1,2}"));

  /** The runs of a key or a token, which mix letters and digits as no word does. */
  private static final Pattern OPAQUE = Pattern.compile("[A-Za-z0-9_+/-]{20,}+={0,2}");

  private static final Pattern PRIVATE_KEY =
      Pattern.compile(
          "-----BEGIN [A-Z ]{0,20}PRIVATE KEY[A-Z ]{0,9}-----\\s*+((?:[^-]++|-(?!-))++)");

  private Tokens() {}

  static void find(String text, List<Span> found) {
    for (int start = 0, end; start < text.length(); start = end + 1) {
      boolean onlyLetters = true;
      for (end = start; end < text.length() && text.charAt(end) > ' '; end++) {
        boolean last = end + 1 == text.length() || text.charAt(end + 1) <= ' ';
        onlyLetters &= last || Character.isLetter(text.charAt(end));
      }
      if (!onlyLetters && end - start > 2) {
        findIn(text.substring(start, end), start, found);
      }
    }
    if (text.contains("PRIVATE KEY")) {
      for (Matcher key = PRIVATE_KEY.matcher(text); key.find(); ) {
        int end = key.start(1) + key.group(1).stripTrailing().length();
        found.add(new Span(key.start(1), end, Labels.SECRET, 1));
      }
    }
  }

  private static void findIn(String token, int offset, List<Span> found) {
    for (Shape shape : SHAPES) {
      if (token.indexOf(shape.gate) < 0) {
        continue;
      }
      for (Matcher match = shape.pattern.matcher(token); match.find(); ) {
        int end = match.end(1);
        while (shape.label.equals(Labels.URL) && ".,;:!?*".indexOf(token.charAt(end - 1)) >= 0) {
          end--;
        }
        if (shape.check.test(match.group(1))) {
          found.add(new Span(offset + match.start(1), offset + end, shape.label, shape.score));
        }
      }
    }
    for (Matcher run = OPAQUE.matcher(token); token.length() >= 20 && run.find(); ) {
      if (looksRandom(run.group())) {
        found.add(new Span(offset + run.start(), offset + run.end(), Labels.SECRET, 0.8f));
      }
    }
  }

  /** Random text changes between digits, capitals and small letters far more often than names. */
  private static boolean looksRandom(String run) {
    int changes = 0;
    for (int i = 1; i < run.length(); i++) {
      char before = run.charAt(i - 1);
      char c = run.charAt(i);
      boolean toCapital = Character.isLowerCase(before) && Character.isUpperCase(c);
      changes += toCapital || (Words.isDigit(before) && Character.isLetter(c)) ? 1 : 0;
    }
    boolean mixed =
        !run.equals(run.toLowerCase(Locale.ROOT)) && !run.equals(run.toUpperCase(Locale.ROOT));
    return mixed && changes * (Words.countDigits(run) > 0 ? 6 : 4) >= run.length();
  }

  private static Shape home(char separator, String folder) {
    return new Shape(
        Labels.USERNAME,
        0.8f,
        separator,
        folder + "(\\p{L}[%1$s_-]{1,40}+(?:\\.[%1$s_-]{1,40}+){0,2})".formatted(ALNUM),
        name -> !SHARED_HOMES.contains(name.toLowerCase(Locale.ROOT)));
  }
}
