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
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.nestner.redact.Hiding;
import org.nestner.redact.internal.text.DecodedText;
import org.nestner.redact.internal.text.Words;

/** Chooses the pseudonyms of one record, so that each reads as one person and collides with none. */
final class Pseudonyms {
  /** A label and the exact text that it hides. */
  record Item(String label, String original) {}

  /** The label of text that was a pseudonym already, and so would not be restored as it is. */
  static final String LITERAL = "LITERAL";

  private static final Pattern NUMBER_AFTER_LABEL = Pattern.compile("_(\\d{1,9}+)");
  private static final int MOST_ATTEMPTS = 16;

  /** A shorter surrogate would turn up in other texts by chance. */
  private static final int SHORTEST_SURROGATE = 5;

  private final Hiding hiding;
  private final Key key;
  private final PseudonymTable mapping;
  private final boolean restorable;
  private final Surrogates surrogates;
  private final List<String> texts;
  private @Nullable Set<String> wordsOfTexts;

  Pseudonyms(Hiding hiding, Key key, @Nullable PseudonymTable kept, List<String> texts, Set<String> labels) {
    this.hiding = hiding;
    this.key = key;
    this.mapping = kept == null ? new PseudonymTable() : kept;
    this.restorable = kept != null;
    this.surrogates = new Surrogates(key, key.isGiven());
    this.texts = texts;
    texts.forEach(text -> reservePlaceholders(text, labels));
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
    return pseudonym(LITERAL + ':' + literal, literal);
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
    List<PseudonymTable.Entry> earlier = mapping.spellingsOf(identity);
    String spelling = new DecodedText(original).text();
    String first = earlier.isEmpty() ? spelling : new DecodedText(earlier.get(0).original()).text();
    // A later spelling goes on from the attempt that gave the first its surrogate.
    int from = 0;
    while (!earlier.isEmpty()
        && from < MOST_ATTEMPTS
        && !surrogates.invent(identity, first, first, from).equals(earlier.get(0).pseudonym())) {
      from++;
    }
    for (int attempt = from; attempt < MOST_ATTEMPTS && !identity.startsWith(LITERAL); attempt++) {
      String candidate = surrogates.invent(identity, first, spelling, attempt);
      boolean shared = !restorable && earlier.stream().anyMatch(e -> e.pseudonym().equals(candidate));
      if (shared || (candidate.length() >= SHORTEST_SURROGATE && !isTaken(candidate) && isNew(candidate))) {
        return candidate;
      }
    }
    return null;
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

  private void reservePlaceholders(String text, Set<String> labels) {
    for (Matcher number = NUMBER_AFTER_LABEL.matcher(text); number.find(); ) {
      for (String label : labels) {
        if (text.startsWith(label, number.start() - label.length())) {
          mapping.reserved.add(label + number.group());
        }
      }
    }
  }
}
