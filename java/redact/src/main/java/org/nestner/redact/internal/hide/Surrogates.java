package org.nestner.redact.internal.hide;

import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import org.nestner.redact.internal.text.Labels;
import org.nestner.redact.internal.text.Words;
import org.nestner.redact.internal.text.Words.Word;

/**
 * Invents data of the same kind and shape. The word lists are the project's own for two reasons: a
 * key must give the same surrogates in every release, and a name that is also a word would be
 * restored wherever that word stands.
 */
final class Surrogates {
  private static final List<String> FIRST_NAMES =
      list(
          """
          Adaeze Adrian Aisling Alessio Amara Anders Anjali Arjun Astrid Beatriz Benedikt Bronwen
          Callum Camille Carmen Cedric Chiara Damian Daniela Darius Delphine Dmitri Eamon Elodie
          Emeka Esther Fabian Farida Fatima Florian Gareth Giulia Gustavo Hamish Hassan Helena
          Hiroshi Ibrahim Imogen Ingrid Isidro Jasmin Joaquin Jonas Kamala Karim Katrin Keiko
          Lakshmi Leandro Linnea Lorenzo Magnus Malika Marisa Matteo Meredith Mirela Nadine Naveen
          Nikolai Noemi Oksana Orlando Paloma Pascal Rafael Renata Roshan Sabine Samira Sanjay
          Selina Soren Tamsin Tariq Thandi Tobias Ursula Valeria Viktor Wanjiru Xavier Yasmin Zoltan
          """);
  private static final List<String> STEMS =
      list(
          """
          Aber Alder Ander Arden Ash Bal Bex Bram Bren Cal Carr Chad Cor Cran Dal Den Dor Dun Eller
          Elm Fair Farn Fen Gar Glen Gran Hal Har Hol Ing Kel Ken Kirk Lang Lin Lock Mar Mel Mor Ned
          Nor Oak Orm Pem Pen Quar Rad Ram Ros Sal Sel Stan Tal Thorn Tre Ul Var Wal Wen Wick Yar
          """);
  private static final List<String> ENDINGS =
      list(
          """
          berg borne bridge brook bury by combe croft dale dahl field ford gate grave ham holm hurst
          land leigh lund mere mont more ridge rick shaw stead stone strom thorpe ton vik well worth
          """);
  private static final List<String> FIRMS = list("Group Partners Holdings Systems Trust Works");
  private static final List<String> STREETS = list("Street Road Avenue Lane Drive Close");

  private final Key key;
  private final boolean rareNames;

  /**
   * @param rareNames doubles each surname, for when nothing but chance keeps two people apart
   */
  Surrogates(Key key, boolean rareNames) {
    this.key = key;
    this.rareNames = rareNames;
  }

  /**
   * One candidate. Each attempt gives another.
   *
   * @param first the identity's first spelling, which tells the first name from the surname
   */
  String invent(String identity, String first, String spelling, int attempt) {
    // The algorithm of this generator is specified, so it is the same on every runtime.
    Random random = new Random(key.hash(attempt + "\n" + identity));
    String label = Identities.labelOf(identity);
    if (label.equals(Labels.PERSON)) {
      return person(Identities.nameWords(first), spelling, random);
    }
    if (Labels.isPlace(label)) {
      return inCaseOf(spelling, surname(random));
    }
    return switch (label) {
      case Labels.ORG -> inCaseOf(spelling, surname(random) + " " + pick(FIRMS, random));
      case Labels.ADDRESS ->
          inCaseOf(
              spelling,
              (1 + random.nextInt(199)) + " " + place(random) + " " + pick(STREETS, random));
      case Labels.USERNAME -> login(random);
      case Labels.EMAIL -> login(random) + "@example.com";
      case Labels.URL -> "https://example.com/" + login(random);
      case Labels.IP_ADDRESS ->
          spelling.contains(":")
              ? "2001:db8::" + hexadecimal(4, random)
              : "10." + random.nextInt(256) + "." + random.nextInt(256) + "." + random.nextInt(256);
      case Labels.MAC_ADDRESS -> "02:" + HexFormat.ofDelimiter(":").formatHex(bytes(5, random));
      case Labels.BIRTH_DATE ->
          String.format(
              Locale.ROOT,
              "%d-%02d-%02d",
              1940 + random.nextInt(65),
              1 + random.nextInt(12),
              1 + random.nextInt(28));
      default -> sameShape(spelling, random);
    };
  }

