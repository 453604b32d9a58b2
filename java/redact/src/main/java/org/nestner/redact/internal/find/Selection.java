package org.nestner.redact.internal.find;

import java.util.BitSet;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.nestner.redact.Span;
import org.nestner.redact.internal.text.DecodedText;
import org.nestner.redact.internal.text.Labels;
import org.nestner.redact.internal.text.Phrases;
import org.nestner.redact.internal.text.Words;
import org.nestner.redact.internal.text.Words.Word;

/** What the user wants hidden: some labels, except for the phrases of an allow list. Immutable. */
public final class Selection {
  private final Set<String> labels;
  private final Phrases<Boolean> allowed;

  public Selection(Collection<String> labels) {
    this(labels, new Phrases<>());
  }

  private Selection(Collection<String> labels, Phrases<Boolean> allowed) {
    Set<String> all = new HashSet<>(labels);
    // Words that no model can read may be any kind of name.
    if (all.contains(Labels.ADDRESS) || all.stream().anyMatch(Labels::isName)) {
      all.add(Labels.OTHER_SCRIPT);
    }
    this.labels = Set.copyOf(all);
    this.allowed = allowed;
  }

  public Set<String> labels() {
    return labels;
  }

  public Selection withLabels(Collection<String> newLabels) {
    return new Selection(newLabels, allowed);
  }

  public Selection withAllowed(Collection<String> phrases) {
    Phrases<Boolean> trie = new Phrases<>();
    phrases.forEach(
        phrase -> trie.add(Words.keys(new DecodedText(phrase).text()), true, (old, next) -> old));
    return new Selection(labels, trie);
  }

  /** A span is allowed only if all of its words are: "Acme" does not free ann@acme.example. */
  Predicate<Span> in(String text, List<Word> words) {
    BitSet free = new BitSet();
    if (!allowed.isEmpty()) {
      allowed.find(words, (start, end, unused) -> free.set(start, end));
    }
    return span ->
        labels.contains(span.label())
            && (free.isEmpty()
                || !Words.of(span.in(text)).stream()
                    .allMatch(word -> free.get(span.start() + word.start())));
  }
}
