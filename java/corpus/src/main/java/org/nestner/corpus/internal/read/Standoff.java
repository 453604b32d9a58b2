package org.nestner.corpus.internal.read;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.nestner.corpus.Annotation;
import org.nestner.corpus.OffsetUnit;
import org.nestner.internal.Names;
import org.nestner.internal.text.Spaces;
import org.nestner.io.internal.Printable;

/**
 * Places mentions that are given as offsets. Where they quote their text, that proves how the
 * offsets were counted, so a file whose line ends or accents were since changed still reads right.
 */
final class Standoff {
  private final String text;
  private final List<Claim> claims;
  private final Context context;
  private final OffsetUnit unit;
  private final Spelling spelling;

  /** Worked out once, since every claim of a long text may be wrong. */
  private @Nullable List<OffsetUnit> fittingUnits;

  Standoff(String text, boolean followsMark, List<Claim> claims, Context context) {
    this(text, followsMark, claims, context, context.options().offsets());
  }

  /** For a format that fixes the unit. */
  Standoff(String text, boolean followsMark, List<Claim> claims, Context context, OffsetUnit unit) {
    this.unit = unit;
    this.text = text;
    this.claims = claims;
    this.context = context;
    Spelling given = new Spelling(text, unit);
    boolean isQuoted = claims.stream().allMatch(claim -> claim.quote() != null);
    this.spelling =
        isQuoted && !context.options().trustOffsets() ? bestFit(given, followsMark) : given;
    if (text().length() > text.length()) {
      context.warn(
          "texts read with the carriage returns or separate accents that their offsets count",
          claims.get(0).origin());
    }
    if (!isQuoted && !context.options().trustOffsets()) {
      warnIfShifted();
    }
  }

  /** For a format whose tools count in different units: the one that all quotes fit is taken. */
  static Standoff inProvenUnit(String text, List<Claim> claims, Context context) {
    OffsetUnit given = context.options().offsets();
    OffsetUnit proven =
        Stream.concat(Stream.of(given), Stream.of(OffsetUnit.values()))
            .filter(unit -> claims.stream().allMatch(new Spelling(text, unit)::fits))
            .filter(
                unit -> unit == given || claims.stream().anyMatch(claim -> claim.quote() != null))
            .findFirst()
            .orElse(given);
    return new Standoff(
        text, false, claims, context, context.options().trustOffsets() ? given : proven);
  }

  /** Places every claim, and refuses one that quotes other text. */
  List<Annotation> placeAll() {
    List<Annotation> placed = new ArrayList<>();
    for (Claim claim : claims) {
      placed.add(place(claim));
      Optional<BadRecord> misquote = misquote(claim);
      if (misquote.isPresent()) {
        throw misquote.get();
      }
    }
    return placed;
  }

  /** The text, as the offsets count it. */
  String text() {
    return spelling.text();
  }

  /** Places a claim, as one range from its first fragment to its last. */
  Annotation place(Claim claim) {
    List<Annotation> placed =
        new ArrayList<>(spelling.place(claim).orElseThrow(() -> outside(claim)));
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

  /** What is wrong, if the claim quotes other text than its offsets hold. */
  Optional<BadRecord> misquote(Claim claim) {
    String quote = claim.quote();
    if (quote == null || context.options().trustOffsets() || spelling.fits(claim)) {
      return Optional.empty();
    }
    return spelling
        .place(claim)
        .map(placed -> misquote(claim, quote, spelling.excerpt(placed), betterUnit()));
  }

  static BadRecord misquote(Claim claim, String quote, String found, Optional<String> advice) {
    return new BadRecord(
        claim.origin(),
        "the offsets of "
            + claim.name()
            + " hold "
            + Printable.quote(found)
            + ", but its text is "
            + Printable.quote(quote)
            + ". "
            + advice.orElse("Correct one of them, or give --trust-offsets"));
  }

  private Spelling bestFit(Spelling given, boolean followsMark) {
    Spelling best = given;
    long fewest = misfits(given);
    if (fewest > 0) {
      List<Spelling> candidates = new ArrayList<>(Spelling.earlier(text, unit));
      if (followsMark) {
        candidates.add(0, Spelling.afterMark(text, unit));
      }
      for (Spelling earlier : candidates) {
        long misfits = misfits(earlier);
        // One chance match among wrong offsets proves nothing.
        if (misfits < fewest && 2 * misfits < claims.size()) {
          best = earlier;
          fewest = misfits;
        }
      }
    }
    return best;
  }

  private long misfits(Spelling candidate) {
    return claims.stream().filter(claim -> !candidate.fits(claim)).count();
  }

  /**
   * Without quotes nothing is proved, but offsets that only cut words as they are counted are
   * suspect.
   */
  private void warnIfShifted() {
    if (claims.stream().allMatch(spelling::isTidy)) {
      return;
    }
    Optional<String> advice = betterUnit();
    if (advice.isEmpty()
        && Spelling.earlier(text, unit).stream()
            .anyMatch(earlier -> claims.stream().allMatch(earlier::isTidy))) {
      advice =
          Optional.of(
              "They fit the text with other line ends or accents, so it may have changed since");
    }
    advice.ifPresent(
        hint ->
            context.warn(
                "documents whose offsets seem shifted, read as they are",
                claims.get(0).origin() + ". " + hint));
  }

  /** The advice to count in another unit, if all claims make sense in one. */
  private Optional<String> betterUnit() {
    if (fittingUnits == null) {
      fittingUnits =
          Arrays.stream(OffsetUnit.values())
              .filter(other -> other != unit && explainsAll(new Spelling(text, other)))
              .toList();
    }
    return fittingUnits.stream()
        .findFirst()
        .map(other -> "They fit with --offsets " + Names.of(other));
  }

  private boolean explainsAll(Spelling other) {
    return claims.stream()
        .allMatch(claim -> claim.quote() != null ? other.fits(claim) : other.isTidy(claim));
  }

  private BadRecord outside(Claim claim) {
    Annotation last = Collections.max(claim.fragments(), Comparator.comparingInt(Annotation::end));
    String problem =
        last.end() > spelling.length()
            ? claim.name()
                + " ends at "
                + last.end()
                + ", but the text ends at "
                + spelling.length()
            : "an offset of " + claim.name() + " falls inside a character";
    return new BadRecord(
        claim.origin(), problem + betterUnit().map(advice -> ". " + advice).orElse(""));
  }
}
