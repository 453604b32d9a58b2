package org.nestner.redact.internal.hide;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.nestner.redact.Findings;
import org.nestner.redact.Hiding;
import org.nestner.redact.Redaction;
import org.nestner.redact.Replacement;
import org.nestner.redact.Span;
import org.nestner.redact.internal.find.Detector;
import org.nestner.redact.internal.find.Recurrences;
import org.nestner.redact.internal.hide.Pseudonyms.Item;
import org.nestner.redact.internal.text.Placeholders;

/** Writes the redacted texts of a record whose personal data has been found. */
public final class Replacer {
  private final Hiding hiding;
  private final Key key;
  private final Placeholders placeholders;

  public Replacer(Hiding hiding, Key key, Placeholders placeholders) {
    if (hiding == Hiding.HASH && !key.isGiven()) {
      throw new IllegalArgumentException("Hiding by hash needs a key.");
    }
    this.hiding = hiding;
    this.key = key;
    this.placeholders = placeholders;
  }

  public Replacer with(Hiding other) {
    return new Replacer(other, key, placeholders);
  }

  public List<Redaction> replace(List<String> texts, Detector.Reading reading) {
    List<Findings> found = reading.settle(Recurrences.inCorpus());
    Function<Item, String> replacement =
        switch (hiding) {
          case PLACEHOLDER -> Item::label;
          case MASK -> item -> item.original().replaceAll("\\S", "*");
          default -> chosenBy(new Pseudonyms(hiding, key, null, texts, placeholders), texts, found);
        };
    return IntStream.range(0, texts.size())
        .mapToObj(i -> draft(texts.get(i), found.get(i), replacement).with(found.get(i).doubtful()))
        .toList();
  }

  /** Also hides what the mapping has hidden before. */
  public List<Redaction> replace(
      List<String> texts, Detector.Reading reading, PseudonymTable mapping) {
    if (hiding == Hiding.MASK) {
      throw new IllegalArgumentException("A mask cannot be restored, so it takes no mapping.");
    }
    synchronized (mapping) {
      List<Findings> found = reading.settle(mapping.hidden);
      Pseudonyms pseudonyms = new Pseudonyms(hiding, key, mapping, texts, placeholders);
      Function<Item, String> replacement = chosenBy(pseudonyms, texts, found);
      List<Redaction> redactions = new ArrayList<>();
      for (int i = 0; i < texts.size(); i++) {
        Redaction redaction =
            draft(texts.get(i), found.get(i), replacement)
                .unambiguous(mapping.originals, pseudonyms::escape)
                .with(found.get(i).doubtful());
        // IP_ before ADDRESS_1 reads as a placeholder that a later text must not get.
        pseudonyms.reserveIn(redaction.text());
        redactions.add(redaction);
      }
      return List.copyOf(redactions);
    }
  }

  private static Function<Item, String> chosenBy(
      Pseudonyms pseudonyms, List<String> texts, List<Findings> found) {
    List<Item> items = new ArrayList<>();
    for (int i = 0; i < texts.size(); i++) {
      for (Span span : found.get(i).spans()) {
        items.add(item(texts.get(i), span));
      }
    }
    Map<Item, String> chosen = pseudonyms.choose(items);
    return item -> requireNonNull(chosen.get(item));
  }

  private static Draft draft(String text, Findings found, Function<Item, String> replacement) {
    return new Draft(
        text,
        found.spans().stream()
            .map(span -> new Replacement(span, replacement.apply(item(text, span))))
            .toList());
  }

  private static Item item(String text, Span span) {
    return new Item(span.label(), text.substring(span.start(), span.end()));
  }
}
