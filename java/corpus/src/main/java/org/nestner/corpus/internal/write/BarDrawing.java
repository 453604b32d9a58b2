package org.nestner.corpus.internal.write;

import java.io.IOException;
import java.io.Writer;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.nestner.corpus.Annotation;
import org.nestner.corpus.Document;
import org.nestner.io.internal.Printable;

/**
 * Draws one text with a bar under each mention. Each run of the text is a grid, with the words in
 * its first row and a row for each layer below. The browser wraps the grids as it would words, so
 * the page needs no script for its layout and fits any width.
 */
final class BarDrawing {
  /** The grid row of the bars nearest to the words, counted from 1. */
  private static final int FIRST_ROW = 2;

  private final Writer out;
  private final String text;

  private final List<Annotation> annotations;
  private final int[] layers;
  private final Legend legend;

  BarDrawing(Writer out, Document text, Legend legend) {
    this.out = out;
    this.text = text.text();

    this.annotations = text.annotations();
    this.layers = Layers.innerFirst(annotations);
    this.legend = legend;
  }

  void write() throws IOException {
    boolean isIsolated = false;
    for (Runs.Run run : Runs.of(text, annotations)) {
      // Grids have no direction of their own, so those that bars join take it from their words.
      boolean isJoined =
          run.mentions().stream()
              .anyMatch(mention -> annotations.get(mention).start() < run.start());
      if (!isJoined) {
        out.write(isIsolated ? "</bdi>" : "");
        isIsolated = !run.mentions().isEmpty();
        out.write(isIsolated ? "<bdi>" : "");
      }
      if (run.mentions().isEmpty()) {
        writeText(run.start(), run.end());
      } else {
        writeGrid(run);
      }
    }
    out.write(isIsolated ? "</bdi>" : "");
  }

  private void writeGrid(Runs.Run run) throws IOException {
    int[] edges =
        IntStream.concat(
                IntStream.of(run.start(), run.end()),
                run.mentions().stream()
                    .map(annotations::get)
                    .flatMapToInt(each -> IntStream.of(each.start(), each.end())))
            .filter(edge -> edge >= run.start() && edge <= run.end())
            .distinct()
            .sorted()
            .toArray();
    // A line break ends its run, and must follow the grid to break the line.
    int visibleEnd = run.end();
    while (visibleEnd > run.start() && Runs.isLineBreak(text.charAt(visibleEnd - 1))) {
      visibleEnd--;
    }
    out.write("<span class=\"run\">");
    for (int column = 1; column < edges.length; column++) {
      out.write("<span>");
      writeText(Math.min(edges[column - 1], visibleEnd), Math.min(edges[column], visibleEnd));
      out.write("</span>");
    }
    for (int mention : run.mentions()) {
      writeBar(mention, run, edges);
    }
    out.write("</span>");
    writeText(visibleEnd, run.end());
  }

  private void writeBar(int mention, Runs.Run run, int[] edges) throws IOException {
    Annotation annotation = annotations.get(mention);
    boolean isFirst = annotation.start() >= run.start();
    boolean isLast = annotation.end() <= run.end();
    int row = FIRST_ROW + layers[mention];
    int from = Arrays.binarySearch(edges, Math.max(annotation.start(), run.start())) + 1;
    int to = Arrays.binarySearch(edges, Math.min(annotation.end(), run.end())) + 1;
    String ends = (isFirst ? " first" : "") + (isLast ? " last" : "");
    String classes = " class=\"l" + legend.number(annotation.label()) + ends + "\"";
    if (layers[mention] > 0 && (isFirst || isLast)) {
      // Guides from a low bar's ends up to its words.
      out.write("<u" + classes + area(FIRST_ROW, from, row, to) + "></u>");
    }
    out.write("<i" + classes + area(row, from, row + 1, to) + " data-mention=\"" + mention + "\"");
    if (isFirst) {
      String label = Html.of(Printable.line(annotation.label()));
      out.write(
          " data-label=\""
              + label
              + (annotation.pass() == null ? "" : "\" data-pass=\"" + annotation.pass()));
      out.write("\" tabindex=\"0\" role=\"note\" title=\"" + label + details(annotation) + "\"");
    }
    out.write("></i>");
  }

  private static String area(int top, int from, int bottom, int to) {
    return " style=\"grid-area:%s/%s/%s/%s\"".formatted(top, from, bottom, Math.max(to, from + 1));
  }

  private String details(Annotation annotation) {
    String words = text.substring(annotation.start(), annotation.end());
    return (annotation.score() == null
            ? ""
            : String.format(Locale.ROOT, " · score %.2f", annotation.score()))
        + (annotation.pass() == null ? "" : " · pass " + annotation.pass())
        + "&#10;"
        + Html.of(Printable.shortened(Printable.line(words), 160));
  }

  private void writeText(int start, int end) throws IOException {
    out.write(Html.of(text.substring(start, end)));
  }
}
