package org.nestner.redact.internal.find;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.nestner.redact.Span;
import org.nestner.redact.internal.text.Labels;
import org.nestner.redact.internal.text.Placeholders;
import org.nestner.redact.internal.text.Words;
import org.nestner.redact.internal.text.Words.Word;

/** All that is known about one field by itself, in the order in which labels are believed. */
final class Evidence {
  /** From this score on, a pattern knows the label better than a model. */
  private static final float CERTAIN = 0.85f;

  final Passage passage;
  final List<Word> words;

  /** From rules, checksums, shapes and keys. */
  final List<Span> certain = new ArrayList<>();

  /** From the models, and then from patterns that only guess. */
  final List<Span> likely = new ArrayList<>();

  final List<Span> doubtful = new ArrayList<>();

  private final String text;
  private final Votes votes;
  private final List<Span> guessedByPatterns = new ArrayList<>();
  private final BitSet harmless = new BitSet();
  private final BitSet placeholders;

  Evidence(Passage passage, Placeholders known) {
    this.passage = passage;
    text = passage.text();
    words = Words.of(text);
    votes = new Votes(text, words);
    placeholders = known.in(text);
  }

  void addPattern(Span span) {
    if (span.label().equals(Labels.HARMLESS)) {
      harmless.set(span.start(), span.end());
    } else if (!covers(placeholders, span)) {
      (span.score() >= CERTAIN ? certain : guessedByPatterns).add(span);
    }
  }

  void addPersonal(Guess guess) {
    Span span = guess.span();
    // Only the context tells these from a date, a sum or an order number.
    boolean mayLookHarmless =
        switch (span.label()) {
          case Labels.BIRTH_DATE, Labels.SECRET, Labels.PHONE -> true;
          default -> false;
        };
    if (mayLookHarmless || !covers(harmless, span)) {
      votes.addPersonal(guess);
    } else if (guess.probability() >= OperatingPoint.HIDE) {
      doubtful.add(span);
    }
  }

  void addEnglish(Guess guess) {
    if (Labels.isName(guess.span().label())) {
      votes.addEnglish(guess);
    } else {
      addAsItIs(guess.span());
    }
  }

  /** For a model whose scores no operating point has been chosen for. */
  void addAsItIs(Span span) {
    if (!covers(placeholders, span)) {
      likely.add(span);
    }
  }

  /** Counts the models' votes, and keeps only what the user wants hidden. */
  void conclude(Predicate<Span> wanted) {
    List<Span> accepted = new ArrayList<>();
    votes.count(placeholders, accepted, doubtful);
    accepted.forEach(span -> likely.add(Edges.completed(text, span)));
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
