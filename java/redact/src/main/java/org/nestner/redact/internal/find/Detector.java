package org.nestner.redact.internal.find;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.nestner.Mention;
import org.nestner.Options;
import org.nestner.Policy;
import org.nestner.Recognizer;
import org.nestner.SentenceSplitting;
import org.nestner.Source;
import org.nestner.redact.Field;
import org.nestner.redact.Findings;
import org.nestner.redact.Span;
import org.nestner.redact.internal.text.Labels;
import org.nestner.redact.internal.text.Words;
import org.nestner.redact.internal.text.Words.Word;

/** Runs the patterns, the bundled models and the user's own over records, and settles the spans. */
public final class Detector implements AutoCloseable {
  private static final Options FOR_RECALL = Options.defaults().policy(Policy.UNION);

  /** The first pass finds the outermost and the innermost names, and later ones hide no more. */
  private static final Options ONE_PASS = FOR_RECALL.maxPasses(1);

  private final List<Recognizer> opened = new ArrayList<>();

  /** The patterns, and {@code english} if the bundled models are used. */
  private final Recognizer general;

  private final @Nullable Recognizer personal;
  private final @Nullable Recognizer custom;
  private final Set<String> labels = new TreeSet<>();
  private final Set<String> defaultLabels = new TreeSet<>();

  /**
   * Loads the models.
   *
   * @param settings sets the threads and the backend of each recognizer
   */
  public Detector(
      boolean bundledModels,
      List<UnaryOperator<Recognizer.Builder>> models,
      List<Source> sources,
      UnaryOperator<Recognizer.Builder> settings) {
    try {
      Recognizer.Builder first =
          bundledModels ? Recognizer.builder("english") : Recognizer.builder().noModel();
      general = open(settings.apply(first.source(new Patterns())));
      personal = null;
      Recognizer.Builder own = Recognizer.builder().noModel();
      models.forEach(model -> model.apply(own));
      sources.forEach(own::source);
      custom = models.isEmpty() && sources.isEmpty() ? null : open(settings.apply(own));
    } catch (RuntimeException e) {
      opened.forEach(Recognizer::close);
      throw e;
    }
    labels.remove(Labels.HARMLESS);
    if (bundledModels) {
      labels.add(Labels.OTHER_SCRIPT);
    }
    defaultLabels.addAll(labels);
    defaultLabels.removeAll(Labels.NOT_PERSONAL);
    sources.forEach(source -> defaultLabels.addAll(source.labels()));
  }

  private Recognizer open(Recognizer.Builder builder) {
    Recognizer recognizer = builder.build();
    opened.add(recognizer);
    labels.addAll(recognizer.labels());
    return recognizer;
  }

  public Set<String> labels() {
    return Collections.unmodifiableSet(labels);
  }

  public Set<String> defaultLabels() {
    return Collections.unmodifiableSet(defaultLabels);
  }

  /** A result for each field of each record. */
  public List<List<Findings>> detect(
      List<? extends List<Field>> records, Selection selection) {
    // Tables and logs repeat their values, and each is read once.
    Map<Field, Integer> places = new HashMap<>();
    List<Passage> passages = new ArrayList<>();
    for (List<Field> record : records) {
      for (Field field : record) {
        if (places.putIfAbsent(field, passages.size()) == null) {
          passages.add(new Passage(field.name(), field.text()));
        }
      }
    }
    List<Reading> readings = read(passages, selection);
    return records.stream()
        .map(record -> settle(record.stream().map(places::get).map(readings::get).toList()))
        .toList();
  }

  public void warmUp() {
    opened.forEach(Recognizer::warmUp);
  }

  @Override
  public void close() {
    opened.forEach(Recognizer::close);
  }

  private record Reading(
      Passage passage, List<Word> words, Predicate<Span> wanted, Evidence evidence) {}

  private List<Reading> read(List<Passage> passages, Selection selection) {
    // Dates and sums can lie at any depth.
    boolean onlyPersonal = Collections.disjoint(selection.labels(), Labels.NOT_PERSONAL);
    Iterator<List<Mention>> fromGeneral =
        run(general, passages, Passage::withName, onlyPersonal ? ONE_PASS : FOR_RECALL);
    Iterator<List<Mention>> fromPersonal =
        run(personal, passages, Passage::withLayout, ONE_PASS.sentences(SentenceSplitting.LINES));
    Iterator<List<Mention>> fromCustom = run(custom, passages, Passage::text, FOR_RECALL);
    List<Reading> readings = new ArrayList<>(passages.size());
    for (Passage passage : passages) {
      Evidence evidence = new Evidence(passage.text());
      for (Mention own : fromCustom.next()) {
        evidence.accepted.add(new Span(own.start(), own.end(), own.label(), own.score()));
      }
      Map<Boolean, List<Mention>> isPattern =
          fromGeneral.next().stream()
              .collect(Collectors.partitioningBy(each -> each.source().equals(Patterns.NAME)));
      evidence.addPatterns(passage.inText(isPattern.getOrDefault(true, List.of())));
      evidence.addPatterns(passage.keyedValue());
      evidence.addPersonal(passage.inText(fromPersonal.next()));
      evidence.addEnglish(passage.inText(isPattern.getOrDefault(false, List.of())));
      evidence.accepted.addAll(passage.otherScripts());
      List<Word> words = Words.of(passage.text());
      Predicate<Span> wanted = selection.in(passage.text(), words);
      evidence.accepted.removeIf(wanted.negate());
      evidence.doubtful.removeIf(wanted.negate());
      readings.add(new Reading(passage, words, wanted, evidence));
    }
    return readings;
  }

  private static Iterator<List<Mention>> run(
      @Nullable Recognizer recognizer,
      List<Passage> passages,
      Function<Passage, String> form,
      Options options) {
    return recognizer == null
        ? Collections.nCopies(passages.size(), List.<Mention>of()).iterator()
        : recognizer.recognizeAll(passages.stream().map(form).toList(), options).iterator();
  }

  private static List<Findings> settle(List<Reading> record) {
    Recurrences recurrences = new Recurrences();
    for (Reading field : record) {
      field.evidence.accepted.forEach(found -> recurrences.learn(found, field.passage.text()));
    }
    return record.stream().map(field -> settle(field, recurrences)).toList();
  }

  private static Findings settle(Reading field, Recurrences recurrences) {
    String text = field.passage.text();
    List<Span> all = new ArrayList<>(field.evidence.accepted);
    recurrences.find(text, field.words).stream().filter(field.wanted).forEach(all::add);
    List<Span> hidden = Overlaps.resolve(text, all);
    BitSet covered = new BitSet();
    hidden.forEach(span -> covered.set(span.start(), span.end()));
    List<Span> doubtful =
        field.evidence.doubtful.stream()
            .filter(span -> covered.get(span.start(), span.end()).isEmpty())
            .toList();
    return new Findings(inOriginal(field, hidden), inOriginal(field, Overlaps.resolve(text, doubtful)));
  }

  private static List<Span> inOriginal(Reading field, List<Span> spans) {
    return spans.stream().flatMap(span -> field.passage.decoded().inOriginal(span).stream()).toList();
  }
}
