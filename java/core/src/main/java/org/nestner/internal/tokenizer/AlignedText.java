package org.nestner.internal.tokenizer;

import java.util.Arrays;
import java.util.function.IntConsumer;

/** Rewritten text in which each UTF-16 unit knows the original character that it came from. */
final class AlignedText {
  private static final int REPLACEMENT_CHARACTER = 0xFFFD;

  private final String text;
  // Slices share their parent's arrays.
  private final int[] starts;
  private final int[] ends;
  private final int offset;

  private AlignedText(String text, int[] starts, int[] ends, int offset) {
    this.text = text;
    this.starts = starts;
    this.ends = ends;
    this.offset = offset;
  }

  /** The original itself, with any half of a surrogate pair replaced. */
  static AlignedText of(String original) {
    Builder builder = new Builder(original.length());
    for (int at = 0, next; at < original.length(); at = next) {
      int codePoint = original.codePointAt(at);
      next = at + Character.charCount(codePoint);
      boolean isHalf = Character.getType(codePoint) == Character.SURROGATE;
      builder.add(isHalf ? REPLACEMENT_CHARACTER : codePoint, at, next);
    }
    return builder.build();
  }

  String text() {
    return text;
  }

  int length() {
    return text.length();
  }

  boolean isEmpty() {
    return text.isEmpty();
  }

  int originalStart(int index) {
    return starts[offset + index];
  }

  int originalEnd(int index) {
    return ends[offset + index];
  }

  AlignedText slice(int from, int to) {
    return new AlignedText(text.substring(from, to), starts, ends, offset + from);
  }

  /** Puts a prefix, which counts as part of the first character, before a text that has one. */
  AlignedText prepend(String prefix) {
    if (isEmpty()) {
      return this;
    }
    Builder builder = new Builder(prefix.length() + length());
    builder.add(prefix, this, 0);
    builder.copy(this, 0, length());
    return builder.build();
  }

  /** Gives the code points, perhaps none, that take the place of one. */
  interface Mapping {
    void map(int codePoint, IntConsumer output);
  }

  AlignedText map(Mapping mapping) {
    Builder builder = new Builder(length());
    for (int at = 0; at < length(); at += Character.charCount(text.codePointAt(at))) {
      int start = originalStart(at);
      int end = originalEnd(at);
      mapping.map(text.codePointAt(at), codePoint -> builder.add(codePoint, start, end));
    }
    return builder.build();
  }

  /** Collects rewritten text. */
  static final class Builder {
    private final StringBuilder text;
    private int[] starts;
    private int[] ends;

    Builder(int capacity) {
      text = new StringBuilder(capacity);
      starts = new int[capacity];
      ends = new int[capacity];
    }

    /** Adds text that stands for the character at an index of the source. */
    void add(String replacement, AlignedText source, int index) {
      text.append(replacement);
      align(replacement.length(), source.originalStart(index), source.originalEnd(index));
    }

    void copy(AlignedText source, int from, int to) {
      for (int at = from; at < to; at++) {
        text.append(source.text.charAt(at));
        align(1, source.originalStart(at), source.originalEnd(at));
      }
    }

    /** Pairs new and old characters off in order; any extra new ones go to the last old one. */
    void replace(AlignedText source, int from, int to, String replacement) {
      int old = from;
      for (int codePoint : replacement.codePoints().toArray()) {
        add(codePoint, source.originalStart(old), source.originalEnd(old));
        int next = source.text.offsetByCodePoints(old, 1);
        old = next < to ? next : old;
      }
    }

    AlignedText build() {
      return new AlignedText(text.toString(), starts, ends, 0);
    }

    private void add(int codePoint, int start, int end) {
      text.appendCodePoint(codePoint);
      align(Character.charCount(codePoint), start, end);
    }

    private void align(int added, int start, int end) {
      int length = text.length();
      if (length > starts.length) {
        starts = Arrays.copyOf(starts, length + length / 2);
        ends = Arrays.copyOf(ends, starts.length);
      }
      Arrays.fill(starts, length - added, length, start);
      Arrays.fill(ends, length - added, length, end);
    }
  }
}
