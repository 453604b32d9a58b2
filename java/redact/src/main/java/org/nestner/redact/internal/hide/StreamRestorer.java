package org.nestner.redact.internal.hide;

import java.util.Map;
import java.util.function.UnaryOperator;
import org.nestner.redact.Restorer;

/** Replaces pseudonyms from left to right, the longest first. */
final class StreamRestorer implements Restorer {
  private final Originals originals;
  private final UnaryOperator<String> escape;
  private final StringBuilder pending = new StringBuilder();

  StreamRestorer(Originals originals, UnaryOperator<String> escape) {
    this.originals = originals;
    this.escape = escape;
  }

  @Override
  public String next(String chunk) {
    pending.append(chunk);
    return drain(false);
  }

  @Override
  public String finish() {
    return drain(true);
  }

  private String drain(boolean ended) {
    StringBuilder restored = new StringBuilder(pending.length());
    int at = 0;
    while (at < pending.length()) {
      Originals.Match match = originals.at(pending, at);
      Map.Entry<String, String> entry = match.entry();
      if (match.open() && !ended) {
        break;
      } else if (entry == null) {
        restored.append(pending.charAt(at++));
      } else {
        restored.append(escape.apply(entry.getValue()));
        at += entry.getKey().length();
      }
    }
    pending.delete(0, at);
    return restored.toString();
  }
}
