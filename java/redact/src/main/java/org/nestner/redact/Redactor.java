package org.nestner.redact;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.nestner.Backend;
import org.nestner.Recognizer;
import org.nestner.Source;
import org.nestner.redact.internal.find.Detector;
import org.nestner.redact.internal.find.Selection;
import org.nestner.redact.internal.hide.Key;
import org.nestner.redact.internal.hide.PseudonymTable;
import org.nestner.redact.internal.hide.Replacer;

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
  private final Detector detector;
  private final Selection selection;
  private final Replacer replacer;

  private Redactor(Detector detector, Selection selection, Replacer replacer) {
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
    return detector.detect(records, selection);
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
    return run(records, null);
  }

  /** Like {@link #redactRecords(List)}, with a mapping. */
  public List<List<Redaction>> redactRecords(List<? extends List<Field>> records, Mapping mapping) {
    return run(records, requireNonNull(mapping, "mapping").table);
  }

  /** The labels that it hides, in alphabetical order. */
  public List<String> labels() {
    return selection.labels().stream().sorted().toList();
  }

  /** All that it could hide, which includes dates and sums, in alphabetical order. */
  public List<String> availableLabels() {
    return List.copyOf(detector.labels());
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
    return new Redactor(detector, selection.withLabels(known), replacer);
  }

  /** A redactor with this {@linkplain Builder#allow allow list} in place of its own. */
  public Redactor withAllowed(Collection<String> phrases) {
    return new Redactor(detector, selection.withAllowed(phrases), replacer);
  }

  /** A redactor with another way of hiding. */
  public Redactor withHiding(Hiding hiding) {
    return new Redactor(detector, selection, replacer.with(requireNonNull(hiding, "hiding")));
  }

  /** Runs sample text for a moment, so that the first real call is not slowed by the JIT. */
  public void warmUp() {
    detector.warmUp();
  }

  /** Refuses new calls, waits for running ones, and frees the models. */
  @Override
  public void close() {
    detector.close();
  }

  private String available(String label) {
    return detector.labels().stream()
        .filter(label.strip()::equalsIgnoreCase)
        .findFirst()
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    "There is no label %s. The labels are %s."
                        .formatted(label, String.join(", ", detector.labels()))));
  }

  private List<List<Redaction>> run(List<? extends List<Field>> records, @Nullable PseudonymTable mapping) {
    List<List<Findings>> found = findInRecords(records);
    return IntStream.range(0, records.size())
        .mapToObj(
            i ->
                replacer.replace(
                    records.get(i).stream().map(Field::text).toList(), found.get(i), mapping))
        .toList();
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
    private Hiding hiding = Hiding.PLACEHOLDER;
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

    /** Chooses what takes the data's place. The default is {@link Hiding#PLACEHOLDER}. */
    public Builder hiding(Hiding hiding) {
      this.hiding = requireNonNull(hiding, "hiding");
      return this;
    }

    /** Sets the secret, of at least 16 bytes, from which hashes and surrogates follow. */
    public Builder key(byte[] key) {
      this.key = Key.of(key);
      return this;
    }

    /** Also hides what this model finds: a folder, or a bundled one such as {@code germeval}. */
    public Builder model(String nameOrFolder) {
      requireNonNull(nameOrFolder, "nameOrFolder");
      models.add(builder -> builder.model(nameOrFolder));
      return this;
    }

    /** Also hides what the model in this folder finds. */
    public Builder model(Path folder) {
      requireNonNull(folder, "folder");
      models.add(builder -> builder.model(folder));
      return this;
    }

    /** Leaves out {@code english} and {@code personal}. The patterns still run. */
    public Builder noDefaultModels() {
      bundledModels = false;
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
      Detector detector = new Detector(bundledModels, models, sources, this::configure);
      try {
        Redactor redactor =
            new Redactor(
                detector,
                new Selection(detector.defaultLabels()).withAllowed(allowed),
                new Replacer(hiding, key, detector.labels()));
        return labels == null ? redactor : redactor.withLabels(labels);
      } catch (RuntimeException e) {
        detector.close();
        throw e;
      }
    }

    private Recognizer.Builder configure(Recognizer.Builder builder) {
      return (threads == null ? builder : builder.threads(threads)).backend(backend);
    }
  }
}
