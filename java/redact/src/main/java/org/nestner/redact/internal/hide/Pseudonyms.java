package org.nestner.redact.internal.hide;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.nestner.redact.Hiding;
import org.nestner.redact.internal.text.DecodedText;
import org.nestner.redact.internal.text.Placeholders;
import org.nestner.redact.internal.text.Words;

/**
 * Chooses the pseudonyms of one record, so that each reads as one person and collides with none.
 */
final class Pseudonyms {
  /** A label and the exact text that it hides. */
  record Item(String label, String original) {}

  private static final int MOST_ATTEMPTS = 16;

  /** A shorter surrogate would turn up in other texts by chance. */
  private static final int SHORTEST_SURROGATE = 5;

  private final Hiding hiding;
  private final Key key;
  private final PseudonymTable mapping;
  private final boolean restorable;
  private final Surrogates surrogates;
  private final List<String> texts;
  private final Placeholders placeholders;
  private @Nullable Set<String> wordsOfTexts;

  Pseudonyms(
      Hiding hiding,
      Key key,
      @Nullable PseudonymTable kept,
      List<String> texts,
      Placeholders placeholders) {
    this.hiding = hiding;
    this.key = key;
    this.mapping = kept == null ? new PseudonymTable() : kept;
    this.restorable = kept != null;
    this.surrogates = new Surrogates(key, key.isGiven());
    this.texts = texts;
    this.placeholders = placeholders;
    texts.forEach(this::reserveIn);
  }

  /** Keeps the placeholders that stand in a text from being given out. */
  void reserveIn(String text) {
    placeholders.find(text, span -> reserve(span.in(text)));
  }

  /** Numbers follow the order of the items, and each identity's fullest spelling has no letter. */
  Map<Item, String> choose(List<Item> items) {
    Map<Item, String> spellings = new LinkedHashMap<>();
    items.forEach(item -> spellings.put(item, new DecodedText(item.original).text()));
    Map<Item, Integer> fullness = new HashMap<>();
    spellings.forEach(
        (item, spelling) ->
            fullness.put(item, String.join(" ", Identities.nameWords(spelling)).length()));
    List<Item> fullestFirst = new ArrayList<>(spellings.keySet());
    fullestFirst.sort(Comparator.comparing(item -> -fullness.getOrDefault(item, 0)));

    Identities local = new Identities();
    Map<Item, String> identities = new HashMap<>();
    Map<String, List<Item>> groups = new HashMap<>();
    for (Item item : fullestFirst) {
      String identity = local.of(item.label, spellings.getOrDefault(item, ""), mapping.identities);
      identities.put(item, identity);
      groups.computeIfAbsent(identity, unused -> new ArrayList<>()).add(item);
    }
    Map<Item, String> chosen = new HashMap<>();
    for (Item first : spellings.keySet()) {
      String identity = identities.getOrDefault(first, "");
      if (!chosen.containsKey(first)) {
        for (Item item : groups.getOrDefault(identity, List.of())) {
          chosen.put(item, pseudonym(identity, item.original));
        }
      }
    }
    return chosen;
  }

  /** What stands for a text that must come back as it is, though it is a pseudonym. */
  String escape(String literal) {
    return pseudonym(Placeholders.LITERAL + ':' + literal, literal);
  }

  private String pseudonym(String identity, String original) {
    String known = mapping.pseudonymOf(identity, original);
    if (known != null) {
      return known;
    }
    String pseudonym = hiding == Hiding.SURROGATE ? surrogate(identity, original) : null;
    pseudonym = pseudonym == null ? placeholder(identity) : pseudonym;
    mapping.add(new PseudonymTable.Entry(pseudonym, original, identity));
    return pseudonym;
  }

  private String placeholder(String identity) {
    String label = Identities.labelOf(identity);
    String stem =
        mapping.spellingsOf(identity).stream()
            .map(PseudonymTable.Entry::pseudonym)
            .filter(earlier -> earlier.startsWith(label + '_'))
            .findFirst()
            .orElseGet(() -> hiding == Hiding.HASH ? hashed(label, identity) : numbered(label));
    String pseudonym = stem;
    for (int spelling = 1; restorable && isTaken(pseudonym); spelling++) {
      pseudonym = stem + (hiding == Hiding.HASH ? "_" : "") + letters(spelling);
    }
    return pseudonym;
  }

  private String hashed(String label, String identity) {
    return label + '_' + HexFormat.of().toHexDigits(key.hash(identity));
  }

  private String numbered(String label) {
    String pseudonym;
    do {
      pseudonym = label + '_' + mapping.counters.merge(label, 1, Integer::sum);
    } while (isTaken(pseudonym));
    return pseudonym;
  }

  private boolean isTaken(String pseudonym) {
    return mapping.originals.has(pseudonym) || mapping.reserved.contains(pseudonym);
  }

  /** From 1: b, c and so on to z, then ba. */
  private static String letters(int number) {
    return (number < 26 ? "" : letters(number / 26)) + (char) ('a' + number % 26);
  }

  /** Null where none is safe, so that a placeholder stands in. */
  private @Nullable String surrogate(String identity, String original) {
    if (Identities.labelOf(identity).equals(Placeholders.LITERAL)) {
      return null;
    }
    String spelling = new DecodedText(original).text();
    List<PseudonymTable.Entry> earlier = mapping.spellingsOf(identity);
    if (earlier.isEmpty()) {
      return firstFree(
          attempts().mapToObj(n -> surrogates.invent(identity, spelling, spelling, n)));
    }
    // A later spelling takes the attempt that gave the first its surrogate.
    String first = new DecodedText(earlier.get(0).original()).text();
    String ofFirst = earlier.get(0).pseudonym();
    String alike =
        attempts()
            .filter(n -> surrogates.invent(identity, first, first, n).equals(ofFirst))
            .mapToObj(n -> surrogates.invent(identity, first, spelling, n))
            .findFirst()
            .orElse(ofFirst);
    if (!restorable) {
      return isFree(alike) || earlier.stream().anyMatch(e -> e.pseudonym().equals(alike))
          ? alike
          : ofFirst;
    }
    return firstFree(
        Stream.concat(
            Stream.of(alike),
            attempts().mapToObj(n -> surrogates.variant(identity, ofFirst, spelling, n))));
  }

  private static IntStream attempts() {
    return IntStream.range(0, MOST_ATTEMPTS);
  }

  private @Nullable String firstFree(Stream<String> candidates) {
    return candidates.filter(this::isFree).findFirst().orElse(null);
  }

  private boolean isFree(String candidate) {
    return candidate.length() >= SHORTEST_SURROGATE && !isTaken(candidate) && isNew(candidate);
  }

  /** Whether a candidate has a word that the record lacks. */
  private boolean isNew(String candidate) {
    if (wordsOfTexts == null) {
      Set<String> words = new HashSet<>();
      texts.forEach(text -> words.addAll(Words.keys(text)));
      wordsOfTexts = words;
    }
    return !wordsOfTexts.containsAll(Words.keys(candidate));
  }

  /** Beside a PERSON_1b that is there, a new PERSON_1 would read as the same person. */
  private void reserve(String placeholder) {
    if (mapping.originals.has(placeholder)) {
      return;
    }
    for (String form : List.of(placeholder, placeholder.replaceFirst("(?<=\\d)[a-z]{1,3}$", ""))) {
      if (!mapping.originals.has(form)) {
        mapping.reserved.add(form);
      }
    }
  }
}
