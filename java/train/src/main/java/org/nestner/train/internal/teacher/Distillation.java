package org.nestner.train.internal.teacher;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.nestner.Mention;
import org.nestner.NestnerException;
import org.nestner.Recognizer;
import org.nestner.corpus.Document;
import org.nestner.corpus.ReadOptions;
import org.nestner.corpus.Score;
import org.nestner.internal.nesting.Span;
import org.nestner.train.internal.data.Example;
import org.nestner.train.internal.data.TrainingData;

/** Adds a teacher's reading of raw text to the data, and compares the student with it. */
public record Distillation(Teacher teacher, Path unlabelled, ReadOptions options) {
  private static final int TIMED_SENTENCES = 200;
  private static final int TIMED_ROUNDS = 5;

  private interface Finder {
    List<List<Mention>> find(List<List<String>> sentences);
  }

  /** Without gold data, the dev set is held out of the teacher's. */
  public TrainingData addTo(@Nullable TrainingData gold, Consumer<String> log) {
    List<String> known = teacher.labels();
    if (gold != null && !known.containsAll(gold.labels())) {
      throw new NestnerException(
          "The labels clash: the data has %s, which the teacher %s lacks, so its text would teach that there are none. The teacher's labels are %s."
              .formatted(
                  String.join(
                      ", ",
                      gold.labels().stream().filter(label -> !known.contains(label)).toList()),
                  teacher.name(),
                  String.join(", ", known)));
    }
    List<String> wanted = gold == null ? known : gold.labels();
    TrainingData.Part taught =
        new TrainingData.Part(
            unlabelled + ", labelled by " + teacher.name(),
            teacher.label(read(log), log).stream().map(each -> each.withLabels(wanted)).toList(),
            true);
    TrainingData own = gold != null ? gold : TrainingData.of(taught, null, log);
    List<Example> added =
        gold != null ? TrainingData.align(taught, gold.labels(), log) : own.train();
    Overlap dev = new Overlap(own.dev());
    List<Example> apart = added.stream().filter(example -> !dev.includes(example)).toList();
    log.accept(
        "Left out %s of the teacher's sentences, which overlap the dev set."
            .formatted(added.size() - apart.size()));
    if (apart.isEmpty()) {
      throw new NestnerException(unlabelled + ": all of it overlaps the dev set.");
    }
    List<Example> train = gold == null ? List.of() : gold.train();
    Set<List<String>> marked = train.stream().map(Example::words).collect(Collectors.toSet());
    return new TrainingData(
        own.labels(),
        Stream.concat(
                train.stream(), apart.stream().filter(example -> !marked.contains(example.words())))
            .toList(),
        own.dev());
  }

  public List<String> compare(Path student, TrainingData data, boolean hasGold) {
    try (Recognizer own = Recognizer.builder(student).build()) {
      List<List<String>> sentences =
          data.dev().stream().limit(TIMED_SENTENCES).map(Example::words).toList();
      double[] ratios = new double[TIMED_ROUNDS];
      own.warmUp();
      Arrays.setAll(
          ratios,
          round -> nanos(teacher::recognize, sentences) / nanos(own::recognizeAllWords, sentences));
      Arrays.sort(ratios);
      return List.of(
          hasGold
              ? String.format(
                  Locale.ROOT,
                  "On the dev set the student scores %.2f F1, and its teacher %.2f.",
                  f1(own::recognizeAllWords, data),
                  f1(teacher::recognize, data))
              : String.format(
                  Locale.ROOT,
                  "On the held-out text the student agrees with its teacher at %.2f F1.",
                  f1(own::recognizeAllWords, data)),
          String.format(
              Locale.ROOT,
              "The student is %.1f times as fast as its teacher.",
              ratios[TIMED_ROUNDS / 2]));
    }
  }

  private List<Document> read(Consumer<String> log) {
    List<Document> documents =
        TrainingData.read(unlabelled, options.ignoreAnnotations(), log).stream()
            .filter(document -> !document.text().isBlank())
            .toList();
    if (documents.isEmpty()) {
      throw new NestnerException(unlabelled + ": it holds no text for the teacher to label.");
    }
    return documents;
  }

  private static double nanos(Finder finder, List<List<String>> sentences) {
    long started = System.nanoTime();
    finder.find(sentences);
    return (double) (System.nanoTime() - started);
  }

  private static double f1(Finder finder, TrainingData data) {
    Iterator<List<Mention>> found =
        finder.find(data.dev().stream().map(Example::words).toList()).iterator();
    Score score = Score.ZERO;
    for (Example example : data.dev()) {
      Set<Span> spans =
          found.next().stream()
              .map(each -> new Span(each.start(), each.end(), data.labels().indexOf(each.label())))
              .filter(span -> span.label() >= 0)
              .collect(Collectors.toSet());
      score = score.plus(Score.of(spans, example.mentions()));
    }
    return 100 * score.f1();
  }
}
