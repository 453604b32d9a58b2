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
        .mapToObj(
            i -> spliced(texts.get(i), changes(texts.get(i), found.get(i), replacement), found.get(i)))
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
        String text = texts.get(i);
        List<Replacement> changes = new ArrayList<>();
        int at = 0;
        for (Replacement change : changes(text, found.get(i), replacement)) {
          escapeLiterals(text, at, change.span().start(), mapping, pseudonyms, changes);
          changes.add(change);
          at = change.span().end();
        }
        escapeLiterals(text, at, text.length(), mapping, pseudonyms, changes);
        redactions.add(spliced(text, changes, found.get(i)));
      }
      return List.copyOf(redactions);
    }
  }

  /** Someone who types PERSON_1 must get PERSON_1 back, and not another's name. */
  private static void escapeLiterals(
      String text, int from, int to, PseudonymTable mapping, Pseudonyms pseudonyms, List<Replacement> changes) {
    for (int at = from; at < to; at++) {
      Map.Entry<String, String> literal = mapping.originals.at(text, at).entry();
      if (literal != null && at + literal.getKey().length() <= to) {
        Span span = new Span(at, at + literal.getKey().length(), Placeholders.LITERAL, 1);
        changes.add(new Replacement(span, pseudonyms.escape(literal.getKey())));
        at = span.end() - 1;
      }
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

  private static List<Replacement> changes(
      String text, Findings found, Function<Item, String> replacement) {
    return found.spans().stream()
        .map(span -> new Replacement(span, replacement.apply(item(text, span))))
        .toList();
  }

  private static Item item(String text, Span span) {
    return new Item(span.label(), text.substring(span.start(), span.end()));
  }

  private static Redaction spliced(String text, List<Replacement> changes, Findings found) {
    StringBuilder redacted = new StringBuilder(text.length());
    int at = 0;
    for (Replacement change : changes) {
      redacted.append(text, at, change.span().start()).append(change.text());
      at = change.span().end();
    }
    return new Redaction(
        redacted.append(text, at, text.length()).toString(), changes, found.doubtful());
  }
}
