package org.nestner.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.nestner.SentenceSplitting;
import org.nestner.corpus.CorpusReader;
import org.nestner.corpus.Document;
import org.nestner.corpus.ReadOptions;
import org.nestner.internal.text.StandardSplitter;

/** The text that end-to-end benchmarks read. */
public final class Sentences {
  private Sentences() {}

  public static List<String> all() {
    return Corpus.ALL;
  }

  /** Where they come from, for reports. */
  public static String source() {
    return Corpus.ALL.size()
        + " sentences of "
        + (Corpus.FILE == null ? "the built-in sample, not of GENIA" : Corpus.FILE);
  }

  /** This many sentences, spread evenly over the source, or repeated if it has too few. */
  static List<String> take(int count) {
    int stride = Math.max(1, Corpus.ALL.size() / count);
    return IntStream.range(0, count)
        .mapToObj(i -> Corpus.ALL.get(i * stride % Corpus.ALL.size()))
        .toList();
  }

  /** The few sentences kept in this module, which are the same on every machine. */
  static List<String> builtIn() {
    try (InputStream in = requireNonNull(Sentences.class.getResourceAsStream("/sentences.txt"))) {
      return new String(in.readAllBytes(), UTF_8).lines().toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static List<String> split(String text) {
    return new StandardSplitter()
        .split(text, SentenceSplitting.NONE).stream()
            .flatMap(sentence -> sentence.words().stream())
            .toList();
  }

  public static int words(List<String> texts) {
    return texts.stream().mapToInt(text -> split(text).size()).sum();
  }

  /** The file that is named, or else GENIA's dev set, where the tests look for it too. */
  private static @Nullable Path findCorpus() {
    String named = System.getenv("NESTNER_BENCH_TEXT");
    if (named != null) {
      return Path.of(named);
    }
    String data = System.getenv("NESTNER_DATA");
    Path genia =
        (data != null ? Path.of(data) : Rig.root().resolveSibling("shared"))
            .resolve("data/genia/dev.jsonl.xz");
    return Files.exists(genia) ? genia : null;
  }

  private static List<String> read(Path corpus) {
    try (CorpusReader reader =
        CorpusReader.open(corpus, ReadOptions.defaults().ignoreAnnotations())) {
      return reader.stream().map(Document::text).toList();
    }
  }

  /** Read on first use, since JMH's forks need only the built-in sample. */
  private static final class Corpus {
    static final @Nullable Path FILE = findCorpus();
    static final List<String> ALL = FILE == null ? builtIn() : read(FILE);
  }
}
