package org.nestner.internal.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.text.Normalizer;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** Tells the full stop of an abbreviation or an ordinal from one that ends a sentence. */
final class FullStops {
  private static final int LONGEST_WORD = 32;
  private static final int LONGEST_CLIPPED_NAME = 6;

  /** These always have more to follow. */
  private static final Set<String> TITLES =
      words(
          "Mr Mrs Ms Messrs Dr Drs Prof St Mt Ft Jr Sr Gen Col Capt Lt Sgt Rev Hon Gov Sen Rep"
              + " Fig Figs fig figs Eq Eqs Ref Refs ref Tab Vol vol No Nos pp Ch Sec Suppl"
              + " al vs cf viz approx ca sp spp subsp var e.g i.e E.g I.e a.m p.m Ph.D"
              + " Hr Fr Nr Str Abs Bd bzw ggf vgl sog evtl inkl geb z.B d.h u.a Mio Mrd"
              + " Mme Mlle MM");

  /** These have a capital only at the start of a sentence, so they outweigh other abbreviations. */
  private static final Set<String> STARTERS =
      words(
          "The This That These Those There Then Thus They Their He His She Her It Its We Our You"
              + " I A An In On At As By For From To With If When While After Although However But"
              + " And Both All Here Moreover Furthermore Finally Therefore Taken Using"
              + " Der Die Das Den Dem Ein Eine Er Sie Es Wir Ich Im Am Auf Aus Bei Mit Nach Von"
              + " Vor Zu Zum Für Als Auch Aber Und Doch Dann Da Dabei Damit Diese Dieser Dieses So"
              + " Seit Sein Seine Le La Les Il Elle Ils Nous Un Une Ce Cette Dans En Mais");

  private static final Set<String> ABBREVIATIONS = readAbbreviations();

  /**
   * An ordinal, letters with stops between them, a street, or a capitalised word without vowels.
   */
  private static final Pattern SHORTENED =
      Pattern.compile(
          "(?:\\d{1,2}\\.)?\\d{1,3}|[IVX]{2,5}|(?:\\p{L}{1,2}\\.)+\\p{L}{1,2}|\\p{L}+str"
              + "|[B-DF-HJ-NP-TV-XZ][b-df-hj-np-tv-xz]{1,4}");

  private FullStops() {}

  /** Whether the stop ends a sentence, given that what starts at {@code next} could start one. */
  static boolean endsSentence(String text, int stop, int next) {
    int start = startOfWord(text, stop);
    String word = Normalizer.normalize(text.substring(start, stop), Normalizer.Form.NFC);
    String last = word.substring(word.lastIndexOf('.') + 1);
    if ((last.length() == 1 && Character.isUpperCase(last.charAt(0))) || TITLES.contains(word)) {
      return false;
    }
    // The number of "IL-2" or "3:1" is no ordinal.
    boolean isAttached = start > 0 && "-:,".indexOf(text.charAt(start - 1)) >= 0;
    boolean isShortened =
        ABBREVIATIONS.contains(word)
            || (SHORTENED.matcher(word).matches()
                && !(isAttached && Character.isDigit(word.charAt(0))))
            || isInChain(text, start, stop, next);
    return !isShortened || STARTERS.contains(wordAt(text, next));
  }

  /** Several short names in a row, each with a stop, are clipped ones: "Gottl. Eph. Lessing". */
  private static boolean isInChain(String text, int start, int stop, int next) {
    int nextEnd = next + wordAt(text, next).length();
    return isClippedName(text, start, stop)
        && (isClippedName(text, next, nextEnd)
            || (start > 2 && isClippedName(text, startOfWord(text, start - 2), start - 2)))
        && !STARTERS.contains(text.substring(start, stop));
  }

  private static boolean isClippedName(String text, int start, int end) {
    return end - start > 1
        && end - start <= LONGEST_CLIPPED_NAME
        && text.startsWith(". ", end)
        && Character.isUpperCase(text.charAt(start))
        && Character.isLowerCase(text.charAt(end - 1))
        && !TITLES.contains(text.substring(start, end));
  }

  private static int startOfWord(String text, int end) {
    int start = end;
    while (start > 0 && end - start < LONGEST_WORD && isWordPart(text.charAt(start - 1))) {
      start--;
    }
    return start;
  }

  private static String wordAt(String text, int start) {
    int end = start;
    while (end < text.length()
        && end - start < LONGEST_WORD
        && Character.isLetter(text.charAt(end))) {
      end++;
    }
    return text.substring(start, end);
  }

  private static boolean isWordPart(char c) {
    return c == '.'
        || Character.isLetterOrDigit(c)
        || Character.getType(c) == Character.NON_SPACING_MARK;
  }

  private static Set<String> readAbbreviations() {
    try (InputStream list = FullStops.class.getResourceAsStream("abbreviations.txt")) {
      return words(new String(requireNonNull(list).readAllBytes(), UTF_8).replaceAll("#.*", ""));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Set<String> words(String list) {
    return Set.copyOf(List.of(list.strip().split("\\s+")));
  }
}
