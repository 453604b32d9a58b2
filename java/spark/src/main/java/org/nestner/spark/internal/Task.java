package org.nestner.spark.internal;

import java.io.Serializable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.DataType;
import org.jspecify.annotations.Nullable;
import org.nestner.Backend;
import org.nestner.Mention;
import org.nestner.Options;
import org.nestner.Policy;
import org.nestner.Precision;
import org.nestner.Recognizer;
import org.nestner.SentenceSplitting;
import org.nestner.corpus.Rules;
import org.nestner.internal.model.ModelFolder;
import org.nestner.internal.text.CodePoints;

/** The settings that travel to an executor, and the work that it does with them. */
public record Task(
    Task.Model model,
    @Nullable Policy policy,
    @Nullable Integer maxPasses,
    double minScore,
    SentenceSplitting sentences,
    boolean verbatim,
    @Nullable String rulesFile)
    implements Serializable {

  /** One for each model in this JVM, kept for as long as it runs. */
  private static final Map<Model, Recognizer> RECOGNIZERS = new ConcurrentHashMap<>();

  private static final Map<String, Rules> RULES = new ConcurrentHashMap<>();

  /** What makes two recognizers the same. */
  public record Model(String nameOrFolder, Backend backend, @Nullable Precision precision)
      implements Serializable {
    private Recognizer open() {
      Recognizer.Builder builder =
          ModelFolder.meansBundled(nameOrFolder)
              ? Recognizer.builder(nameOrFolder)
              : Recognizer.builder(Path.of(nameOrFolder));
      if (precision != null) {
        builder.precision(precision);
      }
      // Spark already runs a task on every core.
      return builder.backend(backend).threads(1).build();
    }
  }

  /** This JVM's recognizer for the model. */
  public Recognizer recognizer() {
    return RECOGNIZERS.computeIfAbsent(model, Model::open);
  }

  /** The type of the mentions of one cell. */
  public DataType type() {
    return MentionRows.type(rulesFile != null);
  }

  public Options options() {
    Options options = Options.defaults().minScore(minScore).sentences(sentences).verbatim(verbatim);
    options = policy == null ? options : options.policy(policy);
    return maxPasses == null ? options : options.maxPasses(maxPasses);
  }

  /** The mentions of one cell. */
  public Row @Nullable [] mentions(@Nullable Object cell) {
    return cell == null ? null : mentionsOfAll(List.of(cell)).get(0);
  }

  /** The mentions of cells of one column, none of them null. */
  List<Row[]> mentionsOfAll(List<Object> cells) {
    if (cells.stream().allMatch(String.class::isInstance)) {
      List<String> texts = cells.stream().map(String.class::cast).toList();
      return rows(
          texts,
          (ner, all) -> ner.recognizeAll(all, options()),
          rules -> rules::addTo,
          text -> new CodePoints(text)::fromUtf16);
    }
    return rows(
        cells.stream().map(Task::words).toList(),
        (ner, all) -> ner.recognizeAllWords(all, options()),
        rules -> rules::addToWords,
        words -> IntUnaryOperator.identity());
  }

  private <T> List<Row[]> rows(
      List<T> inputs,
      BiFunction<Recognizer, List<T>, List<List<Mention>>> recognizing,
      Function<Rules, BiFunction<T, List<Mention>, List<Mention>>> adding,
      Function<T, IntUnaryOperator> offsets) {
    List<List<Mention>> found =
        ModelFolder.meansNone(model.nameOrFolder())
            ? Collections.nCopies(inputs.size(), List.of())
            : recognizing.apply(recognizer(), inputs);
    Rules rules =
        rulesFile == null
            ? null
            : RULES.computeIfAbsent(rulesFile, file -> Rules.read(Path.of(file)));
    List<Row[]> rows = new ArrayList<>();
    for (T input : inputs) {
      List<Mention> own = found.get(rows.size());
      rows.add(
          MentionRows.of(
              rules == null ? own : adding.apply(rules).apply(input, own),
              offsets.apply(input),
              rules != null));
    }
    return rows;
  }

  /** A null word is read as an empty one, so that the others keep their indices. */
  static List<String> words(Object cell) {
    if (!(cell instanceof scala.collection.Seq<?> sequence)) {
      throw notText(cell);
    }
    List<String> words = new ArrayList<>();
    for (scala.collection.Iterator<?> items = sequence.iterator(); items.hasNext(); ) {
      Object word = items.next();
      if (word != null && !(word instanceof String)) {
        throw notText(word);
      }
      words.add(word == null ? "" : (String) word);
    }
    return words;
  }

  private static IllegalArgumentException notText(Object value) {
    return new IllegalArgumentException(
        "Mentions are found in a string or an array of strings, not in "
            + value.getClass().getSimpleName());
  }
}
