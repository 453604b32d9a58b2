package org.nestner.redact.internal.find;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.nestner.Mention;
import org.nestner.redact.Span;
import org.nestner.redact.internal.text.German;
import org.nestner.redact.internal.text.Labels;
import org.nestner.redact.internal.text.Placeholders;
import org.nestner.redact.internal.text.Words;
import org.nestner.redact.internal.text.Words.Word;

/** All that is known about one field by itself, in the order in which labels are believed. */
final class Evidence {
  /** From this score on, a pattern knows the label better than a model. */
  private static final float CERTAIN = 0.85f;

  private static final Pattern AT_SIGN = Pattern.compile("(?i)@|\\bat\\b");

  final Passage passage;
  final List<Word> words;

  /** From rules, checksums, shapes and keys. */
  final List<Span> certain = new ArrayList<>();

  /** From the models, and then from patterns that only guess. */
  final List<Span> likely = new ArrayList<>();

  final List<Span> doubtful = new ArrayList<>();

  final Predicate<Span> wanted;

  private final String text;
  private final Set<String> labels;
  private final BitSet german;
  private final Votes votes;
  private final List<Span> guessedByPatterns = new ArrayList<>();
  private final BitSet harmless = new BitSet();
  private final BitSet placeholders;

  Evidence(Passage passage, Selection selection, Placeholders known) {
    this.passage = passage;
    text = passage.text();
    words = Words.of(text);
    german = German.wordsIn(text, words);
    votes = new Votes(text, words, german);
    placeholders = known.in(text);
    labels = selection.labels();
    wanted = selection.in(text, words);
  }

  void addPattern(Span span) {
    if (span.label().equals(Labels.HARMLESS)) {
      harmless.set(span.start(), span.end());
    } else if (!covers(placeholders, span)) {
      (span.score() >= CERTAIN ? certain : guessedByPatterns).add(span);
    }
  }

  /** {@code mention} has the runner-up labels of the span. */
  void addPersonal(Span found, Mention mention) {
    Span span = withLabelAmong(labels::contains, found, mention);
    if (span.label().equals(Labels.EMAIL) && !AT_SIGN.matcher(span.in(text)).find()) {
      span = new Span(span.start(), span.end(), Labels.USERNAME, span.score());
    }
    // Only the context tells these from a date, a sum or an order number.
    boolean overrules =
        switch (span.label()) {
          case Labels.BIRTH_DATE -> true;
          case Labels.SECRET, Labels.PHONE -> found.score() >= OperatingPoint.OVERRULE;
          default -> false;
        };
    if (span.score() > 0 && (overrules || !covers(harmless, span))) {
      votes.addPersonal(span);
    } else if (span.score() >= OperatingPoint.HIDE) {
      doubtful.add(span);
    }
  }

  void addEnglish(Span found, Mention mention) {
    if (!Labels.isName(found.label())) {
      addAsItIs(found);
    }
    Span span =
        withLabelAmong(label -> Labels.isName(label) && labels.contains(label), found, mention);
    if (span.score() > 0) {
      votes.addEnglish(span);
    }
  }

  boolean hasGerman() {
    return !german.isEmpty();
  }

  /** A compound that holds a name, such as "Müller-Biografie", gives it away. */
  void addGerman(Span found) {
    String label =
        switch (found.label()) {
          case Labels.PERSON, "PERpart", "PERderiv" -> Labels.PERSON;
          case Labels.ORG, "ORGpart" -> Labels.ORG;
          case "LOC", "LOCpart" -> Labels.GPE;
          default -> null;
        };
    if (label != null && german.get(Words.firstEndingAfter(words, found.start()))) {
      addAsItIs(Edges.completed(text, new Span(found.start(), found.end(), label, found.score())));
    }
  }

  /** The span with the best of some labels, and the probability that it has any of them. */
  private static Span withLabelAmong(Predicate<String> among, Span span, Mention mention) {
    String best = span.label();
    float sum = among.test(best) ? span.score() : 0;
    for (Mention.Alternative other : mention.alternatives()) {
      if (among.test(other.label())) {
        boolean mayBePerson =
            other.label().equals(Labels.PERSON) && other.probability() >= OperatingPoint.PERSON;
        best = sum == 0 || mayBePerson ? other.label() : best;
        sum += other.probability();
      }
    }
    return new Span(span.start(), span.end(), best, Math.min(1, sum));
  }

  /** For a model whose scores no operating point has been chosen for. */
  void addAsItIs(Span span) {
    if (!covers(placeholders, span)) {
      likely.add(span);
    }
  }

  /** Counts the models' votes, and keeps only what the user wants hidden. */
  void conclude() {
    BitSet exempt = Edges.markup(text);
    exempt.or(placeholders);
    // The models read only an x for each of these letters.
    passage.otherScripts().forEach(span -> exempt.set(span.start(), span.end()));
    votes.count(exempt, span -> likely.add(Edges.completed(text, span)), doubtful::add);
    likely.addAll(guessedByPatterns);
    likely.addAll(Addresses.find(text, words, all(), harmless));
    List.of(certain, likely, doubtful).forEach(spans -> spans.removeIf(wanted.negate()));
  }

  List<Span> all() {
    return Stream.concat(certain.stream(), likely.stream()).toList();
  }

  /** Whether every letter and digit of a span is in a set of positions. */
  private boolean covers(BitSet positions, Span span) {
    for (int at = span.start(); at < span.end(); at++) {
      if (!positions.get(at) && Character.isLetterOrDigit(text.charAt(at))) {
        return false;
      }
    }
    return true;
  }
}
