package org.nestner.redact.internal.find;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.nestner.redact.Span;
import org.nestner.redact.internal.text.Labels;
import org.nestner.redact.internal.text.Words;
import org.nestner.redact.internal.text.Words.Word;

/**
 * Finds streets by their shape, and the parts of an address that the models left: a house number or
 * a postcode alone would give away the rest.
 */
final class Addresses {
  private static final float SCORE = 0.45f;
  private static final int LONGEST_STREET_NAME = 4;
  private static final int MOST_ADDED = 6;

  private static final Set<String> STREET_KINDS =
      Words.setOf(
          """
          street st road rd avenue ave lane ln drive dr boulevard blvd close court ct way place pl
          terrace tce crescent row square gardens grove mews parkway pkwy highway hwy circle trail
          parade pde esplanade quay wharf plaza
          """);

  /** Where the kind ends the name and the number follows, as in German, Dutch and Swedish. */
  private static final Pattern STREET_ENDING =
      Pattern.compile(
          "(.*?)(?:stra(?:ss|ß)e|str|weg|platz|allee|gasse|damm|ufer|chaussee|straat|gracht|laan"
              + "|gatan?|vagen|vej|gade|veien|katu)");

  private static final Set<String> PREPOSITIONS =
      Words.setOf("am an auf im in der den zum zur unter");
  private static final Set<String> CROSSINGS = Words.setOf("corner junction intersection");
  private static final Pattern NUMBER = Pattern.compile("\\d{1,6}[a-z]?");
  private static final Pattern GAP = Pattern.compile("\\.?[ \\r,]{0,3}\\n?[ ,>#/()-]{0,4}");

  private final String text;
  private final List<Word> words;
  private final BitSet harmless;
  private final @Nullable String[] labels;
  private final List<Span> found = new ArrayList<>();

  private Addresses(String text, List<Word> words, List<Span> known, BitSet harmless) {
    this.text = text;
    this.words = words;
    this.harmless = harmless;
    labels = new String[words.size()];
    for (Span span : known) {
      for (int i = Words.firstEndingAfter(words, span.start());
          i < words.size() && words.get(i).start() < span.end();
          i++) {
        boolean isStreet =
            span.label().equals(Labels.ADDRESS) && span.score() >= OperatingPoint.STREET;
        if (isStreet || (labels[i] == null && !Labels.NOT_PERSONAL.contains(span.label()))) {
          labels[i] = span.label().equals(Labels.ADDRESS) && !isStreet ? Labels.GPE : span.label();
        }
      }
    }
  }

  static List<Span> find(String text, List<Word> words, List<Span> known, BitSet harmless) {
    Addresses addresses = new Addresses(text, words, known, harmless);
    for (int i = 0; i < words.size(); i++) {
      if (addresses.isNumber(i)) {
        addresses.findAround(i);
      }
    }
    for (int i = 0; i < words.size(); i++) {
      if (CROSSINGS.contains(words.get(i).key())) {
        addresses.findCrossing(i);
      }
      if (addresses.is(i, Labels.ADDRESS)) {
        i = addresses.completeAfter(i);
      }
    }
    return addresses.found;
  }

  private void findAround(int number) {
    findStreetAfter(number);
    findStreetBefore(number);
    if (labels[number] != null) {
      return;
    }
    if (gapBefore(number + 1).equals(" ")
        && (is(number + 1, Labels.ADDRESS) || is(number + 1, "FAC"))) {
      add(withUnit(number), number, Labels.ADDRESS);
    } else if (gapBefore(number).equals(" ") && is(number - 1, "FAC") && key(number).length() < 4) {
      add(number, number, Labels.ADDRESS);
    } else if (isPostcode(number)
        && (isPlaceBeside(number - 1, number) || isPlaceBeside(number + 1, number + 1))) {
      add(number, number, Labels.POSTCODE);
    }
  }

  /** As in "27 Alder Row" and "at 12 Banksia". */
  private void findStreetAfter(int number) {
    if (!isCapitalised(number + 1) || key(number).matches("(19|20)\\d\\d")) {
      return;
    }
    int first = withUnit(number);
    boolean isPlace = key(first - 1).equals("at") && gapBefore(first).equals(" ");
    for (int i = number + 1;
        i <= number + LONGEST_STREET_NAME && isCapitalised(i) && gapBefore(i).equals(" ");
        i++) {
      boolean isName =
          !Words.isOrdinary(key(i)) && Character.isLowerCase(text.charAt(words.get(i).end() - 1));
      if ((i > number + 1 && STREET_KINDS.contains(key(i)))
          || (isPlace && isName && key(i).length() > 3)) {
        add(first, i, Labels.ADDRESS);
      }
    }
  }

  /** As in "6/41" and "12-14". */
  private int withUnit(int number) {
    return isNumber(number - 1) && gapBefore(number).matches("[ /-]") ? number - 1 : number;
  }

