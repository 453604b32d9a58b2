package org.nestner.documents.internal.format;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A text as a person reads it, such as a cell, with the place of each character in the source. */
public final class Value implements Part {
  /** Such as {@code firstName}, {@code http.status} and {@code IBAN}, but no long number. */
  private static final Pattern IDENTIFIER =
      Pattern.compile(
          "(?!.*\\d{4})[a-z_$@][\\w.-]*+|[A-Z]{1,4}|[A-Z]++_[A-Z_]++"
              + "|(?:Amt|Avg|Dept|Desc|Id|Msg|No|Nr|Pct|Qty|Ref|Tel|Url)\\.?");

  private final String name;
  private final String text;
  private final IntUnaryOperator startOf;
  private final IntUnaryOperator endOf;
  private final UnaryOperator<String> escape;
  private @Nullable Frame frame;
  private boolean isIdentifier;

  /** The value's whole range, and what becomes of that after an edit, such as quoting. */
  private record Frame(int start, int end, UnaryOperator<String> finish) {}

  private Value(
      String name,
      String text,
      IntUnaryOperator startOf,
      IntUnaryOperator endOf,
      UnaryOperator<String> escape) {
    this.name = name;
    this.text = text;
    this.startOf = startOf;
    this.endOf = endOf;
    this.escape = escape;
  }

  /** A value that stands in the source as it is, from {@code start} on. */
  static Value verbatim(String name, String text, int start, UnaryOperator<String> escape) {
    return new Value(name, text, at -> start + at, at -> start + at + 1, escape);
  }

  Value framed(int start, int end, UnaryOperator<String> finish) {
    frame = new Frame(start, end, finish);
    return this;
  }

  /** Says that it is a key or names a column. */
  Value asKey() {
    isIdentifier = IDENTIFIER.matcher(text).matches();
    return this;
  }

  /** Its column, key or header, which may be empty. */
  public String name() {
    return name;
  }

  public String text() {
    return text;
  }

  /** Whether it is a name that a programmer chose, which a model should not be asked about. */
  public boolean isIdentifier() {
    return isIdentifier;
  }

  /** The end of the piece of text, from {@code start} on, that no markup interrupts. */
  public int endOfPiece(int start) {
    int end = start + 1;
    while (end < text.length() && startOf.applyAsInt(end) <= endOf.applyAsInt(end - 1)) {
      end++;
    }
    return end;
  }

  @Override
  public Stream<Value> values() {
    return Stream.of(this);
  }

  @Override
  public List<Edit> inSource(String source, Function<Value, List<Edit>> edits) {
    List<Edit> placed = new ArrayList<>();
    for (Edit edit : edits.apply(this)) {
      place(edit, placed);
    }
    Frame whole = frame;
    if (whole == null || placed.isEmpty()) {
      return placed;
    }
    placed.replaceAll(
        edit -> new Edit(edit.start() - whole.start, edit.end() - whole.start, edit.text()));
    String edited = Edit.apply(source.substring(whole.start, whole.end), placed);
    return List.of(new Edit(whole.start, whole.end, whole.finish.apply(edited)));
  }

  /** Where markup lies inside an edit, it stays, and the first piece takes the new text. */
  private void place(Edit edit, List<Edit> placed) {
    String replacement = escape.apply(edit.text());
    int copied = placed.isEmpty() ? 0 : placed.get(placed.size() - 1).end();
    for (int at = edit.start(); at < edit.end(); at++) {
      // One escape may stand for several characters.
      int start = Math.max(copied, startOf.applyAsInt(at));
      while (at + 1 < edit.end() && startOf.applyAsInt(at + 1) <= endOf.applyAsInt(at)) {
        at++;
      }
      int end = endOf.applyAsInt(at);
      if (end > start) {
        placed.add(new Edit(start, end, replacement));
        replacement = "";
      }
    }
  }

  /** Collects a value that has escapes or markup in it. */
  static final class Builder {
    private final StringBuilder text = new StringBuilder();
    private final IntStream.Builder starts = IntStream.builder();
    private final IntStream.Builder ends = IntStream.builder();

    /** Adds a range of the source that reads as it is written. */
    void copy(CharSequence source, int start, int end) {
      text.append(source, start, end);
      for (int at = start; at < end; at++) {
        starts.add(at);
        ends.add(at + 1);
      }
    }

    /** Adds how a range of the source reads. The range may be empty. */
    void add(String reading, int start, int end) {
      text.append(reading);
      for (int i = 0; i < reading.length(); i++) {
        starts.add(start);
        ends.add(end);
      }
    }

    /** Whether it is empty so far, or ends with a match of one character. */
    boolean endsWith(IntPredicate last) {
      return text.isEmpty() || last.test(text.charAt(text.length() - 1));
    }

    Value build(String name, UnaryOperator<String> escape) {
      int[] from = starts.build().toArray();
      int[] to = ends.build().toArray();
      return new Value(name, text.toString(), at -> from[at], at -> to[at], escape);
    }
  }

  /** The range of a source in which each match of a pattern is an escape. */
  static Builder unescaped(
      CharSequence source, int start, int end, Pattern escapes, UnaryOperator<String> reading) {
    Builder value = new Builder();
    int copied = start;
    for (Matcher escape = escapes.matcher(source).region(start, end); escape.find(); ) {
      value.copy(source, copied, escape.start());
      value.add(reading.apply(escape.group()), escape.start(), escape.end());
      copied = escape.end();
    }
    value.copy(source, copied, end);
    return value;
  }
}
