package org.nestner.corpus.internal.read;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.nestner.corpus.Annotation;
import org.nestner.corpus.Document;
import org.nestner.corpus.internal.Input;
import org.nestner.corpus.internal.InputException;
import org.nestner.internal.FileErrors;
import org.nestner.io.internal.Printable;

/** Reads the mentions of a brat text from its {@code .ann} file. */
final class BratAnnotations {
  private static final String RANGE = Claim.OFFSET + " +" + Claim.OFFSET;
  private static final Pattern MENTION =
      Pattern.compile(
          "(T\\S*)\\s+(\\S+)\\s+(" + RANGE + "(?: ?; ?" + RANGE + ")*+)(?:\\s(.*))?",
          Pattern.DOTALL);

  /** Relations, events, attributes, normalisations, equivalences and notes. */
  private static final Pattern NO_MENTION = Pattern.compile("([REAMN]\\d\\S*|\\*)\\s|#");

  private BratAnnotations() {}

  /** Null for a text that nobody has annotated. */
  static @Nullable Document addTo(
      Document text, boolean followsMark, @Nullable Input file, Context context) {
    if (!context.readsMentions()) {
      return text;
    }
    if (file == null) {
      context.warn("brat texts without an .ann file, left out", text.origin());
      return null;
    }
    List<Claim> claims = claims(file, context);
    Standoff standoff = new Standoff(text.text(), followsMark, claims, context, context.offsets());
    List<Annotation> annotations = new ArrayList<>();
    for (Claim claim : claims) {
      try {
        annotations.add(standoff.place(claim));
      } catch (BadRecord bad) {
        context.skip(bad);
      }
    }
    return BadRecord.annotated(standoff.respelled(text), annotations);
  }

  private static List<Claim> claims(Input file, Context context) {
    List<Claim> claims = new ArrayList<>();
    try (InputStream stream = file.opener().open()) {
      LineReader lines = new LineReader(file.name(), stream, context.options().encoding(), null);
      for (Line line = lines.next(); line != null; line = lines.next()) {
        try {
          if (!line.isBlank() && !NO_MENTION.matcher(line.text().stripLeading()).lookingAt()) {
            claims.add(claim(line));
          }
        } catch (BadRecord bad) {
          context.skip(bad);
        }
      }
    } catch (IOException e) {
      throw new InputException(file.name(), FileErrors.reason(e));
    }
    return claims;
  }

  private static Claim claim(Line line) {
    line.requireDecoded();
    Matcher mention = MENTION.matcher(line.text().stripLeading());
    if (!mention.matches()) {
      throw line.bad(
          Printable.quote(line.text()) + " is not a brat annotation, such as \"T1 PER 0 3 Ada\"");
    }
    List<Annotation> fragments = new ArrayList<>();
    for (String range : mention.group(3).split(";", -1)) {
      String[] offsets = range.strip().split(" +", -1);
      int start = Claim.offset(offsets[0]);
      int end = Claim.offset(offsets[1]);
      if (end <= start) {
        throw line.bad("the range " + range.strip() + " does not end after its start");
      }
      fragments.add(new Annotation(start, end, mention.group(2)));
    }
    return new Claim(
        line.origin(), Printable.shortened(mention.group(1), 20), fragments, mention.group(4));
  }
}
