package org.nestner.train.internal.data;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.nestner.NestnerException;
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
import org.nestner.io.internal.Printable;

/**
 * Cuts gold documents with the splitter that prediction uses, and removes the sentence boundaries
 * inside mentions. It notes each mention that a network cannot learn as it is marked.
 */
final class GoldAligner {
  private static final int PROBLEMS_SHOWN = 5;

  private final Splitter splitter = new TidySplitter(new StandardSplitter(), Lexicon.EMPTY);
  private final List<String> labels;
  private final List<String> problems = new ArrayList<>();
  private int typeset;
  private int sentences;
  private int mentions;
  private int widened;
  private int boundariesRemoved;

  GoldAligner(List<String> labels) {
    this.labels = labels;
  }

  String summary() {
    return "%s sentences, %s mentions (%s widened to whole words, %s left out, %s sentence boundaries removed)"
        .formatted(sentences, mentions, widened, problems.size() - widened, boundariesRemoved);
  }

  void requireExact(String source) {
    if (!problems.isEmpty()) {
      throw new NestnerException(
          "%s: a model finds whole words, so it cannot learn %s of the mentions as marked. Correct them, or add --widen-mentions to widen them to whole words and leave out the rest.%n  %s"
              .formatted(
                  source,
                  problems.size(),
                  problems.stream().limit(PROBLEMS_SHOWN).collect(Collectors.joining("\n  "))));
    }
  }

  List<Example> align(Document document) {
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
    Sentence words = all.build().orElse(new Sentence(List.of(), new int[0], new int[0]));
    NavigableMap<Span, Annotation> spans = spans(document, words);
    int boundaries = cuts.cardinality();
    spans.keySet().forEach(span -> cuts.clear(span.start() + 1, span.end()));
    boundariesRemoved += boundaries - cuts.cardinality();
    List<Example> examples = new ArrayList<>();
    Map<Span, Annotation> unplaced = new TreeMap<>(spans);
    for (int from = 0, to; from < length; from = to) {
      to = cuts.nextSetBit(from + 1);
      for (Window window : BiLstmNetwork.windows(to - from)) {
        int start = from + window.from();
        int end = from + window.to();
        SortedSet<Span> inside = new TreeSet<>();
        for (Span span : spans.subMap(firstAt(start), firstAt(end)).keySet()) {
          if (span.end() <= end) {
            inside.add(new Span(span.start() - start, span.end() - start, span.label()));
            unplaced.remove(span);
          }
        }
        examples.add(new Example(words.words().subList(start, end), inside));
      }
    }
    unplaced.values().forEach(each -> note(document, each, "is longer than a network can read"));
    sentences += examples.size();
    mentions += spans.size() - unplaced.size();
    return examples;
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

  private NavigableMap<Span, Annotation> spans(Document document, Sentence words) {
    NavigableMap<Span, Annotation> spans = new TreeMap<>();
    for (Annotation annotation : new LinkedHashSet<>(document.annotations())) {
      int start = countUpTo(words.ends(), annotation.start());
      int end = countUpTo(words.starts(), annotation.end() - 1);
      if (start >= end) {
        note(document, annotation, "holds no word");
        continue;
      }
      spans.put(new Span(start, end, labels.indexOf(annotation.label())), annotation);
      boolean cutsFirst = words.starts()[start] < annotation.start();
      if (cutsFirst || words.ends()[end - 1] > annotation.end()) {
        String word = words.words().get(cutsFirst ? start : end - 1);
        note(document, annotation, "cuts the word " + Printable.quote(word));
        widened++;
      }
    }
    return spans;
  }

  private void note(Document document, Annotation annotation, String problem) {
    problems.add(
        document.origin() + ": " + Printable.quote(document.text(annotation)) + " " + problem);
  }

  private static Span firstAt(int word) {
    return new Span(word, Integer.MAX_VALUE, 0);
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
}