  /** For a spelling whose own surrogate is taken. A person stays recognisable, with an initial. */
  String variant(String identity, String surrogate, String spelling, int attempt) {
    int surname = surrogate.lastIndexOf(' ') + 1;
    return Identities.labelOf(identity).equals(Labels.PERSON)
        ? surrogate.substring(0, surname)
            + (char) ('A' + attempt)
            + ". "
            + surrogate.substring(surname)
        : invent(identity, spelling, spelling, attempt);
  }

  /** Word for word, so that a surname alone stays that person's surname. */
  private String person(List<String> name, String spelling, Random random) {
    String surname = surname(random);
    List<String> invented =
        List.of(pick(FIRST_NAMES, random), pick(FIRST_NAMES, random), pick(FIRST_NAMES, random));
    StringBuilder result = new StringBuilder();
    int at = 0;
    for (Word word : Words.of(spelling)) {
      String written = spelling.substring(word.start(), word.end());
      int place = Math.max(0, indexOf(word.key(), name));
      String other = place == name.size() - 1 ? surname : invented.get(place % invented.size());
      boolean isTitle = Words.TITLES.contains(word.key()) && !name.contains(word.key());
      result.append(spelling.substring(at, word.start()).replaceAll("[^ .,_-]", " "));
      result.append(
          isTitle
              ? written
              : inCaseOf(written, written.length() == 1 ? other.substring(0, 1) : other));
      at = word.end();
    }
    return result.toString().strip();
  }

  private static int indexOf(String word, List<String> name) {
    int exact = name.indexOf(word);
    return exact >= 0
        ? exact
        : name.stream().map(each -> each.startsWith(word)).toList().indexOf(true);
  }

  private String surname(Random random) {
    return rareNames ? place(random) + "-" + place(random) : place(random);
  }

  private static String place(Random random) {
    return pick(STEMS, random) + pick(ENDINGS, random);
  }

  private String login(Random random) {
    return (pick(FIRST_NAMES, random) + "." + surname(random)).toLowerCase(Locale.ROOT)
        + random.nextInt(100);
  }

  /** Only harmless punctuation is kept, so that a surrogate is never markup or a formula. */
  private static String sameShape(String spelling, Random random) {
    StringBuilder result = new StringBuilder();
    for (int c : spelling.codePoints().toArray()) {
      if (Character.isDigit(c)) {
        result.append(result.isEmpty() && c != '0' ? 1 + random.nextInt(9) : random.nextInt(10));
      } else if (" ()+-./:".indexOf(c) >= 0) {
        result.append((char) c);
      } else {
        result.append((char) ((Character.isUpperCase(c) ? 'A' : 'a') + random.nextInt(26)));
      }
    }
    return result.toString();
  }

  private static String inCaseOf(String model, String name) {
    if (model.equals(model.toLowerCase(Locale.ROOT))) {
      return name.toLowerCase(Locale.ROOT);
    }
    return model.equals(model.toUpperCase(Locale.ROOT)) ? name.toUpperCase(Locale.ROOT) : name;
  }

  private static String hexadecimal(int groups, Random random) {
    return HexFormat.of().formatHex(bytes(2 * groups, random)).replaceAll("(....)(?=.)", "$1:");
  }

  private static byte[] bytes(int count, Random random) {
    byte[] bytes = new byte[count];
    random.nextBytes(bytes);
    return bytes;
  }

  private static String pick(List<String> words, Random random) {
    return words.get(random.nextInt(words.size()));
  }

  private static List<String> list(String words) {
    return List.of(words.strip().split("\\s+", -1));
  }
}
