package org.nestner.redact.internal.hide;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.nestner.redact.Redaction;
import org.nestner.redact.Replacement;
import org.nestner.redact.Span;
import org.nestner.redact.internal.text.Placeholders;

/** A text with its replacements, which can be corrected until it would be restored exactly. */
final class Draft {
  private final String original;
  private final List<Replacement> changes;
  private final String text;

  /** Where each change starts in the text. */
  private final int[] starts;

  Draft(String original, List<Replacement> changes) {
    this.original = original;
    this.changes = changes;
    starts = new int[changes.size()];
    StringBuilder redacted = new StringBuilder(original.length());
    int at = 0;
    for (int i = 0; i < starts.length; i++) {
      Replacement change = changes.get(i);
      starts[i] = redacted.append(original, at, change.span().start()).length();
      redacted.append(change.text());
      at = change.span().end();
    }
    text = redacted.append(original, at, original.length()).toString();
  }

  Redaction with(List<Span> doubtful) {
    return new Redaction(text, changes, doubtful);
  }

  /**
   * Reads the text as a restorer would, and gives a pseudonym of its own to whatever it would get
   * wrong. Someone who types PERSON_1 must get PERSON_1 back, and not another's name.
   */
  Draft unambiguous(Originals originals, UnaryOperator<String> escape) {
    List<Replacement> corrected = new ArrayList<>();
    int next = 0;
    // From the text's offsets to the original's, between two changes.
    int shift = 0;
    for (int at = 0, end; at < text.length(); at = end) {
      Map.Entry<String, String> seen = originals.at(text, at).entry();
      boolean atChange = next < starts.length && starts[next] == at;
      end = at + (seen == null ? 1 : seen.getKey().length());
      if (seen == null && !atChange) {
        continue;
      }
      boolean right = atChange && seen != null && end == endOf(next);
      int from = at + shift;
      for (; next < starts.length && starts[next] < end; next++) {
        end = Math.max(end, endOf(next));
        while (end < text.length() && Originals.continuesWord(text.charAt(end))) {
          end++;
        }
        shift = changes.get(next).span().end() - endOf(next);
      }
      Span literal = new Span(from, end + shift, Placeholders.LITERAL, 1);
      corrected.add(
          right
              ? changes.get(next - 1)
              : new Replacement(literal, escape.apply(literal.in(original))));
    }
    return corrected.equals(changes)
        ? this
        : new Draft(original, corrected).unambiguous(originals, escape);
  }

  private int endOf(int change) {
    return starts[change] + changes.get(change).text().length();
  }
}
