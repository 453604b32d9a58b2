package org.nestner.corpus.internal.write;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.nestner.SentenceSplitting;
import org.nestner.corpus.Annotation;
import org.nestner.corpus.Document;
import org.nestner.corpus.internal.Warnings;
import org.nestner.internal.text.Sentence;
import org.nestner.internal.text.StandardSplitter;

/** Cuts a text into sentences of tokens such that every mention is whole tokens of one sentence. */
final class TokenisedText {
  /**
   * One sentence.
   *
   * @param raw its share of the text, with the white space that follows it
   * @param annotations counted in its tokens
   */
  record Part(String raw, List<String> tokens, List<Annotation> annotations) {}

  private final String text;
  private final BitSet starts = new BitSet();
  private final BitSet ends = new BitSet();
  private final BitSet inWords = new BitSet();
  private final BitSet sentenceStarts = new BitSet();
  private final List<Annotation> annotations = new ArrayList<>();

  private TokenisedText(String text) {
    this.text = text;
    for (Sentence sentence : new StandardSplitter().split(text, SentenceSplitting.AUTO)) {
      sentenceStarts.set(sentence.starts()[0]);
      for (int i = 0; i < sentence.length(); i++) {
        starts.set(sentence.starts()[i]);
        ends.set(sentence.ends()[i]);
        inWords.set(sentence.starts()[i], sentence.ends()[i]);
      }
    }
    if (!starts.isEmpty()) {
      sentenceStarts.clear(starts.nextSetBit(0));
    }
  }

  /** At least one sentence; their raw texts add up to the document's. */
  static List<Part> of(Document document, Warnings warnings) {
    TokenisedText tokenised = new TokenisedText(document.text());
    for (Annotation annotation : document.annotations()) {
      int start = tokenised.inWords.nextSetBit(annotation.start());
      if (start < 0 || start >= annotation.end()) {
        warnings.add(
            "mentions that hold no word, which CoNLL cannot hold, left out", document.origin());
        continue;
      }
      Annotation trimmed =
          annotation.at(start, tokenised.inWords.previousSetBit(annotation.end() - 1) + 1);
      if (trimmed.length() < annotation.length()) {
        warnings.add(
            "mentions with white space at an edge, which CoNLL cannot hold, trimmed",
            document.origin());
      }
      tokenised.add(trimmed);
    }
    return tokenised.parts();
  }

  private void add(Annotation annotation) {
    annotations.add(annotation);
    cutWordAt(annotation.start());
    cutWordAt(annotation.end());
    sentenceStarts.clear(annotation.start() + 1, annotation.end());
  }

  private void cutWordAt(int offset) {
    if (offset > 0 && inWords.get(offset - 1) && inWords.get(offset)) {
      starts.set(offset);
      ends.set(offset);
    }
  }

  private List<Part> parts() {
    annotations.sort(Annotation.OUTER_FIRST);
    List<Part> parts = new ArrayList<>();
    int next = 0;
    int from = 0;
    do {
      int cut = sentenceStarts.nextSetBit(from + 1);
      int to = cut < 0 ? text.length() : cut;
      int first = next;
      while (next < annotations.size() && annotations.get(next).start() < to) {
        next++;
      }
      parts.add(part(from, to, annotations.subList(first, next)));
      from = to;
    } while (from < text.length());
    return parts;
  }

  private Part part(int from, int to, List<Annotation> inside) {
    int[] tokenStarts = starts.get(from, to).stream().map(start -> from + start).toArray();
    int[] tokenEnds = Arrays.stream(tokenStarts).map(start -> ends.nextSetBit(start + 1)).toArray();
    return new Part(
        text.substring(from, to),
        IntStream.range(0, tokenStarts.length)
            .mapToObj(i -> text.substring(tokenStarts[i], tokenEnds[i]))
            .toList(),
        inside.stream()
            .map(
                each ->
                    each.at(
                        Arrays.binarySearch(tokenStarts, each.start()),
                        Arrays.binarySearch(tokenEnds, each.end()) + 1))
            .toList());
  }
}
