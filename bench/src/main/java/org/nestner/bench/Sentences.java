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
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.nestner.SentenceSplitting;
import org.nestner.corpus.CorpusReader;
import org.nestner.corpus.Document;
import org.nestner.corpus.ReadOptions;
import org.nestner.internal.text.StandardSplitter;

/** The text that end-to-end benchmarks read. A model is timed on text of its own kind. */
public enum Sentences {
  BIOMEDICAL("genia/dev.jsonl.xz", "/biomedical.txt"),
  EVERYDAY("english/text/wikinews.jsonl.gz", "/everyday.txt"),
  GERMAN("germeval2014/NER-de-dev.tsv.xz", "/german.txt");

  private final String corpus;
  private final String sample;

  Sentences(String corpus, String sample) {
    this.corpus = corpus;
    this.sample = sample;
  }

  /** For a model of your own, NESTNER_BENCH_TEXT names the text. */
  static Sentences of(String model) {
    return switch (model) {
      case "genia", "biomedical" -> BIOMEDICAL;
      case "germeval" -> GERMAN;
      default -> EVERYDAY;
    };
  }

  /** The corpus, or the built-in sample where there is none. */
  public List<String> all() {
    Path file = file();
    if (file == null) {
      return builtIn();
    }
    try (CorpusReader reader =
        CorpusReader.open(file, ReadOptions.defaults().ignoreAnnotations())) {
      return reader.stream().flatMap(Sentences::inDocument).toList();
    }
  }

  /** Where they come from, for reports. */
  public String source() {
    Path file = file();
    return all().size() + " sentences of " + (file == null ? "the built-in sample" : file);
  }

  /** This many sentences, spread evenly over the source, or repeated if it has too few. */
  List<String> take(int count) {
    List<String> all = all();
    int stride = Math.max(1, all.size() / count);
    return IntStream.range(0, count).mapToObj(i -> all.get(i * stride % all.size())).toList();
  }

  /** The few sentences kept in this module, which are the same on every machine. */
  List<String> builtIn() {
    try (InputStream in = requireNonNull(Sentences.class.getResourceAsStream(sample))) {
      return new String(in.readAllBytes(), UTF_8).lines().toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** What a network reads: each punctuation mark is a token too. */
  public static List<String> tokens(String text) {
    return new StandardSplitter()
        .split(text, SentenceSplitting.NONE).stream()
            .flatMap(sentence -> sentence.words().stream())
            .toList();
  }

  /** In every figure, a word is what lies between spaces. */
  public static int words(List<String> texts) {
    return texts.stream().mapToInt(text -> text.strip().split("\\s+", -1).length).sum();
  }

  private static Stream<String> inDocument(Document document) {
    String text = document.text();
    return document.tokens().isPresent()
        ? Stream.of(text)
        : new StandardSplitter()
            .split(text, SentenceSplitting.AUTO).stream()
                .map(each -> text.substring(each.starts()[0], each.ends()[each.length() - 1]));
  }

  /** The file that is named, or else the corpus, where the tests look for it too. */
  private @Nullable Path file() {
    String named = System.getenv("NESTNER_BENCH_TEXT");
    if (named != null) {
      return Path.of(named);
    }
    String data = System.getenv("NESTNER_DATA");
    Path file =
        (data != null ? Path.of(data) : Rig.root().resolveSibling("shared"))
            .resolve("data")
            .resolve(corpus);
    return Files.exists(file) ? file : null;
  }
}
