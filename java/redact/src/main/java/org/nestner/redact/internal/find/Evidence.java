package org.nestner.redact.internal.find;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.nestner.redact.Span;
import org.nestner.redact.internal.text.Labels;
import org.nestner.redact.internal.text.Words;

/**
 * Weighs what the patterns and the models say about one text. The thresholds here are the operating
 * point, chosen on the development sets that {@code bench/redaction} scores.
 */
final class Evidence {
  private static final float LEAST_SCORE = 0.2f;

  /** For a name of which {@code personal} sees nothing: one of ordinary words, and any other. */
  private static final float LEAST_ALONE_IF_ORDINARY = 0.5f;

  private static final float LEAST_ALONE = 0.2f;

  /** What an earlier redaction wrote. */
  private static final Pattern PLACEHOLDER = Pattern.compile("\\b[A-Z][A-Z_]{1,30}_\\d{1,3}[a-z]?\\b");

  private static final Pattern TITLE_BEFORE =
      Pattern.compile("(?i)\\b(?:" + String.join("|", Words.TITLES) + ")\\.? $");

  final List<Span> accepted = new ArrayList<>();
  final List<Span> doubtful = new ArrayList<>();

  private final String text;
  private final BitSet harmless = new BitSet();
  private final BitSet placeholders = new BitSet();
  private final BitSet seenByPersonal = new BitSet();

  Evidence(String text) {
    this.text = text;
    if (text.indexOf('_') > 0) {
      for (Matcher placeholder = PLACEHOLDER.matcher(text); placeholder.find(); ) {
        placeholders.set(placeholder.start(), placeholder.end());
      }
    }
  }

  void addPatterns(List<Span> found) {
    for (Span each : found) {
      if (each.label().equals(Labels.HARMLESS)) {
        harmless.set(each.start(), each.end());
      } else if (each.label().equals(Labels.SECRET) || !covers(placeholders, each)) {
        accepted.add(each);
      }
    }
  }

  void addPersonal(List<Span> found) {
    for (Span whole : found) {
      for (Span line : lines(whole)) {
        seenByPersonal.set(line.start(), line.end());
        boolean ruledOut =
            covers(harmless, line)
                && !line.label().equals(Labels.BIRTH_DATE)
                && !line.label().equals(Labels.SECRET);
        weigh(line, !ruledOut && line.score() >= LEAST_SCORE);
      }
    }
  }

  /** The general model takes many headings and terms for names, so it needs more to be believed. */
  void addEnglish(List<Span> found) {
    for (Span each : found) {
      boolean confirmed = !seenByPersonal.get(each.start(), each.end()).isEmpty();
      boolean ordinary = Words.keys(each.in(text)).stream().allMatch(Words::isOrdinary);
      float least = confirmed ? LEAST_SCORE : ordinary ? LEAST_ALONE_IF_ORDINARY : LEAST_ALONE;
      weigh(each, !Labels.isName(each.label()) || each.score() >= least);
    }
  }

  private void weigh(Span finding, boolean believed) {
    if (!covers(placeholders, finding)) {
      (believed ? accepted : doubtful).add(withTitle(finding));
    }
  }

  private Span withTitle(Span name) {
    if (!Labels.isPerson(name.label())) {
      return name;
    }
    Matcher title =
        TITLE_BEFORE
            .matcher(text)
            .region(Math.max(0, name.start() - 7), name.start())
            .useTransparentBounds(true);
    return title.find() && Character.isUpperCase(text.charAt(title.start()))
        ? name.at(title.start(), name.end())
        : name;
  }

  /** An address keeps its lines. */
  private List<Span> lines(Span span) {
    List<Span> lines = new ArrayList<>(1);
    for (int start = span.start(), end; start < span.end(); start = end + 1) {
      end = start;
      while (end < span.end() && text.charAt(end) != '\n') {
        end++;
      }
      String line = text.substring(start, end);
      if (line.codePoints().anyMatch(Character::isLetterOrDigit)) {
        lines.add(
            span.at(end - line.stripLeading().length(), start + line.stripTrailing().length()));
      }
    }
    return lines;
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
