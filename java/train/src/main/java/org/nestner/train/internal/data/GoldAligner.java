package org.nestner.train.internal.data;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.NavigableSet;
import java.util.SortedSet;
import java.util.TreeSet;
import org.nestner.SentenceSplitting;
import org.nestner.corpus.Annotation;
import org.nestner.corpus.Document;
import org.nestner.internal.nesting.Span;
import org.nestner.internal.network.Window;
import org.nestner.internal.network.bilstm.BiLstmNetwork;
import org.nestner.internal.text.Lexicon;
import org.nestner.internal.text.Sentence;
import org.nestner.internal.text.Splitter;
import org.nestner.internal.text.StandardSplitter;
import org.nestner.internal.text.TidySplitter;
import org.nestner.internal.text.Typography;

/**
 * Cuts gold documents with the splitter that prediction uses. Mentions are widened to whole words,
 * and sentence boundaries inside them are removed.
 */
final class GoldAligner {
  private final Splitter splitter = new TidySplitter(new StandardSplitter(), Lexicon.EMPTY);
  private final List<String> labels;
  private final List<Example> examples = new ArrayList<>();
  private int typeset;
  private int mentions;
  private int widened;
  private int boundariesRemoved;
  private int withoutWords;
  private int unknownLabels;

  GoldAligner(List<String> labels) {
    this.labels = labels;
  }

  List<Example> examples() {
    return examples;
  }

  String summary() {
    return String.format(
            Locale.ROOT,
            "%d sentences, %d mentions (%d widened to whole words, %d sentence boundaries removed)",
            examples.size(),
            mentions,
            widened,
            boundariesRemoved)
        + leftOut(withoutWords, "that hold no word")
        + leftOut(unknownLabels, "whose label is not in the training set");
  }

  void add(Document document) {
    Sentence.Builder all = new Sentence.Builder();
    BitSet cuts = new BitSet();
    int length = 0;
    for (Sentence sentence : sentences(document)) {
      for (int i = 0; i < sentence.length(); i++) {
        all.add(sentence.words().get(i), sentence.starts()[i], sentence.ends()[i]);
      }
      length += sentence.length();
      cuts.set(length);
    }
    Sentence words = all.build().orElse(null);
    if (words == null) {
      withoutWords += document.annotations().size();
      return;
    }
    NavigableSet<Span> spans = spans(document.annotations(), words);
    int boundaries = cuts.cardinality();
    spans.forEach(span -> cuts.clear(span.start() + 1, span.end()));
    boundariesRemoved += boundaries - cuts.cardinality();
    mentions += spans.size();
    for (int from = 0, to; from < length; from = to) {
      to = cuts.nextSetBit(from + 1);
      for (Window window : BiLstmNetwork.windows(to - from)) {
        examples.add(example(words, spans, from + window.from(), from + window.to()));
      }
    }
  }

  private List<Sentence> sentences(Document document) {
    return document
        .tokens()
        .map(tokens -> splitter.split(eitherSpelling(tokens)).stream().toList())
        .orElseGet(() -> splitter.split(document.text(), SentenceSplitting.AUTO));
  }

  /** A model meets words as they are given and, in a text, folded. So it learns both in turn. */
  private List<String> eitherSpelling(List<String> tokens) {
    List<String> plain = tokens.stream().map(Typography::plain).toList();
    return plain.equals(tokens) || typeset++ % 2 == 0 ? tokens : plain;
  }

  private NavigableSet<Span> spans(List<Annotation> annotations, Sentence words) {
    TreeSet<Span> spans = new TreeSet<>();
    for (Annotation annotation : new LinkedHashSet<>(annotations)) {
      int start = countUpTo(words.ends(), annotation.start());
      int end = countUpTo(words.starts(), annotation.end() - 1);
      int label = labels.indexOf(annotation.label());
      if (label < 0) {
        unknownLabels++;
      } else if (start >= end) {
        withoutWords++;
      } else {
        spans.add(new Span(start, end, label));
        if (words.starts()[start] < annotation.start()
            || words.ends()[end - 1] > annotation.end()) {
          widened++;
        }
      }
    }
    return spans;
  }

  private static Example example(Sentence words, NavigableSet<Span> spans, int from, int to) {
    SortedSet<Span> inside = new TreeSet<>();
    Span first = new Span(from, Integer.MAX_VALUE, 0);
    for (Span span : spans.subSet(first, new Span(to, Integer.MAX_VALUE, 0))) {
      if (span.end() <= to) {
        inside.add(new Span(span.start() - from, span.end() - from, span.label()));
      }
    }
    return new Example(words.words().subList(from, to), inside);
  }

  /** How many of some sorted values, which may repeat, are at most the limit. */
  private static int countUpTo(int[] sorted, int limit) {
    int low = 0;
    int high = sorted.length;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (sorted[middle] <= limit) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  private static String leftOut(int count, String reason) {
    return count == 0 ? "" : "; left out " + count + " " + reason;
  }
}
