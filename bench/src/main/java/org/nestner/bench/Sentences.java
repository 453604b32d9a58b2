package org.nestner.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.nestner.SentenceSplitting;
import org.nestner.corpus.internal.DocumentReader;
import org.nestner.corpus.internal.Input;
import org.nestner.internal.text.Sentence;
import org.nestner.internal.text.StandardSplitter;

/** The text that end-to-end benchmarks read. */
final class Sentences {
  private Sentences() {}

  /** This many sentences, spread evenly over the source, or repeated if it has too few. */
  static List<String> take(int count) {
    List<String> all = load();
    int stride = Math.max(1, all.size() / count);
    return IntStream.range(0, count).mapToObj(i -> all.get(i * stride % all.size())).toList();
  }

  static int words(List<String> texts) {
    return texts.stream()
        .flatMap(text -> new StandardSplitter().split(text, SentenceSplitting.NONE).stream())
        .mapToInt(Sentence::length)
        .sum();
  }

  private static List<String> load() {
    String corpus = System.getenv("NESTNER_BENCH_TEXT");
    if (corpus != null) {
      List<String> texts = new ArrayList<>();
      new DocumentReader(null, false)
          .read(
              Input.of(List.of(Path.of(corpus)), System.in),
              document -> texts.add(document.content().joined()));
      return texts;
    }
    try (InputStream in = requireNonNull(Sentences.class.getResourceAsStream("/sentences.txt"))) {
      return new String(in.readAllBytes(), UTF_8).lines().toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
