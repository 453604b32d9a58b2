package org.nestner.internal.text;

import java.util.Arrays;
import org.nestner.internal.Interrupts;

/** A text with some ranges replaced, which can tell where each of its parts came from. */
public final class EditedText {
  private final String text;

  /** For each edit, where its replacement starts and ends, and then what it replaced. */
  private final int[] edits;

  private final int count;

  private EditedText(String text, int[] edits, int count) {
    this.text = text;
    this.edits = edits;
    this.count = count;
  }

  public String text() {
    return text;
  }

  /** The same words, at the offsets of the original text. */
  Sentence restore(Sentence sentence) {
    return count == 0 ? sentence : sentence.moved(this::originalStart, this::originalEnd);
  }

  public int originalStart(int start) {
    int edit = lastStartingBy(start);
    if (edit < 0) {
      return start;
    }
    return start < edits[edit + 1] ? edits[edit + 2] : edits[edit + 3] + start - edits[edit + 1];
  }

  public int originalEnd(int end) {
    int edit = lastStartingBy(end - 1);
    return edit < 0 ? end : edits[edit + 3] + Math.max(0, end - edits[edit + 1]);
  }

  /** The place in {@link #edits} of the last replacement that starts at or before an offset. */
  private int lastStartingBy(int offset) {
    int low = 0;
    int high = count;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (edits[4 * middle] <= offset) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return 4 * (low - 1);
  }

  /** Takes edits from left to right. A text without any is not copied. */
  public static final class Editor {
    private final String original;
    private final StringBuilder edited = new StringBuilder();
    private int[] edits = {};
    private int count;
    private int copied;

    public Editor(String original) {
      this.original = original;
    }

    public void replace(int from, int to, String replacement) {
      Interrupts.check();
      edited.append(original, copied, from).append(replacement);
      copied = to;
      if (to - from == 1 && replacement.length() == 1) {
        return;
      }
      if (4 * count == edits.length) {
        edits = Arrays.copyOf(edits, Math.max(16, 2 * edits.length));
      }
      int edit = 4 * count++;
      edits[edit] = edited.length() - replacement.length();
      edits[edit + 1] = edited.length();
      edits[edit + 2] = from;
      edits[edit + 3] = to;
    }

    public EditedText finish() {
      String text =
          edited.isEmpty() && copied == 0
              ? original
              : edited.append(original, copied, original.length()).toString();
      return new EditedText(text, edits, count);
    }
  }
}
