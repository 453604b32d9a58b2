package org.nestner.internal.text.flair;

import java.util.List;
import java.util.Optional;
import org.nestner.SentenceSplitting;
import org.nestner.internal.text.Sentence;
import org.nestner.internal.text.Spaces;
import org.nestner.internal.text.Splitter;
import org.nestner.internal.text.StandardSplitter;

/** Splits text as Flair's {@code SegtokSentenceSplitter} and {@code Sentence} do. */
public final class FlairSplitter implements Splitter {
  public static final String NAME = "flair";

  @Override
  public List<Sentence> split(String text, SentenceSplitting mode) {
    Range all = new Range(0, text.length());
    List<Range> ranges =
        switch (mode) {
          case AUTO -> Segmenter.acrossLines(text);
          case LINES -> all.split(text, Spaces::isLineBreak);
          case NONE -> List.of(all);
        };
    return ranges.stream().flatMap(range -> words(CleanText.of(text, range)).stream()).toList();
  }

  @Override
  public Optional<Sentence> split(List<String> words) {
    Sentence.Builder sentence = new Sentence.Builder();
    for (int i = 0; i < words.size(); i++) {
      if (!words.get(i).isEmpty()) {
        // The network reads an invisible word too, but with no width it is never a mention's edge.
        sentence.add(words.get(i), i, StandardSplitter.isVisible(words.get(i)) ? i + 1 : i);
      }
    }
    return sentence.build();
  }

  /** The word rules treat a sentence's last stop specially, so Flair segments once more. */
  private static Optional<Sentence> words(CleanText clean) {
    String text = clean.text();
    Sentence.Builder sentence = new Sentence.Builder();
    for (Range part : Segmenter.withinLines(text)) {
      for (Range word : WordRules.words(text, part)) {
        sentence.add(
            word.in(text), clean.origins()[word.start()], clean.origins()[word.end() - 1] + 1);
      }
    }
    return sentence.build();
  }
}