  /** As in "Lindenstr. 8a", "Berliner Allee 3" and "Am Hang 2, 50674 Köln". */
  private void findStreetBefore(int number) {
    int first = number - 1;
    if (!isCapitalised(first) || key(number).length() > 4 || !gapBefore(number).matches("\\.? ?")) {
      return;
    }
    Matcher ending = STREET_ENDING.matcher(key(first));
    boolean beforeTown =
        isPostcode(number + 1)
            && isCapitalised(number + 2)
            && gapBefore(number + 1).matches(",? | in |,?\\r?\\n");
    boolean needsName = ending.matches() && ending.group(1).isEmpty();
    if (needsName && isCapitalised(first - 1) && gapBefore(first).matches("[ -]")) {
      first--;
    } else if (!beforeTown && (needsName || !ending.matches())) {
      return;
    }
    while (number - first <= LONGEST_STREET_NAME
        && (gapBefore(first).equals("-")
            || (!ending.matches()
                && gapBefore(first).equals(" ")
                && (PREPOSITIONS.contains(key(first - 1)) || isAdjective(first - 1))))) {
      first--;
    }
    while (!isCapitalised(first)) {
      first++;
    }
    add(first, number, Labels.ADDRESS);
    if (beforeTown) {
      add(number + 1, number + 1, Labels.POSTCODE);
    }
  }

  /** As in "Am Alten Markt". */
  private boolean isAdjective(int word) {
    return isCapitalised(word)
        && gapBefore(word).equals(" ")
        && PREPOSITIONS.contains(key(word - 1));
  }

  /** As in "the corner of Fifth and Main", which is one address. */
  private void findCrossing(int corner) {
    int and = endOfName(corner + 2);
    int end = endOfName(and + 1);
    if (key(corner + 1).equals("of")
        && and > corner + 2
        && key(and).equals("and")
        && end > and + 1) {
      add(key(corner - 1).equals("the") ? corner - 1 : corner, end - 1, Labels.ADDRESS);
    }
  }

  private int endOfName(int first) {
    int end = first;
    while (end < first + 2 * LONGEST_STREET_NAME
        && !key(end).equals("and")
        && (isCapitalised(end) || isNumber(end) || isPartOfAddress(end))
        && (gapBefore(end).equals(" ") || (gapBefore(end).equals(". ") && isPartOfAddress(end)))) {
      end++;
    }
    return end;
  }

  /** Goes on through the town and the postcode, and gives the last word of the address. */
  private int completeAfter(int street) {
    int last = street;
    for (int added = 0; added < MOST_ADDED && last + 1 < words.size(); last++) {
      int next = last + 1;
      String gap = gapBefore(next);
      if (!GAP.matcher(gap).matches()) {
        break;
      }
      if (labels[next] != null) {
        if (!isPartOfAddress(next) && gap.contains(".")) {
          break;
        }
        continue;
      }
      boolean closed = isPartOfAddress(next + 1) && GAP.matcher(gapBefore(next + 1)).matches();
      boolean runsOn = !gap.contains(".") && (closed || !gap.contains("\n"));
      if (isNumber(next) && (isPostcode(next) || runsOn) && !countsSomething(next)) {
        add(next, next, key(next).length() >= 4 ? Labels.POSTCODE : Labels.ADDRESS);
      } else if (runsOn
          && isCapitalised(next)
          && (closed || isPostcode(next - 1) || !Words.isOrdinary(key(next)))
          && !isKey(next)) {
        add(next, next, Labels.GPE);
      } else {
        break;
      }
      added++;
    }
    return last;
  }

  private boolean countsSomething(int number) {
    return !isPostcode(number)
        && gapBefore(number + 1).equals(" ")
        && !isCapitalised(number + 1)
        && (key(number + 1).endsWith("s") && key(number + 1).length() > 3);
  }

  private boolean isKey(int word) {
    return text.startsWith(":", words.get(word).end()) || key(word).equals("i");
  }

  private boolean isPlaceBeside(int place, int later) {
    return isPartOfAddress(place) && gapBefore(later).matches("[,)]? ");
  }

  private boolean isPartOfAddress(int word) {
    String label = word >= 0 && word < labels.length ? labels[word] : null;
    return label != null
        && (Labels.isPlace(label) || label.equals(Labels.ADDRESS) || label.equals(Labels.POSTCODE));
  }

  private boolean is(int word, String label) {
    return word >= 0 && word < labels.length && label.equals(labels[word]);
  }

  private boolean isNumber(int word) {
    String key = key(word);
    return !key.isEmpty()
        && Words.isDigit(key.charAt(0))
        && !harmless.get(words.get(word).start())
        && NUMBER.matcher(key).matches();
  }

  private boolean isPostcode(int word) {
    return isNumber(word) && Words.countDigits(key(word)) >= 5;
  }

  private boolean isCapitalised(int word) {
    return !key(word).isEmpty() && Character.isUpperCase(text.charAt(words.get(word).start()));
  }

  private String key(int word) {
    return word >= 0 && word < words.size() ? words.get(word).key() : "";
  }

  /** What lies between a word and the one before it, and a blank line at the text's ends. */
  private String gapBefore(int word) {
    return word > 0 && word < words.size()
        ? text.substring(words.get(word - 1).end(), words.get(word).start())
        : "\n\n";
  }

  private void add(int first, int last, String label) {
    found.add(new Span(words.get(first).start(), words.get(last).end(), label, SCORE));
    Arrays.fill(labels, first, last + 1, label);
  }
}
