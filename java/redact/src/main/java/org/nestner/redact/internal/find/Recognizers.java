package org.nestner.redact.internal.find;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.nestner.Mention;
import org.nestner.Options;
import org.nestner.Policy;
import org.nestner.Recognizer;
import org.nestner.SentenceSplitting;
import org.nestner.Source;
import org.nestner.redact.Span;
import org.nestner.redact.internal.text.Labels;

/** The patterns, the bundled models and the user's own. Each reads its own form of a field. */
public final class Recognizers implements AutoCloseable {
  private static final Options FOR_RECALL = Options.defaults().policy(Policy.UNION);
  private static final Options WITH_RUNNERS_UP = FOR_RECALL.alternatives(4);

  /**
   * @param take adds a mention to the evidence, given its span in the field
   */
  private record Reader(
      Recognizer recognizer, Options options, Function<Evidence, Passage.Form> form, Sink take) {}

  private interface Sink {
    void accept(Evidence evidence, Span span, Mention mention);
  }

  private final List<Reader> readers = new ArrayList<>();
  private final UnaryOperator<Recognizer.Builder> settings;
  private final Set<String> labels = new TreeSet<>();
  private final Set<String> defaultLabels = new TreeSet<>();

  private boolean readsGerman;
  private boolean isClosed;

  /** Opened by the first German sentence, so that nobody else pays for it. */
  private @Nullable Reader german;

  /** {@code settings} sets the threads and the backend of each recognizer. */
  public Recognizers(UnaryOperator<Recognizer.Builder> settings) {
    this.settings = settings;
  }

  /** The patterns run as a source, which shares them out among the threads. */
  public void openDefaults(boolean withModels) {
    open(
        (withModels ? Recognizer.builder("english") : Recognizer.builder().noModel())
            .source(new Patterns()),
        WITH_RUNNERS_UP,
        Passage::withName,
        (evidence, span, mention) -> {
          if (mention.source().equals(Patterns.NAME)) {
            evidence.addPattern(span);
          } else {
            evidence.addEnglish(span, mention);
          }
        });
    readsGerman = withModels;
    if (withModels) {
      open(
          Recognizer.builder("personal"),
          WITH_RUNNERS_UP.sentences(SentenceSplitting.LINES),
          Passage::withLayout,
          Evidence::addPersonal);
    }
  }

  /** A model that takes any label looks for the usual kinds of name, and for {@code asked}. */
  public void openModel(Recognizer.Builder model, boolean readsOtherScripts, List<String> asked) {
    Recognizer recognizer = settings.apply(model).build();
    Options options = FOR_RECALL;
    if (recognizer.takesAnyLabel()) {
      Stream<String> further =
          asked.stream().filter(each -> labels.stream().noneMatch(each.strip()::equalsIgnoreCase));
      options = options.labels(Stream.concat(Labels.IN_WORDS.stream(), further).toList());
    }
    add(
        recognizer,
        options,
        readsOtherScripts ? Passage::whole : Passage::inLatin,
        (evidence, span, unused) -> evidence.addAsItIs(span));
  }

  public void openSource(Source source) {
    open(
        Recognizer.builder().noModel().source(source),
        Options.defaults(),
        Passage::whole,
        (evidence, span, unused) -> evidence.certain.add(span));
    source.labels().forEach(label -> defaultLabels.add(Labels.usual(label)));
  }

  public Set<String> labels() {
    return Collections.unmodifiableSet(labels);
  }

  public Set<String> defaultLabels() {
    return Collections.unmodifiableSet(defaultLabels);
  }

  void read(List<Evidence> fields) {
    readers.forEach(reader -> read(reader, fields));
    if (fields.stream().anyMatch(Evidence::hasGerman)) {
      german().ifPresent(reader -> read(reader, fields));
    }
  }

  private synchronized Optional<Reader> german() {
    if (isClosed) {
      throw new IllegalStateException("The redactor is closed.");
    }
    if (readsGerman && german == null) {
      german =
          new Reader(
              settings.apply(Recognizer.builder("germeval")).build(),
              FOR_RECALL,
              field -> field.hasGerman() ? field.passage.inLatin() : new Passage.Form("", 0),
              (evidence, span, unused) -> evidence.addGerman(span));
    }
    return Optional.ofNullable(german);
  }

  private static void read(Reader reader, List<Evidence> fields) {
    List<Passage.Form> forms = fields.stream().map(reader.form).toList();
    List<List<Mention>> found =
        reader.recognizer.recognizeAll(
            forms.stream().map(Passage.Form::text).toList(), reader.options);
    for (int i = 0; i < fields.size(); i++) {
      for (Mention mention : found.get(i)) {
        int start = Math.max(0, mention.start() - forms.get(i).prefix());
        int end = mention.end() - forms.get(i).prefix();
        if (end > start) {
          Span span = new Span(start, end, Labels.usual(mention.label()), mention.score());
          reader.take.accept(fields.get(i), span, mention);
        }
      }
    }
  }

  public void warmUp() {
    readers.forEach(reader -> reader.recognizer.warmUp());
  }

  @Override
  public void close() {
    readers.forEach(reader -> reader.recognizer.close());
    synchronized (this) {
      isClosed = true;
      if (german != null) {
        german.recognizer.close();
      }
    }
  }

  private void open(
      Recognizer.Builder builder,
      Options options,
      Function<Passage, Passage.Form> form,
      Sink take) {
    add(settings.apply(builder).build(), options, form, take);
  }

  private void add(
      Recognizer recognizer, Options options, Function<Passage, Passage.Form> form, Sink take) {
    readers.add(new Reader(recognizer, options, field -> form.apply(field.passage), take));
    Stream.concat(recognizer.labels().stream(), options.labels().stream())
        .forEach(label -> labels.add(Labels.usual(label)));
    labels.remove(Labels.HARMLESS);
    labels.add(Labels.OTHER_SCRIPT);
    labels.stream()
        .filter(label -> !Labels.NOT_PERSONAL.contains(label))
        .forEach(defaultLabels::add);
  }
}
