package org.nestner.cli.internal;

import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.nestner.corpus.InputFormat;
import org.nestner.corpus.OffsetUnit;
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
          "text, jsonl, brat, conll, genia or nne. Default: by each file's name, then its content.")
  private @Nullable InputFormat format;

  @Option(
      names = "--encoding",
      paramLabel = "NAME",
      description = "Of files without a byte-order mark. Default: UTF-8.")
  private @Nullable String encoding;

  @Option(
      names = "--offsets",
      paramLabel = "UNIT",
      description = "What offsets into a text count: code-points (default), utf-16 or utf-8.")
  private OffsetUnit offsets = OffsetUnit.CODE_POINTS;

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
      description = "The CoNLL columns of the tags, from 1.")
  private List<Integer> tagColumns = new ArrayList<>();

  @Option(
      names = "--all-genia-classes",
      description = "Read every GENIA term, not only the usual five classes.")
  private boolean allGeniaClasses;

  @Option(
      names = "--skip-bad-lines",
      description = "Go on past records that cannot be read, and count them.")
  private boolean skipBadLines;

  ReadOptions get() {
    if ((tokenColumn != null && tokenColumn < 1)
        || tagColumns.stream().anyMatch(column -> column < 1)) {
      throw new ParameterException(
          command.commandLine(), "--token-column and --tag-columns count from 1");
    }
    ReadOptions options =
        forOtherFiles()
            .offsets(offsets)
            .trustOffsets(trustOffsets)
            .allGeniaClasses(allGeniaClasses)
            .tagColumns(tagColumns.stream().mapToInt(Integer::intValue).toArray());
    options = format == null ? options : options.format(format);
    options = encoding == null ? options : options.encoding(charset(encoding));
    return tokenColumn == null ? options : options.tokenColumn(tokenColumn);
  }

  /** For files that the flags do not describe. */
  ReadOptions forOtherFiles() {
    return ReadOptions.defaults().skipBadLines(skipBadLines);
  }

  boolean allowsPlainText() {
    return format == null || format == InputFormat.TEXT;
  }

  private Charset charset(String name) {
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
