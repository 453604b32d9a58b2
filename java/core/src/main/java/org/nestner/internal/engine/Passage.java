package org.nestner.internal.engine;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.nestner.Mention;
import org.nestner.internal.nesting.Span;
import org.nestner.internal.network.Network;
import org.nestner.internal.network.ScoredSpan;
import org.nestner.internal.network.Window;
import org.nestner.internal.text.Input;
import org.nestner.internal.text.Sentence;
import org.nestner.internal.text.Splitter;

/** Some whole sentences of one input, on their way from text to one model's mentions. */
final class Passage {
  /** Widening to the caller's words can make two spans equal, and then the better one counts. */
  private static final Comparator<ScoredSpan> ORDER =
      (a, b) -> {
        int bySpan = a.span().compareTo(b.span());
        return bySpan != 0 ? bySpan : Float.compare(b.score(), a.score());
      };

  private final Input input;
  private final int from;
  private final int to;
  private List<Segment> segments = List.of();
  private List<Mention> mentions = List.of();

  Passage(Input input, int from, int to) {
    this.input = input;
    this.from = from;
    this.to = to;
  }

  boolean isFirst() {
    return from == 0;
  }

  List<Segment> split(Splitter splitter, Network network, boolean joinsSentences) {
    segments = new ArrayList<>();
    List<Sentence> sentences = input.sentences(splitter, from, to);
    for (Sentence sentence : joinsSentences ? Sentence.joined(sentences) : sentences) {
      List<String> words = sentence.words();
      for (Window window :
          input.isTidied() ? network.windowsOfProse(words) : network.windows(words)) {
        segments.add(new Segment(sentence, window));
      }
    }
    return segments;
  }

  /** Turns the spans of its segments into mentions, and lets the words go. */
  void collect(String source, List<String> labels, int alternatives) {
    List<ScoredSpan> spans = new ArrayList<>();
    segments.forEach(segment -> segment.place(input, spans));
    segments = List.of();
    spans.sort(ORDER);
    mentions = new ArrayList<>(spans.size());
    for (int i = 0; i < spans.size(); i++) {
      ScoredSpan found = spans.get(i);
      Span span = found.span();
      if (i == 0 || !span.equals(spans.get(i - 1).span())) {
        mentions.add(
            new Mention(
                span.start(),
                span.end(),
                labels.get(span.label()),
                input.excerpt(span.start(), span.end()),
                found.score(),
                found.pass(),
                source,
                Optional.empty(),
                0,
                alternatives == 0 ? List.of() : runnersUp(found, labels, alternatives),
                Optional.empty()));
      }
    }
  }

  List<Mention> mentions() {
    return mentions;
  }

  private static List<Mention.Alternative> runnersUp(
      ScoredSpan found, List<String> labels, int count) {
    List<Float> probabilities = found.labelProbabilities();
    return IntStream.range(0, probabilities.size())
        .filter(label -> label != found.span().label())
        .mapToObj(label -> new Mention.Alternative(labels.get(label), probabilities.get(label)))
        .sorted(Comparator.comparingDouble(each -> -each.probability()))
        .limit(count)
        .toList();
  }
}
