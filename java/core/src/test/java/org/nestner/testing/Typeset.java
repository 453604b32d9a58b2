package org.nestner.testing;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.nestner.Mention;

/**
 * A plain text as a PDF, a mail or a word processor would give it.
 *
 * @param origins for each of its characters, the offset of the plain one that it stands for
 */
public record Typeset(String text, List<Integer> origins) {
  private static final Map<String, String> LIGATURES =
      Map.of("ffi", "ﬃ", "ffl", "ﬄ", "ff", "ﬀ", "fi", "ﬁ", "fl", "ﬂ");

  /** Between two syllables, roughly, with at least three letters before and two after. */
  private static final String SYLLABLE_BREAK =
      "(?<=\\p{L}\\p{Ll}{2})(?=[b-df-hj-np-tv-z][aeiouäöü]\\p{Ll})";

  public static Typeset of(String plain) {
    return new Typeset(plain, IntStream.range(0, plain.length()).boxed().toList());
  }

  public Typeset hyphens() {
    return replace("-", match -> "\u2010\u2011".charAt(match.start() % 2) + "");
  }

  public Typeset ligatures() {
    return replace("ff[il]?|f[il]", match -> LIGATURES.get(match.group()));
  }

  public Typeset accents() {
    return replace(
        "[\\p{L}&&\\P{ASCII}]", match -> Normalizer.normalize(match.group(), Normalizer.Form.NFD));
  }

  public Typeset quotes() {
    return replace("'", match -> "’")
        .replace("\"(?=\\w)", match -> "„")
        .replace("\"", match -> "“");
  }

  public Typeset fullWidth() {
    return replace("[!-~]", match -> Character.toString(match.group().charAt(0) + 0xFEE0));
  }

  public Typeset colours() {
    return replace("(?<![\\p{L}\\p{M}])(?=\\p{Lu})", match -> "\u001B[1;31m")
        .replace("(?= )", match -> "\u001B[0m");
  }

  public Typeset softHyphens() {
    return replace(SYLLABLE_BREAK, match -> "\u00AD");
  }

  /** Wraps at spaces. */
  public Typeset wrapped(int columns, String lineEnd) {
    return broken(columns, " ", match -> lineEnd);
  }

  /** Wraps at spaces, after hyphens, and between syllables, where it adds this hyphen. */
  public Typeset hyphenated(int columns, String hyphen) {
    return broken(
        columns - 1,
        " |(?<=\\w-)(?=\\w)|" + SYLLABLE_BREAK,
        match ->
            !match.group().isEmpty() || text.charAt(match.start() - 1) == '-'
                ? "\n"
                : hyphen + "\n");
  }

  /** A mention's label and place in the plain text. */
  public String place(Mention mention) {
    return mention.label()
        + " "
        + origins.get(mention.start())
        + " "
        + origins.get(mention.end() - 1);
  }

  private Typeset broken(int columns, String opportunity, Function<MatchResult, String> lineEnd) {
    List<MatchResult> all = Pattern.compile(opportunity).matcher(text).results().toList();
    Set<Integer> breaks = new HashSet<>();
    int lineStart = 0;
    for (int i = 0; i < all.size(); i++) {
      int next = i + 1 < all.size() ? all.get(i + 1).start() : text.length();
      if (next - lineStart > columns) {
        breaks.add(all.get(i).start());
        lineStart = all.get(i).end();
      }
    }
    return replace(
        opportunity,
        match -> breaks.contains(match.start()) ? lineEnd.apply(match) : match.group());
  }

  private Typeset replace(String regex, Function<MatchResult, String> replacement) {
    StringBuilder changed = new StringBuilder();
    List<Integer> moved = new ArrayList<>();
    int copied = 0;
    for (MatchResult match : Pattern.compile(regex).matcher(text).results().toList()) {
      changed.append(text, copied, match.start());
      moved.addAll(origins.subList(copied, match.start()));
      String put = replacement.apply(match);
      changed.append(put);
      // A ligature ends a word more often than it starts one, but it can do either.
      boolean startsWord =
          match.start() == 0 || !Character.isLetter(text.charAt(match.start() - 1));
      int origin = startsWord ? match.start() : Math.max(match.start(), match.end() - 1);
      moved.addAll(Collections.nCopies(put.length(), origins.get(origin)));
      copied = match.end();
    }
    moved.addAll(origins.subList(copied, text.length()));
    return new Typeset(changed.append(text, copied, text.length()).toString(), moved);
  }
}
