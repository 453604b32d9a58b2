package org.nestner.redact.internal.hide;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.nestner.redact.internal.text.Labels;
import org.nestner.redact.internal.text.Words;

/**
 * Tells which spellings are of one person or thing. An identity is a label and a name in a plain
 * form, such as {@code PERSON:ada lovelace}. Mapping files and keyed hashes depend on that form.
 */
final class Identities {
  private static final Map<String, String> SEX_OF_TITLE =
      Map.of(
          "mr", "mr", "sir", "mr", "herr", "mr", "mrs", "ms", "ms", "ms", "miss", "ms", "frau",
          "ms");

  /** A word that more people share than this names none of them. */
  private static final int MOST_NAMESAKES = 64;

  private final Map<String, List<String>> peopleByWord = new HashMap<>();
  private final Map<String, String> sexes = new HashMap<>();
  private final Set<String> people = new HashSet<>();

  /**
   * The identity of a decoded spelling. A short form, such as a surname, takes that of the one
   * person whom it fits, in this record or else among the earlier ones. Give longer forms first.
   */
  String of(String label, String spelling, Identities earlier) {
    if (!label.equals(Labels.PERSON)) {
      return label + ':' + plain(label, spelling);
    }
    List<String> words = nameWords(spelling);
    String sex = sexOf(spelling);
    List<String> fitting = fitting(words, sex);
    fitting = fitting.isEmpty() ? earlier.fitting(words, sex) : fitting;
    String own = label + ':' + String.join(" ", words.stream().sorted().toList());
    String identity;
    if (fitting.contains(own) || fitting.size() == 1) {
      identity = fitting.contains(own) ? own : fitting.get(0);
    } else {
      // Mrs Smith is not the Mr Smith who already has the name.
      identity = fitsSex(own, sex) && earlier.fitsSex(own, sex) ? own : own + '/' + sex;
    }
    add(identity, spelling);
    return identity;
  }

  void add(String identity, String spelling) {
    if (!labelOf(identity).equals(Labels.PERSON)) {
      return;
    }
    if (people.add(identity)) {
      for (String word : Set.copyOf(wordsOf(identity))) {
        peopleByWord.computeIfAbsent(word, unused -> new ArrayList<>(1)).add(identity);
      }
    }
    if (!sexOf(spelling).isEmpty()) {
      sexes.putIfAbsent(identity, sexOf(spelling));
    }
  }

  static String labelOf(String identity) {
    return identity.substring(0, identity.indexOf(':'));
  }

  static List<String> nameWords(String spelling) {
    List<String> all = Words.keys(spelling);
    List<String> words = all.stream().filter(word -> !Words.TITLES.contains(word)).toList();
    return words.isEmpty() ? all : words;
  }

  private List<String> fitting(List<String> words, String sex) {
    List<String> fewest = null;
    for (String word : words) {
      List<String> sharing = peopleByWord.getOrDefault(word, List.of());
      if (word.length() > 1 && (fewest == null || sharing.size() < fewest.size())) {
        fewest = sharing;
      }
    }
    return fewest == null || fewest.size() > MOST_NAMESAKES
        ? List.of()
        : fewest.stream().filter(each -> fitsSex(each, sex) && fits(words, wordsOf(each))).toList();
  }

  private boolean fitsSex(String identity, String sex) {
    return sex.isEmpty() || sexes.getOrDefault(identity, sex).equals(sex);
  }

  /** Whether each word is another of the name's, or the initial of one. */
  private static boolean fits(List<String> words, List<String> name) {
    List<String> left = new ArrayList<>(name);
    List<String> initials = new ArrayList<>();
    for (String word : words) {
      if (!left.remove(word)) {
        initials.add(word);
      }
    }
    left.replaceAll(word -> word.substring(0, 1));
    return initials.stream().allMatch(left::remove);
  }

  private static List<String> wordsOf(String identity) {
    return Words.keys(identity.substring(identity.indexOf(':') + 1).replaceFirst("/.*", ""));
  }

  private static String sexOf(String spelling) {
    List<String> words = Words.keys(spelling);
    return words.isEmpty() ? "" : SEX_OF_TITLE.getOrDefault(words.get(0), "");
  }

  private static String plain(String label, String spelling) {
    if (Labels.isNumber(label)) {
      return String.join("", Words.keys(spelling));
    }
    if (Labels.isName(label) || label.equals(Labels.ADDRESS)) {
      return String.join(" ", Words.keys(spelling));
    }
    boolean caseCounts = label.equals(Labels.SECRET) || label.equals(Labels.URL);
    return caseCounts ? spelling : spelling.toLowerCase(Locale.ROOT);
  }
}
