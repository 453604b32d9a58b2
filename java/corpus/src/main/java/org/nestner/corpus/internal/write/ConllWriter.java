package org.nestner.corpus.internal.write;

import java.io.IOException;
import java.io.Writer;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import org.nestner.corpus.Annotation;
import org.nestner.corpus.Document;
import org.nestner.corpus.internal.JsonText;
import org.nestner.corpus.internal.Warnings;
import org.nestner.corpus.internal.read.ConllComment;
import org.nestner.corpus.internal.read.ConllTags;

/**
 * Writes a token a line, with a column of BIO tags for each layer, outermost first. Comments carry
 * what columns cannot, so that a text comes back with its white space.
 */
public final class ConllWriter implements DocumentWriter {
  /** What would end a cell or a line, be trimmed from it, or not survive UTF-8. */
  private static final Pattern UNFIT = Pattern.compile("[\\x00-\\x1F\\p{Cs}]|^[ \\uFEFF]| \\z");

  private static final Pattern TAKEN_FOR_A_HEADER = Pattern.compile("^(?=-DOCSTART|# )|^\\z");

  private final Writer out;
  private final Warnings warnings;

  /** Every line gets as many columns as the deepest sentence needs, which may be the last. */
  private final Spool spool = new Spool();

  private int layers = 1;

  public ConllWriter(Writer out, Warnings warnings) {
    this.out = out;
    this.warnings = warnings;
  }

  @Override
  public void write(Document document) throws IOException {
    String id = document.id().orElse(null);
    if (id != null) {
      String quoted = JsonText.of(id);
      boolean isPlain =
          quoted.length() == id.length() + 2 && !id.isEmpty() && id.equals(id.strip());
      spool.add(Spool.NO_ROW, ConllComment.ID.with(isPlain ? id : quoted));
    }
    if (document.tokens().isPresent()) {
      List<String> tokens = document.tokens().get();
      List<String> cells = tokens.stream().map(ConllWriter::cell).toList();
      if (tokens.isEmpty() || !cells.equals(tokens)) {
        spool.add(Spool.NO_ROW, ConllComment.TOKENS.with(JsonText.of(tokens)));
      }
      writeRows(cells, document.annotations(), document);
      return;
    }
    List<TokenisedText.Part> parts = TokenisedText.of(document, warnings);
    for (int i = 0; i < parts.size(); i++) {
      if (parts.size() > 1) {
        spool.add(Spool.NO_ROW, ConllComment.PART.with((i + 1) + "/" + parts.size()));
      }
      spool.add(Spool.NO_ROW, ConllComment.TEXT.with(JsonText.of(parts.get(i).raw())));
      writeRows(parts.get(i).tokens(), parts.get(i).annotations(), document);
    }
  }

  @Override
  public void catchUp() throws IOException {
    spool.drain(out, layers, "\t" + ConllTags.OUTSIDE);
  }

  @Override
  public void close() throws IOException {
    spool.close();
  }

  private void writeRows(List<String> tokens, List<Annotation> annotations, Document document) {
    int[] layerOf = Layers.outerFirst(annotations);
    String[][] tags = new String[Math.max(1, Layers.count(layerOf))][tokens.size()];
    layers = Math.max(layers, tags.length);
    for (String[] layer : tags) {
      Arrays.fill(layer, ConllTags.OUTSIDE);
    }
    for (int i = 0; i < layerOf.length; i++) {
      Annotation annotation = annotations.get(i);
      String label =
          ConllTags.JOINT
              .matcher(UNFIT.matcher(annotation.label()).replaceAll("_"))
              .replaceAll("_");
      if (!label.equals(annotation.label())) {
        warnings.add(
            "mentions whose label CoNLL cannot hold, written with \"_\" in it", document.origin());
      }
      Arrays.fill(tags[layerOf[i]], annotation.start(), annotation.end(), "I-" + label);
      tags[layerOf[i]][annotation.start()] = "B-" + label;
    }
    for (int at = 0; at < tokens.size(); at++) {
      StringBuilder row = new StringBuilder(tokens.get(at));
      for (String[] layer : tags) {
        row.append('\t').append(layer[at]);
      }
      spool.add(tags.length, row.toString());
    }
    spool.add(Spool.NO_ROW, "");
  }

  private static String cell(String token) {
    return TAKEN_FOR_A_HEADER.matcher(UNFIT.matcher(token).replaceAll("_")).replaceFirst("_");
  }
}
