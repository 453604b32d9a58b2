package org.nestner.corpus.internal.read;

import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.nestner.corpus.InputFormat;
import org.nestner.internal.Names;

/** Recognises a file's format from its name, and else from its first lines. */
final class Formats {
  private static final Pattern JSON_START = Pattern.compile("\\s*\\{\\s*(\"|\\}\\s*$)");

  private Formats() {}

  /** Settles what a name or a flag leaves open: tools save several formats under one name. */
  static InputFormat of(@Nullable InputFormat given, String name, LineReader lines, Context context)
      throws IOException {
    InputFormat format = given != null ? given : recognised(name, lines, context);
    return switch (format) {
      case JSONL -> JsonFileParser.recognises(lines.head()) ? InputFormat.JSON : format;
      case BIOC -> lines.head().stripLeading().startsWith("<") ? format : InputFormat.JSON;
      case CONLL ->
          context.options().tokenColumn() == null && WebAnnoParser.recognises(lines.peekSample())
              ? InputFormat.WEBANNO
              : format;
      default -> format;
    };
  }

  private static InputFormat recognised(String name, LineReader lines, Context context)
      throws IOException {
    InputFormat named = FileNames.format(name).orElse(null);
    boolean hasTableName = Set.of("csv", "tsv").contains(FileNames.extension(name));
    if (context.options().textField() != null && (named == null || named == InputFormat.TEXT)) {
      boolean isJson =
          JsonFileParser.recognises(lines.head())
              || JSON_START.matcher(lines.head()).lookingAt()
              || FileNames.extension(name).equals("json");
      return isJson && !hasTableName ? InputFormat.JSONL : InputFormat.CSV;
    }
    if (named != null && named != InputFormat.TEXT) {
      return named;
    }
    if (context.readsMentions() && FileNames.extension(name).equals("json")) {
      return InputFormat.JSONL;
    }
    InputFormat shown = ofContent(lines, context);
    if (hasTableName && shown == InputFormat.TEXT) {
      context.warn(
          "tables read as one plain text, of which --text-field NAME would read a column", name);
    }
    // Corpora are often called train.txt, so the name only decides where a text would do.
    if (named == null || context.readsMentions()) {
      return shown;
    }
    if (Set.of(InputFormat.CONLL, InputFormat.NNE, InputFormat.PUBTATOR, InputFormat.WEBANNO)
        .contains(shown)) {
      context.warn(
          "files read as plain text by their name, which --input-format "
              + Names.of(shown)
              + " would read as they look",
          name);
    }
    return named;
  }

  private static InputFormat ofContent(LineReader lines, Context context) throws IOException {
    if (JsonFileParser.recognises(lines.head())) {
      return InputFormat.JSON;
    }
    if (BioCParser.recognises(lines.head())) {
      return InputFormat.BIOC;
    }
    String first = lines.peekFirst();
    if (JSON_START.matcher(first).lookingAt()) {
      return InputFormat.JSONL;
    }
    List<String> sample = lines.peekSample();
    boolean isRequired = context.requiresMentions();
    if (context.readsMentions() && MentionCells.recognises(sample)) {
      return InputFormat.CSV;
    }
    if (PubTatorParser.recognises(sample)) {
      return InputFormat.PUBTATOR;
    }
    if (WebAnnoParser.recognises(sample)) {
      return InputFormat.WEBANNO;
    }
    if (NneParser.recognises(sample)) {
      return InputFormat.NNE;
    }
    if (ConllLayout.recognises(
        new ConllDialect(sample, context.options()).sample(), context.options(), isRequired)) {
      return InputFormat.CONLL;
    }
    if (first.stripLeading().startsWith("<") && (isRequired || GeniaParser.recognises(sample))) {
      return InputFormat.GENIA;
    }
    String afterComments =
        sample.stream().filter(line -> !JsonLinesParser.isSkipped(line)).findFirst().orElse("");
    return context.readsMentions() && JSON_START.matcher(afterComments).lookingAt()
        ? InputFormat.JSONL
        : InputFormat.TEXT;
  }
}
