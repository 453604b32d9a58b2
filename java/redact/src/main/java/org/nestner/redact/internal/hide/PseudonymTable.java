package org.nestner.redact.internal.hide;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.nestner.redact.Restorer;
import org.nestner.redact.internal.find.Recurrences;
import org.nestner.redact.internal.text.DecodedText;

/** The pseudonyms given out so far. Whoever uses its package-private members holds its monitor. */
public final class PseudonymTable {
  /** One spelling of one identity. */
  record Entry(String pseudonym, String original, String identity) {}

  private static final float SCORE_OF_KNOWN = 0.9f;

  final List<Entry> entries = new ArrayList<>();
  final Originals originals = new Originals();
  final Identities identities = new Identities();
  final Recurrences hidden = Recurrences.inCorpus();

  /** Placeholders that stood in a text already, and so are never given out. */
  final Set<String> reserved = new TreeSet<>();

  /** For each label, the last number that was given out. */
  final Map<String, Integer> counters = new HashMap<>();

  private final Map<String, List<Entry>> byIdentity = new HashMap<>();

  public Restorer restorer(UnaryOperator<String> escape) {
    return new StreamRestorer(originals, escape);
  }

  public synchronized int size() {
    return entries.size();
  }

  public synchronized Map<String, String> toMap() {
    Map<String, String> map = new LinkedHashMap<>();
    entries.forEach(entry -> map.put(entry.pseudonym, entry.original));
    return Collections.unmodifiableMap(map);
  }

  void add(Entry entry) {
    entries.add(entry);
    originals.put(entry.pseudonym, entry.original);
    byIdentity.computeIfAbsent(entry.identity, unused -> new ArrayList<>(1)).add(entry);
    String spelling = new DecodedText(entry.original).text();
    identities.add(entry.identity, spelling);
    hidden.learn(spelling, Identities.labelOf(entry.identity), SCORE_OF_KNOWN);
  }

  List<Entry> spellingsOf(String identity) {
    return byIdentity.getOrDefault(identity, List.of());
  }

  @Nullable String pseudonymOf(String identity, String original) {
    return spellingsOf(identity).stream()
        .filter(entry -> entry.original.equals(original))
        .map(Entry::pseudonym)
        .findFirst()
        .orElse(null);
  }
}
