package org.nestner.redact.internal.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** Words are runs of letters, digits and marks. A Chinese or Japanese character is one alone. */
public final class Words {
  /**
   * One word of a text.
   *
   * @param key in lower case and without accents
   */
  public record Word(int start, int end, String key) {}

  /** Titles are hidden with the name, since they tell sex and trade. */
  public static final Set<String> TITLES =
      setOf("mr mrs ms miss mx dr prof sir dame madam mme mlle herr herrn frau sra");

  private static final Comparator<Word> BY_END = Comparator.comparingInt(Word::end);
  private static final Pattern MARKS = Pattern.compile("\\p{M}");
  private static final Set<String> ORDINARY = read("ordinary-words.txt");

  private Words() {}

  public static List<Word> of(String text) {
    List<Word> words = new ArrayList<>();
    for (int at = 0; at < text.length(); ) {
      int c = text.codePointAt(at);
      int end = at + Character.charCount(c);
      if (Character.isLetterOrDigit(c)) {
        end = joins(c) ? endOfWord(text, end) : end;
        words.add(new Word(at, end, fold(text.substring(at, end))));
      }
      at = end;
    }
    return words;
  }

  public static List<String> keys(String text) {
    return of(text).stream().map(Word::key).toList();
  }

  /** The index of the first word that ends after an offset. */
  public static int firstEndingAfter(List<Word> words, int offset) {
    int found = Collections.binarySearch(words, new Word(0, offset, ""), BY_END);
    return found >= 0 ? found + 1 : -found - 1;
  }

  /** Whether English mostly writes this word in lower case, as it does "price" and "will". */
  public static boolean isOrdinary(String key) {
    return ORDINARY.contains(key);
  }

  public static int startOfWord(String text, int at) {
    int start = at;
    while (start > 0 && joins(text.codePointBefore(start))) {
      start -= Character.charCount(text.codePointBefore(start));
    }
    return start;
  }

  public static int endOfWord(String text, int at) {
    int end = at;
    while (end < text.length() && joins(text.codePointAt(end))) {
      end += Character.charCount(text.codePointAt(end));
    }
    return end;
  }

  public static boolean isDigit(char c) {
    return c >= '0' && c <= '9';
  }

  public static int countDigits(String text) {
    int digits = 0;
    for (int i = 0; i < text.length(); i++) {
      digits += isDigit(text.charAt(i)) ? 1 : 0;
    }
    return digits;
  }

  public static Set<String> setOf(String words) {
    return new HashSet<>(List.of(words.strip().split("\\s+", -1)));
  }

  private static boolean joins(int c) {
    if (c < 0x300) {
      return Character.isLetterOrDigit(c);
    }
    boolean kana = c >= 0x3040 && c <= 0x30FF;
    return (Character.isLetterOrDigit(c) && !kana && !Character.isIdeographic(c))
        || Character.getType(c) == Character.NON_SPACING_MARK
        || Character.getType(c) == Character.COMBINING_SPACING_MARK;
  }

  /** In lower case and without accents. */
  public static String fold(String word) {
    String lower = word.toLowerCase(Locale.ROOT);
    for (int i = 0; i < lower.length(); i++) {
      if (lower.charAt(i) > 0x7F) {
        return MARKS.matcher(Normalizer.normalize(lower, Normalizer.Form.NFKD)).replaceAll("");
      }
    }
    return lower;
  }

  static Set<String> read(String resource) {
    try (InputStream in = requireNonNull(Words.class.getResourceAsStream(resource))) {
      return setOf(new String(in.readAllBytes(), UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
