package org.nestner.corpus;

import static java.util.Objects.requireNonNull;

import java.nio.charset.Charset;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.nestner.corpus.internal.Input;
import org.nestner.corpus.internal.Warnings;
import org.nestner.corpus.internal.read.DocumentStream;
import org.nestner.corpus.internal.read.MentionNeed;
import org.nestner.corpus.internal.read.Offsets;
import org.nestner.corpus.internal.read.ReadSettings;
import org.nestner.corpus.internal.read.Syntax;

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
public final class ReadOptions {
  private static final class Values {
    @Nullable Syntax format;
    @Nullable Charset encoding;
    Offsets offsets = Offsets.CODE_POINTS;
    boolean trustOffsets;
    @Nullable Integer tokenColumn;
    List<Integer> tagColumns = List.of();
    boolean allGeniaClasses;
    boolean skipBadLines;
    List<String> tagNames = List.of();
    boolean strictTags;
    boolean keepPartial;
    @Nullable String textField;
    @Nullable String mentionsField;
    MentionNeed need = MentionNeed.OPTIONAL;
  }

  private final Consumer<Values> changes;

  private ReadOptions(Consumer<Values> changes) {
    this.changes = changes;
  }

  /** Finds out all it can from each file, and reads annotations where there are any. */
  public static ReadOptions defaults() {
    return new ReadOptions(values -> {});
  }

  /** Names the format, which by default follows from each file's name and then its content. */
  public ReadOptions format(InputFormat format) {
    Syntax syntax = Syntax.valueOf(format.name());
    return with(values -> values.format = syntax);
  }

  /** Names the encoding of files without a byte-order mark. The default is UTF-8. */
  public ReadOptions encoding(Charset encoding) {
    requireNonNull(encoding, "encoding");
    return with(values -> values.encoding = encoding);
  }

  /** Says what a file's offsets into a text count. The default is code points. */
  public ReadOptions offsets(OffsetUnit unit) {
    Offsets offsets = Offsets.valueOf(unit.name());
    return with(values -> values.offsets = offsets);
  }

  /**
   * Goes by an annotation's offsets even where it quotes other text, which by default is an error.
   */
  public ReadOptions trustOffsets(boolean trust) {
    return with(values -> values.trustOffsets = trust);
  }

  /** Names the CoNLL column of the tokens, counted from 1. */
  public ReadOptions tokenColumn(int column) {
    requireColumn(column);
    return with(values -> values.tokenColumn = column);
  }

  /** Names the CoNLL columns of the tags, counted from 1. */
  public ReadOptions tagColumns(int... columns) {
    List<Integer> distinct = IntStream.of(columns).distinct().boxed().toList();
    distinct.forEach(ReadOptions::requireColumn);
    return with(values -> values.tagColumns = distinct);
  }

  /** Says what tags that are numbers stand for, from 0 on, as in O, B-PER and I-PER. */
  public ReadOptions tagNames(List<String> names) {
    List<String> copy = List.copyOf(names);
    return with(values -> values.tagNames = copy);
  }

  /**
   * Leaves out a run of tags that is not well-formed BIO or BIOES. By default it is repaired, as
   * {@code conlleval} does.
   */
  public ReadOptions strictTags(boolean strict) {
    return with(values -> values.strictTags = strict);
  }

  /** Reads Prodigy's answers about single mentions too, although they leave others unmarked. */
  public ReadOptions keepPartial(boolean keep) {
    return with(values -> values.keepPartial = keep);
  }

  /** Names the member of a JSON object, or the column of a CSV or TSV file, that holds the text. */
  public ReadOptions textField(String name) {
    requireNonNull(name, "name");
    return with(values -> values.textField = name);
  }

  /** Names the member of a JSON object that holds its annotations, where several could. */
  public ReadOptions mentionsField(String name) {
    requireNonNull(name, "name");
    return with(values -> values.mentionsField = name);
  }

  /** Reads every GENIA term under its own class, and not only the usual five classes. */
  public ReadOptions allGeniaClasses(boolean all) {
    return with(values -> values.allGeniaClasses = all);
  }

  /** Goes on past records that cannot be read, and counts them among the warnings. */
  public ReadOptions skipBadLines(boolean skip) {
    return with(values -> values.skipBadLines = skip);
  }

  /** Makes a document that cannot have annotations, such as plain text, an error. */
  public ReadOptions requireAnnotations() {
    return with(values -> values.need = MentionNeed.REQUIRED);
  }

  /** Leaves annotations unread and unchecked, as when a model is about to replace them. */
  public ReadOptions ignoreAnnotations() {
    return with(values -> values.need = MentionNeed.NONE);
  }

  DocumentStream open(List<Input> inputs, Warnings warnings) {
    Values values = new Values();
    changes.accept(values);
    ReadSettings settings =
        new ReadSettings(
            values.format,
            values.encoding,
            values.offsets,
            values.trustOffsets,
            values.tokenColumn,
            values.tagColumns,
            values.allGeniaClasses,
            values.skipBadLines,
            values.tagNames,
            values.strictTags,
            values.keepPartial,
            values.textField,
            values.mentionsField);
    return new DocumentStream(inputs, settings, values.need, warnings);
  }

  private ReadOptions with(Consumer<Values> change) {
    return new ReadOptions(changes.andThen(change));
  }

  private static void requireColumn(int column) {
    if (column < 1) {
      throw new IllegalArgumentException("Columns count from 1, so there is no column " + column);
    }
  }
}
