package org.nestner.corpus.internal.score;

import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;
import org.nestner.corpus.internal.Annotation;
import org.nestner.corpus.internal.Content;
import org.nestner.corpus.internal.Document;
import org.nestner.corpus.internal.Printable;
import org.nestner.internal.Names;

/**
 * Lists mistakes as tab-separated values, one a line, for {@code grep}, {@code sort} or a
 * spreadsheet.
 */
public final class MistakeTable {
  private static final int CONTEXT_CHARACTERS = 40;
  private static final int CONTEXT_TOKENS = 8;

  private final Writer out;

  public MistakeTable(Writer out) throws IOException {
    this.out = out;
    out.write(
        "kind\tdocument\tgold_label\tgold_start\tgold_end\tgold_text\tpredicted_label"
            + "\tpredicted_start\tpredicted_end\tpredicted_text\tcontext\n");
  }

  public void write(Document document, List<Mistake> mistakes) throws IOException {
    Content content = document.content();
    IntUnaryOperator offset = content.fileOffsets();
    for (Mistake mistake : mistakes) {
      out.write(
          String.join(
                  "\t",
                  Names.of(mistake.kind()),
                  cell(document.origin()),
                  cells(mistake.gold(), content, offset),
                  cells(mistake.predicted(), content, offset),
                  cell(context(mistake.place(), content)))
              + "\n");
    }
  }

  private static String cells(
      @Nullable Annotation mention, Content content, IntUnaryOperator offset) {
    return mention == null
        ? "\t\t\t"
        : cell(mention.label())
            + "\t"
            + offset.applyAsInt(mention.start())
            + "\t"
            + offset.applyAsInt(mention.end())
            + "\t"
            + cell(content.excerpt(mention.start(), mention.end()));
  }

  private static String context(Annotation place, Content content) {
    if (content instanceof Content.Tokens sentence) {
      return content.excerpt(
          Math.max(0, place.start() - CONTEXT_TOKENS),
          Math.min(sentence.tokens().size(), place.end() + CONTEXT_TOKENS));
    }
    String text = content.joined();
    return text.substring(
        between(text, place.start() - CONTEXT_CHARACTERS),
        between(text, place.end() + CONTEXT_CHARACTERS));
  }

  /** The nearest offset that lies between two characters of the text. */
  private static int between(String text, int offset) {
    int at = Math.max(0, Math.min(text.length(), offset));
    return at > 0 && Character.isHighSurrogate(text.charAt(at - 1)) ? at - 1 : at;
  }

  /** Quoted where a spreadsheet or a CSV library would take a quote for the start of one. */
  private static String cell(String text) {
    String line = Printable.line(text);
    return line.startsWith("\"") ? '"' + line.replace("\"", "\"\"") + '"' : line;
  }
}
