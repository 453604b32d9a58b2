package org.nestner.cli.internal;

import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.nestner.OffsetUnit;
import org.nestner.corpus.InputFormat;
import org.nestner.corpus.ReadOptions;
import org.nestner.io.internal.Printable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The flags of every command that reads documents. */
@SuppressWarnings("NullAway.Init") // picocli injects the spec.
final class ReadingOptions {
  @Spec(Spec.Target.MIXEE)
  private CommandSpec command;

  @Option(
      names = "--input-format",
      paramLabel = "FORMAT",
      description =
          "text, jsonl, json, csv, brat, conll, webanno, pubtator, bioc, genia or nne. Default: by"
              + " each file's name, then its content.")
  private @Nullable InputFormat format;

  @Option(
      names = "--encoding",
      paramLabel = "NAME",
      description = "Of files without a byte-order mark. Default: UTF-8.")
  private @Nullable String encoding;

  @Option(
      names = "--offsets",
      paramLabel = "UNIT",
      description =
          "What offsets count, in the output of predict and else in the input: code-points"
              + " (default), utf-16 or utf-8.")
  private @Nullable OffsetUnit offsets;

  @Option(
      names = "--trust-offsets",
      description = "Go by a mention's offsets even where its text differs.")
  private boolean trustOffsets;

  @Option(
      names = "--token-column",
      paramLabel = "N",
      description = "The CoNLL column of the tokens, from 1.")
  private @Nullable Integer tokenColumn;

  @Option(
      names = "--tag-columns",
      paramLabel = "N",
      split = ",",
      description = "The CoNLL or WebAnno columns of the tags, from 1.")
  private List<Integer> tagColumns = new ArrayList<>();

  @Option(
      names = "--tag-names",
      paramLabel = "TAG",
      split = ",",
      description = "What tags that are numbers stand for, from 0 on, as in O,B-PER,I-PER.")
  private List<String> tagNames = new ArrayList<>();

  @Option(
      names = "--strict-tags",
      description = "Leave out runs of tags that are not well-formed, instead of repairing them.")
  private boolean strictTags;

  @Option(
      names = "--text-field",
      paramLabel = "NAME",
      description = "The CSV or TSV column, or the JSON member, that holds the text.")
  private @Nullable String textField;

  @Option(
      names = "--mentions-field",
      paramLabel = "NAME",
      description =
          "The JSON member or the column that holds the mentions, or the BioC infon of their"
              + " label.")
  private @Nullable String mentionsField;

  @Option(
      names = "--keep-partial",
      description = "Read Prodigy's answers about single mentions as if they were complete.")
  private boolean keepPartial;

  @Option(
      names = "--all-genia-classes",
      description = "Read every GENIA term, not only the usual five classes.")
  private boolean allGeniaClasses;

  @Option(
      names = "--skip-bad-lines",
      description =
          "Go on past records that cannot be read, and count them. A bad request on a pipe gets an"
              + " error line.")
  private boolean skipBadLines;

  ReadOptions get() {
    if ((tokenColumn != null && tokenColumn < 1)
        || tagColumns.stream().anyMatch(column -> column < 1)) {
      throw new ParameterException(
          command.commandLine(), "--token-column and --tag-columns count from 1");
    }
    ReadOptions options =
        forOtherFiles()
            .trustOffsets(trustOffsets)
            .keepPartial(keepPartial)
            .allGeniaClasses(allGeniaClasses)
            .tagColumns(tagColumns.stream().mapToInt(Integer::intValue).toArray());
    options = offsets == null ? options : options.offsets(offsets);
    options = textField == null ? options : options.textField(textField);
    options = mentionsField == null ? options : options.mentionsField(mentionsField);
    options = format == null ? options : options.format(format);
    options = encoding == null ? options : options.encoding(charset(encoding, command));
    return tokenColumn == null ? options : options.tokenColumn(tokenColumn);
  }

  /** For files that the flags do not describe. Tags are scored alike in all. */
  ReadOptions forOtherFiles() {
    return ReadOptions.defaults()
        .skipBadLines(skipBadLines)
        .strictTags(strictTags)
        .tagNames(tagNames);
  }

  OffsetUnit offsets() {
    return offsets == null ? OffsetUnit.CODE_POINTS : offsets;
  }

  boolean allowsPlainText() {
    return format == null || format == InputFormat.TEXT;
  }

  static Charset charset(String name, CommandSpec command) {
    try {
      return Charset.forName(name);
    } catch (IllegalArgumentException e) {
      throw new ParameterException(
          command.commandLine(),
          "--encoding "
              + Printable.quote(name)
              + " is unknown; examples are utf-16le, windows-1252 and iso-8859-2");
    }
  }
}
