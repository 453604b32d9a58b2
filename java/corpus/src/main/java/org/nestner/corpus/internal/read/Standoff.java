package org.nestner.corpus.internal.read;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.nestner.OffsetUnit;
import org.nestner.corpus.Annotation;
import org.nestner.corpus.Document;
import org.nestner.internal.Names;
import org.nestner.internal.text.Spaces;

/**
 * Places mentions that are given as offsets. Where they quote their text, that proves how the
 * offsets were counted, so a file whose line ends or accents were since changed still reads right.
 */
final class Standoff {
  private final List<Claim> claims;
  private final Context context;
  private final Spelling spelling;
  private final Optional<String> betterUnit;

  Standoff(String text, boolean followsMark, List<Claim> claims, Context context, OffsetUnit unit) {
    this.claims = claims;
    this.context = context;
    Spelling given = new Spelling(text, unit);
    boolean isChecked = !context.options().trustOffsets();
    boolean isQuoted = claims.stream().allMatch(claim -> claim.quote() != null);
    this.spelling = isChecked && isQuoted ? bestFit(given, unit, followsMark) : given;
    this.betterUnit =
        misfits(spelling) == 0
            ? Optional.empty()
            : fittingUnit(text, claims, unit).map(Standoff::advice);
    if (spelling.text().length() > text.length()) {
      context.warn(
          "texts read with the carriage returns or separate accents that their offsets count",
          claims.get(0).origin());
    }
    if (isChecked && !isQuoted) {
      refuseIfShifted(unit);
    }
  }

  /** For a format whose tools count in different units: the one that all quotes fit is taken. */
  static Standoff inProvenUnit(String text, List<Claim> claims, Context context) {
    OffsetUnit given = context.offsets();
    boolean canProve =
        !context.options().trustOffsets()
            && claims.stream().anyMatch(claim -> claim.quote() != null);
    OffsetUnit unit = canProve ? fittingUnit(text, claims, given).orElse(given) : given;
    return new Standoff(text, false, claims, context, unit);
  }

  /** Whether unquoted offsets have so far cut more words in this unit than as they were read. */
  static boolean hasRuledOut(OffsetUnit unit, Context context) {
    return context.rivalLeads().getOrDefault(advice(unit), 0L) < 0;
  }

  /** The text, as the offsets count it. */
  String text() {
    return spelling.text();
  }

  /** The document with that text and all claims. */
  Document annotate(Document document) {
    return BadRecord.annotated(respelled(document), claims.stream().map(this::place).toList());
  }

  Document respelled(Document document) {
    return text().equals(document.text()) ? document : document.withText(text());
  }

  /** One range from the first fragment to the last. A claim that quotes other text is refused. */
  Annotation place(Claim claim) {
    List<Annotation> placed =
        new ArrayList<>(spelling.place(claim).orElseThrow(() -> outside(claim)));
    if (!context.options().trustOffsets() && !spelling.fits(claim)) {
      throw claim.misquoted(spelling.excerpt(placed), betterUnit);
    }
    placed.sort(Annotation.OUTER_FIRST);
    Annotation whole = placed.get(0);
    boolean hasGap = false;
    for (Annotation fragment : placed) {
      // brat itself cuts a mention at each line break, which leaves nothing out.
      hasGap |=
          fragment.start() > whole.end()
              && !text().substring(whole.end(), fragment.start()).chars().allMatch(Spaces::isSpace);
      whole = whole.at(whole.start(), Math.max(whole.end(), fragment.end()));
    }
    if (hasGap) {
      context.warn(
          "discontinuous mentions, each read from its first fragment to its last", claim.origin());
    }
    return whole;
  }

  private Spelling bestFit(Spelling given, OffsetUnit unit, boolean followsMark) {
    long own = misfits(given);
    if (own == 0) {
      return given;
    }
    Stream<Spelling> marked =
        followsMark ? Stream.of(Spelling.afterMark(given.text(), unit)) : Stream.empty();
    // One chance match among wrong offsets proves nothing.
    return Stream.concat(marked, Spelling.earlier(given.text(), unit))
        .min(Comparator.comparingLong(this::misfits))
        .filter(best -> misfits(best) < own && 2 * misfits(best) < claims.size())
        .orElse(given);
  }

  private long misfits(Spelling candidate) {
    return claims.stream().filter(claim -> !candidate.fits(claim)).count();
  }

  /**
   * Without quotes nothing is proved. But if another way of counting cuts fewer words, here and in
   * the input so far, the offsets are not what they were taken for.
   */
  private void refuseIfShifted(OffsetUnit unit) {
    long own = tidy(spelling);
    Map<String, Long> rivals = new LinkedHashMap<>();
    for (OffsetUnit other : OffsetUnit.values()) {
      rivals.put(advice(other), other == unit ? own : tidy(new Spelling(text(), other)));
    }
    rivals.put(
        "They fit the text with other line ends or accents, so it may have changed since",
        Spelling.earlier(text(), unit).mapToLong(this::tidy).max().orElse(own));
    rivals.forEach(
        (advice, count) -> {
          if (context.rivalLeads().merge(advice, count - own, Long::sum) > 0 && count > own) {
            throw new BadRecord(
                claims.get(0).origin(),
                "its offsets cut words. " + advice + "; --trust-offsets takes them as they are");
          }
        });
  }

  private long tidy(Spelling candidate) {
    return claims.stream().mapToLong(candidate::tidiness).sum();
  }

  private static Optional<OffsetUnit> fittingUnit(
      String text, List<Claim> claims, OffsetUnit likeliest) {
    return Stream.concat(Stream.of(likeliest), Stream.of(OffsetUnit.values()))
        .filter(unit -> claims.stream().allMatch(new Spelling(text, unit)::fits))
        .findFirst();
  }

  private static String advice(OffsetUnit unit) {
    return "They fit with --offsets " + Names.of(unit);
  }

  private BadRecord outside(Claim claim) {
    int end = claim.fragments().stream().mapToInt(Annotation::end).max().orElseThrow();
    String problem =
        end > spelling.length()
            ? "%s ends at %s, but the text ends at %s"
                .formatted(claim.name(), end, spelling.length())
            : "an offset of " + claim.name() + " falls inside a character";
    return new BadRecord(claim.origin(), problem + betterUnit.map(". "::concat).orElse(""));
  }
}
