package org.nestner.documents.internal.format;

import java.io.BufferedReader;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The lines of a text, each with its own line end. */
final class Lines {
  private final BufferedReader in;
  private final Context context;
  private final Deque<String> unread = new ArrayDeque<>();
  private final char[] buffer = new char[1 << 13];
  private int at;
  private int end;
  private long number;

  Lines(BufferedReader in, Context context) {
    this.in = in;
    this.context = context;
  }

  /** The next line, or null after the last. */
  @Nullable String next() throws IOException {
    number++;
    if (!unread.isEmpty()) {
      return unread.pop();
    }
    StringBuilder line = new StringBuilder();
    for (char last = 0; last != '\n' && fill() && (last != '\r' || buffer[at] == '\n'); ) {
      last = buffer[at++];
      if (line.append(last).length() > Context.LONGEST_RECORD) {
        Context.requireShort(origin(), line.length());
      }
    }
    if (line.isEmpty()) {
      number--;
      return null;
    }
    return line.toString();
  }

  /** Gives back the last lines that were taken. */
  void unread(List<String> lines) {
    for (int i = lines.size() - 1; i >= 0; i--) {
      unread.push(lines.get(i));
      number--;
    }
  }

  /** The place of the last line that was taken. */
  String origin() {
    return context.origin(number);
  }

  private boolean fill() throws IOException {
    if (at == end) {
      at = 0;
      end = Math.max(0, in.read(buffer));
    }
    return at < end;
  }
}
