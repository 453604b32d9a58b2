package org.nestner.corpus.internal.read;

import java.io.IOException;
import java.util.List;
import java.util.regex.Pattern;
import org.nestner.internal.Names;

/** Recognises a file's format from its name, and else from its first lines. */
final class Formats {
  private static final Pattern JSON_START = Pattern.compile("\\s*\\{\\s*(\"|\\}\\s*$)");

  private Formats() {}

  static Syntax of(String name, LineReader lines, Context context) throws IOException {
    Syntax named = FileNames.format(name).orElse(null);
    if (named != null && named != Syntax.TEXT) {
      return named;
    }
    if (context.readsMentions() && FileNames.extension(name).equals("json")) {
      return Syntax.JSONL;
    }
    Syntax shown = ofContent(lines, context);
    // Corpora are often called train.txt, so the name only decides where a text would do.
    if (named == null || context.readsMentions()) {
      return shown;
    }
    if (shown == Syntax.CONLL || shown == Syntax.NNE) {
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
    String first = lines.peekFirst();
    if (JSON_START.matcher(first).lookingAt()) {
      return Syntax.JSONL;
    }
    List<String> sample = lines.peekSample();
    boolean isRequired = context.need() == MentionNeed.REQUIRED;
    if (NneParser.recognises(sample)) {
      return Syntax.NNE;
    }
    if (ConllLayout.recognises(sample, context.options(), isRequired)) {
      return Syntax.CONLL;
    }
    if (first.stripLeading().startsWith("<") && (isRequired || GeniaParser.recognises(sample))) {
      return Syntax.GENIA;
    }
    if (context.readsMentions() && ConllLayout.looksLikeCsv(sample)) {
      throw new BadRecord(
          lines.name(),
          "its columns seem to be CSV. Save them with tabs and without quotes, or give"
              + " --input-format text");
    }
    String afterComments =
        sample.stream().filter(line -> !JsonLinesParser.isSkipped(line)).findFirst().orElse("");
    return context.readsMentions() && JSON_START.matcher(afterComments).lookingAt()
        ? Syntax.JSONL
        : Syntax.TEXT;
  }
}
