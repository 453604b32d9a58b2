package org.nestner.corpus;

import static java.util.Objects.requireNonNull;

import java.nio.charset.Charset;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.nestner.OffsetUnit;

/**
 * What to assume of files that do not speak for themselves. Immutable: each method returns a
 * changed copy.
 *
 * <pre>{@code
 * CorpusReader.open(path, ReadOptions.defaults().encoding(ISO_8859_1).tagColumns(3, 4));
 * }</pre>
 *
 * <p>A reader's messages name these options as the command line spells them, such as {@code
 * --tag-columns}.
 */
public final class ReadOptions implements Cloneable {
  private @Nullable InputFormat format;
  private @Nullable Charset encoding;
  private @Nullable OffsetUnit offsets;
  private boolean trustOffsets;
  private @Nullable Integer tokenColumn;
  private List<Integer> tagColumns = List.of();
  private List<String> tagNames = List.of();
  private boolean strictTags;
  private boolean keepPartial;
  private @Nullable String textField;
  private @Nullable String mentionsField;
  private boolean allGeniaClasses;
  private boolean skipBadLines;
  private boolean readsAnnotations = true;
  private boolean requiresAnnotations;

  private ReadOptions() {}

  /** Finds out all it can from each file, and reads annotations where there are any. */
  public static ReadOptions defaults() {
    return new ReadOptions();
  }

  /** Names the format, which by default follows from each file's name and then its content. */
  public ReadOptions format(InputFormat format) {
    return with(copy -> copy.format = requireNonNull(format, "format"));
  }

  /** Names the encoding of files without a byte-order mark. The default is UTF-8. */
  public ReadOptions encoding(Charset encoding) {
    return with(copy -> copy.encoding = requireNonNull(encoding, "encoding"));
  }

  /**
   * Says what a file's offsets into a text count. The default is code points, or the unit of the
   * tool that wrote the file.
   */
  public ReadOptions offsets(OffsetUnit unit) {
    return with(copy -> copy.offsets = requireNonNull(unit, "unit"));
  }

  /**
   * Goes by an annotation's offsets even where it quotes other text, which by default is an error.
   */
  public ReadOptions trustOffsets(boolean trust) {
    return with(copy -> copy.trustOffsets = trust);
  }

  /** Names the CoNLL column of the tokens, counted from 1. */
  public ReadOptions tokenColumn(int column) {
    requireColumn(column);
    return with(copy -> copy.tokenColumn = column);
  }

  /** Names the CoNLL columns of the tags, counted from 1. */
  public ReadOptions tagColumns(int... columns) {
    List<Integer> distinct = IntStream.of(columns).distinct().boxed().toList();
    distinct.forEach(ReadOptions::requireColumn);
    return with(copy -> copy.tagColumns = distinct);
  }

  /** Says what tags that are numbers stand for, from 0 on, as in O, B-PER and I-PER. */
  public ReadOptions tagNames(List<String> names) {
    return with(copy -> copy.tagNames = List.copyOf(names));
  }

  /**
   * Leaves out a run of tags that is not well-formed BIO or BIOES. By default it is repaired, as
   * {@code conlleval} does.
   */
  public ReadOptions strictTags(boolean strict) {
    return with(copy -> copy.strictTags = strict);
  }

  /** Reads Prodigy's answers about single mentions too, although they leave others unmarked. */
  public ReadOptions keepPartial(boolean keep) {
    return with(copy -> copy.keepPartial = keep);
  }

  /** Names the member of a JSON object, or the column of a CSV or TSV file, that holds the text. */
  public ReadOptions textField(String name) {
    return with(copy -> copy.textField = requireNonNull(name, "name"));
  }

  /**
   * Names the JSON member or the column that holds the annotations, or the BioC infon of their
   * label.
   */
  public ReadOptions mentionsField(String name) {
    return with(copy -> copy.mentionsField = requireNonNull(name, "name"));
  }

  /** Reads every GENIA term under its own class, and not only the usual five classes. */
  public ReadOptions allGeniaClasses(boolean all) {
    return with(copy -> copy.allGeniaClasses = all);
  }

  /** Goes on past records that cannot be read, and counts them among the warnings. */
  public ReadOptions skipBadLines(boolean skip) {
    return with(copy -> copy.skipBadLines = skip);
  }

  /** Makes a document that cannot have annotations, such as plain text, an error. */
  public ReadOptions requireAnnotations() {
    return with(copy -> copy.readsAnnotations = copy.requiresAnnotations = true);
  }

  /** Leaves annotations unread and unchecked, as when a model is about to replace them. */
  public ReadOptions ignoreAnnotations() {
    return with(copy -> copy.readsAnnotations = copy.requiresAnnotations = false);
  }

  // What the methods above have set. Null or empty means that each file decides.

  public @Nullable InputFormat format() {
    return format;
  }

  public @Nullable Charset encoding() {
    return encoding;
  }

  public @Nullable OffsetUnit offsets() {
    return offsets;
  }

  public boolean trustOffsets() {
    return trustOffsets;
  }

  public @Nullable Integer tokenColumn() {
    return tokenColumn;
  }

  public List<Integer> tagColumns() {
    return tagColumns;
  }

  public List<String> tagNames() {
    return tagNames;
  }

  public boolean strictTags() {
    return strictTags;
  }

  public boolean keepPartial() {
    return keepPartial;
  }

  public @Nullable String textField() {
    return textField;
  }

  public @Nullable String mentionsField() {
    return mentionsField;
  }

  public boolean allGeniaClasses() {
    return allGeniaClasses;
  }

  public boolean skipBadLines() {
    return skipBadLines;
  }

  public boolean readsAnnotations() {
    return readsAnnotations;
  }

  public boolean requiresAnnotations() {
    return requiresAnnotations;
  }

  private ReadOptions with(Consumer<ReadOptions> change) {
    try {
      ReadOptions copy = (ReadOptions) clone();
      change.accept(copy);
      return copy;
    } catch (CloneNotSupportedException e) {
      throw new AssertionError(e);
    }
  }

  private static void requireColumn(int column) {
    if (column < 1) {
      throw new IllegalArgumentException("Columns count from 1, so there is no column " + column);
    }
  }
}
