package org.nestner.redact;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.nestner.Backend;
import org.nestner.Recognizer;
import org.nestner.Source;
import org.nestner.redact.internal.find.Detector;
import org.nestner.redact.internal.find.Recognizers;
import org.nestner.redact.internal.find.Recurrences;
import org.nestner.redact.internal.find.Selection;
import org.nestner.redact.internal.hide.Key;
import org.nestner.redact.internal.hide.Replacer;
import org.nestner.redact.internal.text.Labels;
import org.nestner.redact.internal.text.Placeholders;

/**
 * Finds personal data and hides it.
 *
 * <pre>{@code
 * try (Redactor redactor = Redactor.builder().build()) {
 *   redactor.redact("Ada Lovelace is on +44 20 7946 0958.").text();   // PERSON is on PHONE.
 * }
 * }</pre>
 *
 * <p>Build one and share it: it is thread-safe, and holds its models outside the Java heap until it
 * is closed. A text's result does not depend on the other texts of a call, except through a {@link
 * Mapping}. Calls fail as those of a {@link Recognizer} do, and then give nothing.
 */
public final class Redactor implements AutoCloseable {
  private final Recognizers recognizers;
  private final Detector detector;
  private final Selection selection;
  private final Replacer replacer;

  private Redactor(
      Recognizers recognizers, Detector detector, Selection selection, Replacer replacer) {
    this.recognizers = recognizers;
    this.detector = detector;
    this.selection = selection;
    this.replacer = replacer;
  }

  /** Starts a redactor. With no settings, it replaces every kind of personal data by its label. */
  public static Builder builder() {
    return new Builder();
  }

  /** Finds what {@link #redact(String)} would hide, and replaces nothing. */
  public Findings find(String text) {
    return findAll(List.of(text)).get(0);
  }

  /** Like {@link #find}, for many texts in batches. */
  public List<Findings> findAll(List<String> texts) {
    return findInRecords(asRecords(texts)).stream().map(record -> record.get(0)).toList();
  }

  /** Finds what {@link #redactRecords(List)} would hide. There is a result for each field. */
  public List<List<Findings>> findInRecords(List<? extends List<Field>> records) {
    return detector.read(records, selection).stream()
        .map(reading -> reading.settle(Recurrences.inCorpus()))
        .toList();
  }

  /** Hides the personal data in a text. */
  public Redaction redact(String text) {
    return redactAll(List.of(text)).get(0);
  }

  /** Hides it by pseudonyms that a mapping keeps, so that they recur and can be restored. */
  public Redaction redact(String text, Mapping mapping) {
    return redactAll(List.of(text), mapping).get(0);
  }

  /** Redacts texts that have nothing to do with each other, in batches, which is faster. */
  public List<Redaction> redactAll(List<String> texts) {
    return redactRecords(asRecords(texts)).stream().map(record -> record.get(0)).toList();
  }

  /** Like {@link #redactAll(List)}, with a mapping. */
  public List<Redaction> redactAll(List<String> texts, Mapping mapping) {
    return redactRecords(asRecords(texts), mapping).stream().map(record -> record.get(0)).toList();
  }

  /**
   * Redacts fields that belong together, such as a row, a mail or the messages of a conversation.
   * What is hidden in one field is hidden in all. There is a result for each field.
   */
  public List<Redaction> redactRecord(List<Field> record) {
    return redactRecords(List.of(record)).get(0);
  }

  /** Like {@link #redactRecord(List)}, with a mapping. */
  public List<Redaction> redactRecord(List<Field> record, Mapping mapping) {
    return redactRecords(List.of(record), mapping).get(0);
  }

  /** Like {@link #redactRecord(List)}, for many records in batches, which is faster. */
  public List<List<Redaction>> redactRecords(List<? extends List<Field>> records) {
    return run(records, replacer::replace);
  }

  /** Like {@link #redactRecords(List)}, with a mapping. */
  public List<List<Redaction>> redactRecords(List<? extends List<Field>> records, Mapping mapping) {
    requireNonNull(mapping, "mapping");
    return run(records, (texts, reading) -> replacer.replace(texts, reading, mapping.table));
  }

  /** The labels that it hides, in alphabetical order. */
  public List<String> labels() {
    return selection.labels().stream().sorted().toList();
  }

  /** All that it could hide, which includes dates and sums, in alphabetical order. */
  public List<String> availableLabels() {
    return List.copyOf(recognizers.labels());
  }

  /**
   * A redactor that hides these labels, in any letter case. Like the other {@code with} methods, it
   * loads nothing: the two share their models, and closing either closes both.
   *
   * @throws IllegalArgumentException if there are none, or one is not available
   */
  public Redactor withLabels(Collection<String> labels) {
    if (labels.isEmpty()) {
      throw new IllegalArgumentException("With no labels, nothing would be hidden.");
    }
    List<String> known = labels.stream().map(this::available).toList();
    return new Redactor(recognizers, detector, selection.withLabels(known), replacer);
  }

  /** A redactor with this {@linkplain Builder#allow allow list} in place of its own. */
  public Redactor withAllowed(Collection<String> phrases) {
    return new Redactor(recognizers, detector, selection.withAllowed(phrases), replacer);
  }

  /** A redactor with another way of hiding. */
  public Redactor withHiding(Hiding hiding) {
    return new Redactor(
        recognizers, detector, selection, replacer.with(requireNonNull(hiding, "hiding")));
  }

