package org.nestner.corpus.internal.read;

import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.nestner.internal.Names;

/** Recognises a file's format from its name, and else from its first lines. */
final class Formats {
  private static final Pattern JSON_START = Pattern.compile("\\s*\\{\\s*(\"|\\}\\s*$)");

  private Formats() {}

  /** Settles what a name or a flag leaves open: tools save several formats under one name. */
  static Syntax of(@Nullable Syntax given, String name, LineReader lines, Context context)
      throws IOException {
    Syntax format = given != null ? given : recognised(name, lines, context);
    return switch (format) {
      case JSONL -> JsonFileParser.recognises(lines.head()) ? Syntax.JSON : format;
      case BIOC -> lines.head().stripLeading().startsWith("<") ? format : Syntax.JSON;
      case CONLL ->
          context.options().tokenColumn() == null && WebAnnoParser.recognises(lines.peekSample())
              ? Syntax.WEBANNO
              : format;
      default -> format;
    };
  }

  private static Syntax recognised(String name, LineReader lines, Context context)
      throws IOException {
    Syntax named = FileNames.format(name).orElse(null);
    boolean hasTableName = Set.of("csv", "tsv").contains(FileNames.extension(name));
    if (context.options().textField() != null && (named == null || named == Syntax.TEXT)) {
      boolean isJson =
          JsonFileParser.recognises(lines.head())
              || JSON_START.matcher(lines.head()).lookingAt()
              || FileNames.extension(name).equals("json");
      return isJson && !hasTableName ? Syntax.JSONL : Syntax.CSV;
    }
    if (named != null && named != Syntax.TEXT) {
      return named;
    }
    if (context.readsMentions() && FileNames.extension(name).equals("json")) {
      return Syntax.JSONL;
    }
    Syntax shown = ofContent(lines, context);
    if (hasTableName && shown == Syntax.TEXT) {
      context
          .warnings()
          .add(
              "tables read as one plain text, of which --text-field NAME would read a column",
              name);
    }
    // Corpora are often called train.txt, so the name only decides where a text would do.
    if (named == null || context.readsMentions()) {
      return shown;
    }
    if (Set.of(Syntax.CONLL, Syntax.NNE, Syntax.PUBTATOR, Syntax.WEBANNO).contains(shown)) {
      context
          .warnings()
          .add(
              "files read as plain text by their name, which --input-format "
                  + Names.of(shown)
                  + " would read as they look",
              name);
    }
    return named;
  }

  private static Syntax ofContent(LineReader lines, Context context) throws IOException {
    if (JsonFileParser.recognises(lines.head())) {
      return Syntax.JSON;
    }
    if (BioCParser.recognises(lines.head())) {
      return Syntax.BIOC;
    }
    String first = lines.peekFirst();
    if (JSON_START.matcher(first).lookingAt()) {
      return Syntax.JSONL;
    }
    List<String> sample = lines.peekSample();
    boolean isRequired = context.need() == MentionNeed.REQUIRED;
    if (PubTatorParser.recognises(sample)) {
      return Syntax.PUBTATOR;
    }
    if (WebAnnoParser.recognises(sample)) {
      return Syntax.WEBANNO;
    }
    if (NneParser.recognises(sample)) {
      return Syntax.NNE;
    }
    if (ConllLayout.recognises(
        new ConllDialect(sample, context.options()).sample(), context.options(), isRequired)) {
      return Syntax.CONLL;
    }
    if (first.stripLeading().startsWith("<") && (isRequired || GeniaParser.recognises(sample))) {
      return Syntax.GENIA;
    }
    String afterComments =
        sample.stream().filter(line -> !JsonLinesParser.isSkipped(line)).findFirst().orElse("");
    return context.readsMentions() && JSON_START.matcher(afterComments).lookingAt()
        ? Syntax.JSONL
        : Syntax.TEXT;
  }
}
