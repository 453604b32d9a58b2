package org.nestner.internal.pipeline;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.nestner.Mention;
import org.nestner.internal.text.Input;

/**
 * Tells which mentions of people are of one person. A shorter name joins a longer one only if just
 * one fits, so two people are never taken for one on a guess.
 */
final class People {
  private static final Set<String> LABELS = Set.of("person", "per", "pers", "persname");
  private static final Set<String> MEN = Set.of("mr", "sir", "lord", "herr", "herrn");
  private static final Set<String> WOMEN = Set.of("mrs", "ms", "miss", "lady", "dame", "frau");
  private static final Set<String> OTHER_TITLES = Set.of("dr", "prof", "professor", "mx", "rev");
  private static final Set<String> SUFFIXES = Set.of("jr", "sr", "ii", "iii", "iv");

  /** With more namesakes than this, a short name is ambiguous, and searching on is quadratic. */
  private static final int MOST_NAMESAKES = 32;

  private enum Title {
    NONE,
    MAN,
    WOMAN
  }

  private record Name(int index, List<String> words, String suffix, Title title) {
    String surname() {
      return words.get(words.size() - 1);
    }

    /** Fuller names come first, so that the others find them. */
    int fullness() {
      return 4 * Math.min(words.size(), 2)
          + (words.get(0).length() > 1 ? 2 : 0)
          + (suffix.isEmpty() && title == Title.NONE ? 0 : 1);
    }

    String spelling() {
      return String.join(" ", words) + '\n' + suffix + title;
    }
  }

  private static final class Person {
    Name name;
    Title title;

    Person(Name name) {
      this.name = name;
      this.title = name.title();
    }

    boolean fits(Name other) {
      if ((title != Title.NONE && other.title() != Title.NONE && title != other.title())
          || (!other.suffix().isEmpty() && !other.suffix().equals(name.suffix()))) {
        return false;
      }
      List<String> own = name.words();
      List<String> words = other.words();
      if (words.size() == 1) {
        // "Mr Lee" is no short form of "Lee Harvey".
        return name.surname().equals(other.surname()) || other.title() == Title.NONE;
      }
      return own.size() > 1
          && name.surname().equals(other.surname())
          && agree(own.get(0), words.get(0))
          && (own.size() == 2 || words.size() == 2 || agree(own.get(1), words.get(1)));
    }

    private static boolean agree(String a, String b) {
      return a.equals(b) || ((a.length() == 1 || b.length() == 1) && a.charAt(0) == b.charAt(0));
    }
  }

  private final Map<String, Person> bySpelling = new HashMap<>();
  private final Map<String, List<Person>> byWord = new HashMap<>();

  private People() {}

  /** For each mention its person, of which only the identity counts, or null if it is none. */
  static @Nullable Object[] of(List<Mention> mentions, Input input) {
    List<Name> names = new ArrayList<>();
    for (int i = 0; i < mentions.size(); i++) {
      Mention mention = mentions.get(i);
      Name name =
          LABELS.contains(mention.label().toLowerCase(Locale.ROOT))
              ? parse(i, mention.text(), input.wordBefore(mention.start()))
              : null;
      if (name != null) {
        names.add(name);
      }
    }
    names.sort(Comparator.comparingInt(name -> -name.fullness()));
    @Nullable Object[] found = new Object[mentions.size()];
    People people = new People();
    for (Name name : names) {
      found[name.index()] =
          people.bySpelling.computeIfAbsent(name.spelling(), unused -> people.personOf(name));
    }
    return found;
  }

  private Person personOf(Name name) {
    List<Person> namesakes = byWord.getOrDefault(name.surname(), List.of());
    List<Person> fitting =
        namesakes.size() > MOST_NAMESAKES
            ? List.of()
            : namesakes.stream().filter(person -> person.fits(name)).toList();
    if (fitting.size() == 1) {
      Person person = fitting.get(0);
      person.title = name.title() == Title.NONE ? person.title : name.title();
      person.name = name.words().size() > person.name.words().size() ? name : person.name;
      return person;
    }
    Person person = new Person(name);
    byWord.computeIfAbsent(name.surname(), unused -> new ArrayList<>(1)).add(person);
    if (!name.words().get(0).equals(name.surname())) {
      byWord.computeIfAbsent(name.words().get(0), unused -> new ArrayList<>(1)).add(person);
    }
    return person;
  }

  private static @Nullable Name parse(int index, String text, String before) {
    List<String> words = NameWords.of(text);
    Title title = titleOf(before.toLowerCase(Locale.ROOT));
    while (words.size() > 1
        && (titleOf(words.get(0)) != Title.NONE || OTHER_TITLES.contains(words.get(0)))) {
      Title own = titleOf(words.remove(0));
      title = own == Title.NONE ? title : own;
    }
    String suffix =
        words.size() > 1 && SUFFIXES.contains(words.get(words.size() - 1))
            ? words.remove(words.size() - 1)
            : "";
    if (words.size() > 1 && suffix.isEmpty() && text.indexOf(',') == words.get(0).length()) {
      // As in "Lindqvist, Annika".
      words.add(words.remove(0));
    }
    return words.isEmpty() ? null : new Name(index, words, suffix, title);
  }

  private static Title titleOf(String word) {
    return MEN.contains(word) ? Title.MAN : WOMEN.contains(word) ? Title.WOMAN : Title.NONE;
  }
}