  /** Runs sample text for a moment, so that the first real call is not slowed by the JIT. */
  public void warmUp() {
    recognizers.warmUp();
  }

  /** Refuses new calls, waits for running ones, and frees the models. */
  @Override
  public void close() {
    recognizers.close();
  }

  private String available(String label) {
    return recognizers.labels().stream()
        .filter(Labels.usual(label.strip())::equalsIgnoreCase)
        .findFirst()
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    "There is no label %s. The labels are %s."
                        .formatted(label, String.join(", ", recognizers.labels()))));
  }

  private List<List<Redaction>> run(
      List<? extends List<Field>> records,
      BiFunction<List<String>, Detector.Reading, List<Redaction>> replace) {
    Iterator<Detector.Reading> readings = detector.read(records, selection).iterator();
    List<List<Redaction>> results = new ArrayList<>(records.size());
    for (List<Field> record : records) {
      results.add(replace.apply(record.stream().map(Field::text).toList(), readings.next()));
    }
    return Collections.unmodifiableList(results);
  }

  private static List<List<Field>> asRecords(List<String> texts) {
    return texts.stream().map(text -> List.of(new Field("", text))).toList();
  }

  /** Settings of a redactor. Not thread-safe. */
  public static final class Builder {
    private final List<UnaryOperator<Recognizer.Builder>> models = new ArrayList<>();
    private final List<Source> sources = new ArrayList<>();
    private final List<String> allowed = new ArrayList<>();
    private boolean bundledModels = true;
    private @Nullable List<String> labels;
    private boolean keepsOtherScripts;
    private @Nullable Hiding hiding;
    private Key key = Key.random();
    private Backend backend = Backend.AUTO;
    private @Nullable Integer threads;

    private Builder() {}

    /** Hides only these labels, in any letter case. */
    public Builder labels(Collection<String> labels) {
      this.labels = List.copyOf(labels);
      return this;
    }

    /**
     * Leaves these phrases readable, in any letter case. A longer item that has one inside it is
     * still hidden, so "Acme" does not free {@code ann@acme.example}.
     */
    public Builder allow(Collection<String> phrases) {
      allowed.addAll(phrases);
      return this;
    }

    /**
     * Chooses what takes the data's place. The default is {@link Hiding#PLACEHOLDER}, or {@link
     * Hiding#HASH} if there is a key.
     */
    public Builder hiding(Hiding hiding) {
      this.hiding = requireNonNull(hiding, "hiding");
      return this;
    }

    /** Sets the secret, of at least 16 bytes, from which hashes and surrogates follow. */
    public Builder key(byte[] key) {
      this.key = Key.of(key);
      return this;
    }

    /**
     * Also hides what this model finds: a folder, or a bundled one such as {@code biomedical}.
     * {@code "none"} is {@link #noDefaultModels}.
     */
    public Builder model(String nameOrFolder) {
      requireNonNull(nameOrFolder, "nameOrFolder");
      if (nameOrFolder.equalsIgnoreCase("none")) {
        return noDefaultModels();
      }
      models.add(builder -> builder.model(nameOrFolder));
      return this;
    }

    /** Also hides what the model in this folder finds. */
    public Builder model(Path folder) {
      requireNonNull(folder, "folder");
      models.add(builder -> builder.model(folder));
      return this;
    }

    /**
     * Leaves out {@code english}, {@code personal} and {@code germeval}. The patterns still run.
     */
    public Builder noDefaultModels() {
      bundledModels = false;
      return this;
    }

    /**
     * Leaves words in other scripts than Latin to the {@linkplain #model(String) added models}, and
     * reports as doubtful those that they do not hide. By default every such word is hidden as
     * {@code OTHER_SCRIPT} whenever names are, since the bundled models cannot read it.
     */
    public Builder keepOtherScripts() {
      keepsOtherScripts = true;
      return this;
    }

    /** Also hides what rules or a detector find. */
    public Builder source(Source source) {
      sources.add(requireNonNull(source, "source"));
      return this;
    }

    /** As {@link Recognizer.Builder#backend}. */
    public Builder backend(Backend backend) {
      this.backend = requireNonNull(backend, "backend");
      return this;
    }

    /** As {@link Recognizer.Builder#threads}. */
    public Builder threads(int threads) {
      this.threads = threads;
      return this;
    }

    /**
     * Loads the models.
     *
     * @throws IllegalArgumentException for a label that is not available, or a hash with no key
     */
    public Redactor build() {
      Recognizers recognizers = new Recognizers(this::configure);
      try {
        sources.forEach(recognizers::openSource);
        recognizers.openDefaults(bundledModels);
        for (UnaryOperator<Recognizer.Builder> model : models) {
          recognizers.openModel(
              model.apply(Recognizer.builder()),
              keepsOtherScripts,
              labels == null ? List.of() : List.copyOf(labels));
        }
        Hiding usual = key.isGiven() ? Hiding.HASH : Hiding.PLACEHOLDER;
        Redactor redactor =
            new Redactor(
                recognizers,
                new Detector(recognizers, keepsOtherScripts),
                new Selection(recognizers.defaultLabels()).withAllowed(allowed),
                new Replacer(
                    hiding == null ? usual : hiding, key, new Placeholders(recognizers.labels())));
        return labels == null ? redactor : redactor.withLabels(labels);
      } catch (RuntimeException e) {
        recognizers.close();
        throw e;
      }
    }

    private Recognizer.Builder configure(Recognizer.Builder builder) {
      return (threads == null ? builder : builder.threads(threads)).backend(backend);
    }
  }
}
