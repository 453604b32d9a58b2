package org.nestner.corpus.internal;

import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.function.UnaryOperator;
import org.nestner.internal.text.CodePoints;

/** What a document says: raw text, or one sentence that is already split. */
public sealed interface Content {
  /** The text, or the tokens joined by spaces. */
  String joined();

  /** The part between two offsets, as {@link #joined} spells it. */
  String excerpt(int start, int end);

  /** Turns offsets into those that files use: code points, or tokens. */
  IntUnaryOperator fileOffsets();

  /** Turns annotations into those of {@link #joined}. */
  UnaryOperator<StoredAnnotation> intoJoined();

  /** Raw text. Offsets count UTF-16 units. */
  record Text(String text) implements Content {
    @Override
    public String joined() {
      return text;
    }

    @Override
    public String excerpt(int start, int end) {
      return text.substring(start, end);
    }

    @Override
    public IntUnaryOperator fileOffsets() {
      return new CodePoints(text)::fromUtf16;
    }

    @Override
    public UnaryOperator<StoredAnnotation> intoJoined() {
      return UnaryOperator.identity();
    }
  }

  /** One sentence. Offsets count tokens. */
  record Tokens(List<String> tokens) implements Content {
    @Override
    public String joined() {
      return excerpt(0, tokens.size());
    }

    @Override
    public String excerpt(int start, int end) {
      return String.join(" ", tokens.subList(start, end));
    }

    @Override
    public IntUnaryOperator fileOffsets() {
      return IntUnaryOperator.identity();
    }

    @Override
    public UnaryOperator<StoredAnnotation> intoJoined() {
      int[] starts = starts();
      return annotation -> annotation.at(starts[annotation.start()], starts[annotation.end()] - 1);
    }

    /** Where each token starts in {@link #joined}, and where one more would. */
    public int[] starts() {
      int[] starts = new int[tokens.size() + 1];
      for (int i = 0; i < tokens.size(); i++) {
        starts[i + 1] = starts[i] + tokens.get(i).length() + 1;
      }
      return starts;
    }
  }
}
