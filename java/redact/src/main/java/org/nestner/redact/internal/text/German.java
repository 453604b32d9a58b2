package org.nestner.redact.internal.text;

import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.nestner.redact.internal.text.Words.Word;

/** Tells German from English by its function words, and knows its ordinary words. */
public final class German {
  /** None of these is English too, as "die", "was" and "an" are, or part of names, as "von" is. */
  private static final Set<String> FUNCTION_WORDS =
      Words.setOf(
          """
          aber auch auf aus bei beim bitte dass dein deine dich diese dieser dieses dir doch durch
          ein eine einem einen einer eines fur geehrte geehrter gegen habe haben hast ich ihm ihnen
          ihr ihre ihrem ihren ihrer ist jetzt kann keine konnen mein meine meinem meinen meiner mich
          mir nach nicht noch nur oder schon sehr sein seine seinem seinen seiner seit sich sie sind
          uber und uns unser unsere unter vom vor waren weil wenn werden wie wir wird wurde wurden
          zum zur zwischen bereits damit dann dort hatte ihn immer jedoch ohne sagte sowie wieder\
          """);

  /** These are common in German, but other languages and names have them too. */
  private static final Set<String> SHARED_WORDS =
      Words.setOf("als das dem den der des die er es im mit von zu");

  private static final Set<String> ENGLISH_WORDS =
      Words.setOf(
          """
          and are at be but by can could for from had has have he her his is it my not of on our
          please she that the their they this to we were which with would you your\
          """);

  private static final int SHORTEST_MODIFIER = 4;
  private static final int SHORTEST_HEAD = 5;
  private static final int SHORTEST_COMPOUND = 11;
  private static final int LONGEST_COMPOUND = 50;
  private static final List<String> LINKS = List.of("", "s", "n", "en", "es");

  private static final class Ordinary {
    static final Set<String> WORDS = Words.read("ordinary-german-words.txt");
  }

  private German() {}

  /**
   * The indices of the words that stand in German. A sentence or a line that shows no language,
   * such as a heading, counts as German if most of the text is.
   */
  public static BitSet wordsIn(String text, List<Word> words) {
    BitSet german = new BitSet();
    if (!showsGerman(words)) {
      return german;
    }
    BitSet english = new BitSet();
    for (int from = 0, to; from < words.size(); from = to) {
      to = endOfSentence(text, words, from);
      List<Word> sentence = words.subList(from, to);
      long evidence = count(sentence, FUNCTION_WORDS) + count(sentence, SHARED_WORDS);
      long against = count(sentence, ENGLISH_WORDS);
      if (evidence >= 2 && evidence > 3 * against) {
        german.set(from, to);
      } else if (against > 0) {
        english.set(from, to);
      }
    }
    if (german.cardinality() > 2 * english.cardinality()
        && 4 * german.cardinality() > words.size()) {
      german.set(0, words.size());
      german.andNot(english);
    }
    return german;
  }

  /** Every text passes through this, so it reads the words only once. */
  private static boolean showsGerman(List<Word> words) {
    Set<String> shared = new HashSet<>();
    for (Word word : words) {
      if (FUNCTION_WORDS.contains(word.key())) {
        return true;
      }
      if (SHARED_WORDS.contains(word.key())) {
        shared.add(word.key());
      }
    }
    return shared.size() >= 3;
  }

  /** Whether a word is rarely a name in German, or is a long compound of such words. */
  public static boolean isOrdinary(String key) {
    if (Ordinary.WORDS.contains(key)) {
      return true;
    }
    if (key.length() < SHORTEST_COMPOUND || key.length() > LONGEST_COMPOUND) {
      return false;
    }
    for (int cut = SHORTEST_MODIFIER; cut <= key.length() - SHORTEST_HEAD; cut++) {
      if (Ordinary.WORDS.contains(key.substring(cut)) && isModifier(key.substring(0, cut))) {
        return true;
      }
    }
    return false;
  }

  private static boolean isModifier(String part) {
    return LINKS.stream()
        .filter(part::endsWith)
        .map(link -> part.substring(0, part.length() - link.length()))
        .anyMatch(stem -> Ordinary.WORDS.contains(stem) || Ordinary.WORDS.contains(stem + "en"));
  }

  private static long count(List<Word> sentence, Set<String> among) {
    return sentence.stream().filter(word -> among.contains(word.key())).count();
  }

  /** A full stop after a number or a short word, as in "3. März" and "Dr. Ott", ends nothing. */
  private static int endOfSentence(String text, List<Word> words, int from) {
    int to = from + 1;
    for (; to < words.size(); to++) {
      Word last = words.get(to - 1);
      String gap = text.substring(last.end(), words.get(to).start());
      boolean stops = gap.contains(". ") || gap.contains("? ") || gap.contains("! ");
      if (gap.contains("\n") || (stops && last.key().length() > 3)) {
        break;
      }
    }
    return to;
  }
}
