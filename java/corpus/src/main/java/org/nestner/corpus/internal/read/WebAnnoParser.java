package org.nestner.corpus.internal.read;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.nestner.OffsetUnit;
import org.nestner.corpus.Annotation;
import org.nestner.corpus.Document;
import org.nestner.io.internal.Printable;

/**
 * Reads WebAnno TSV 3: a document for each sentence, or for those that one mention runs through.
 */
final class WebAnnoParser implements Parser {
  private static final String TEXT = "#Text=";
  private static final Pattern ROW =
      Pattern.compile("\\d+-\\d+(\\.\\d+)?[\\t ]+(\\d{1,9})-(\\d{1,9})[\\t ]");

  /** One of a cell's stacked values, and the number that ties it to the same mention's others. */
  private static final Pattern VALUE =
      Pattern.compile("((?:[^\\\\|\\[]|\\\\.)++)(?:\\[(\\d+)\\])?");

  private static final Pattern ESCAPE = Pattern.compile("\\\\(.)");
  private static final Pattern QUOTED_CELL = Pattern.compile("(?<![^\\t])\"([^\\t]*)\"(?![^\\t])");
  private static final int WIDEST_GAP = 256;

  /** A token, or a part of one, with offsets in UTF-16 units of the whole file's text. */
  private record Row(Line line, int start, int end, boolean isPart, List<String> cells) {
    String token() {
      return unescaped(cells.get(2));
    }

    String cell(WebAnnoLayers.Column column) {
      if (column.index() >= cells.size()) {
        throw line.bad(
            "the row has no column " + (column.index() + 1) + ". Separate columns with tabs");
      }
      return cells.get(column.index());
    }
  }

  private record Sentence(String text, List<Row> rows) {}

  private final LineReader lines;
  private final Context context;
  private final List<WebAnnoLayers.Column> columns;
  private final ConllTags tags;
  private List<Line> ahead = List.of();

  WebAnnoParser(LineReader lines, Context context) throws IOException {
    this.lines = lines;
    this.context = context;
    this.tags = new ConllTags(context);
    List<String> sample = lines.peekSample();
    if (sample.stream().anyMatch(line -> line.contains("# webanno.") || line.startsWith("#id="))) {
      throw new BadRecord(lines.name(), "this is WebAnno's TSV 2. Export it as WebAnno TSV 3");
    }
    if (sample.stream().anyMatch(line -> line.startsWith("\"1-1\"\t"))) {
      lines.rewrite(line -> QUOTED_CELL.matcher(line).replaceAll("$1").replace("\"\"", "\""));
    }
    this.columns =
        context.readsMentions() ? WebAnnoLayers.of(sample, lines.name(), context) : List.of();
  }

  static boolean recognises(List<String> sample) {
    List<String> rows = sample.stream().filter(line -> !JsonLinesParser.isSkipped(line)).toList();
    return sample.stream()
            .anyMatch(line -> line.startsWith("#FORMAT=WebAnno") || line.startsWith("#id=1"))
        || (!rows.isEmpty()
            && rows.stream().allMatch(row -> row.contains("\t") && ROW.matcher(row).lookingAt()));
  }

  @Override
  public @Nullable Document next() throws IOException {
    List<Line> block = ahead.isEmpty() ? nextSentence() : ahead;
    if (block.isEmpty()) {
      return null;
    }
    List<List<Line>> blocks = new ArrayList<>(List.of(block));
    long length = 0;
    for (ahead = nextSentence();
        !Collections.disjoint(ties(block), ties(ahead));
        ahead = nextSentence()) {
      block = ahead;
      blocks.add(block);
      length += block.stream().mapToLong(line -> line.raw().length()).sum();
      LineReader.requireShort(blocks.get(0).get(0).origin(), length);
    }
    return document(blocks.stream().map(WebAnnoParser::sentence).toList());
  }

  /** A sentence ends at the next text after its rows, whatever blank lines part those. */
  private List<Line> nextSentence() throws IOException {
    List<Line> block;
    do {
      block =
          lines.nextLines(
              (before, line) ->
                  line.text().startsWith(TEXT)
                      && !before.get(before.size() - 1).text().startsWith(TEXT));
      // Above the first text stand the header and any title.
    } while (!block.isEmpty() && block.stream().noneMatch(WebAnnoParser::isRow));
    return block;
  }

  private static boolean isRow(Line line) {
    return !line.text().startsWith("#")
        && (line.text().strip().contains("\t")
            || Character.isDigit(line.text().stripLeading().charAt(0)));
  }

  /** The numbered mentions of a sentence, each with its column. */
  private Set<String> ties(List<Line> block) {
    Set<String> ties = new HashSet<>();
    for (Line line : block) {
      List<String> cells =
          isRow(line) && line.text().contains("]") ? ConllLayout.cells(line.text()) : List.of();
      for (WebAnnoLayers.Column column : columns) {
        String cell = column.index() < cells.size() ? cells.get(column.index()) : "";
        VALUE
            .matcher(cell)
            .results()
            .filter(value -> value.group(2) != null)
            .forEach(value -> ties.add(column.index() + " " + value.group(2)));
      }
    }
    return ties;
  }

  private static Sentence sentence(List<Line> block) {
    StringJoiner text = new StringJoiner("\n");
    List<Row> rows = new ArrayList<>();
    for (Line line : block) {
      line.requireDecoded();
      if (line.text().startsWith(TEXT)) {
        text.add(unescaped(line.text().substring(TEXT.length())));
      } else if (!line.text().startsWith("#")) {
        rows.add(row(line));
      }
    }
    if (text.length() == 0) {
      throw rows.get(0).line().bad("no " + TEXT + " line stands directly above this row");
    }
    return new Sentence(text.toString().stripTrailing(), rows);
  }

  private static Row row(Line line) {
    Matcher row = ROW.matcher(line.text().stripLeading());
    List<String> cells = ConllLayout.cells(line.text());
    if (!row.lookingAt()
        || cells.size() < WebAnnoLayers.FIRST_COLUMN
        || Integer.parseInt(row.group(3)) < Integer.parseInt(row.group(2))) {
      throw line.bad(
          Printable.quote(line.text()) + " is not a WebAnno row, such as \"1-1 0-3 Ada\"");
    }
    return new Row(
        line,
        Integer.parseInt(row.group(2)),
        Integer.parseInt(row.group(3)),
        row.group(1) != null,
        cells);
  }

  private Document document(List<Sentence> sentences) {
    List<Row> rows = sentences.stream().flatMap(each -> each.rows().stream()).toList();
    String origin = rows.get(0).line().origin();
    int base = rows.get(0).start();
    StringBuilder text = new StringBuilder();
    for (Sentence sentence : sentences) {
      // The format does not record what stands between sentences.
      int gap = sentence.rows().get(0).start() - base - text.length();
      text.append(" ".repeat(Math.max(0, Math.min(gap, WIDEST_GAP)))).append(sentence.text());
      BadRecord.requireWithinLimit(origin, text.length());
    }
    List<Claim> claims = new ArrayList<>();
    for (WebAnnoLayers.Column column : columns) {
      claims.addAll(
          holdsTags(rows, column) ? tagged(rows, column, base) : spans(rows, column, base));
    }
    Document document = Document.ofText(text.toString(), origin);
    return new Standoff(document.text(), false, claims, context, OffsetUnit.UTF_16)
        .annotate(document);
  }

  /** Some projects annotate each token with a tag such as B-PER. */
  private static boolean holdsTags(List<Row> rows, WebAnnoLayers.Column column) {
    return rows.stream()
        .map(row -> row.cell(column))
        .allMatch(cell -> cell.equals("_") || (ConllTags.isTag(cell) && !cell.contains("[")));
  }

  private List<Claim> tagged(List<Row> rows, WebAnnoLayers.Column column, int base) {
    List<Row> tokens = rows.stream().filter(row -> !row.isPart()).toList();
    List<String> cells = tokens.stream().map(row -> unescaped(row.cell(column))).toList();
    return tags.decode(cells, rows.get(0).line().origin()).stream()
        .map(run -> claim(tokens.subList(run.start(), run.end()), run.label(), base))
        .toList();
  }

  private List<Claim> spans(List<Row> rows, WebAnnoLayers.Column column, int base) {
    record Mention(String label, String tie) {}
    Map<Mention, List<Row>> mentions = new LinkedHashMap<>();
    for (Row row : rows) {
      for (MatchResult value : VALUE.matcher(row.cell(column)).results().toList()) {
        String tie = value.group(2) != null ? value.group(2) : row.cells().get(0);
        if (!value.group(1).equals("_") && !value.group(1).equals(ConllTags.OUTSIDE)) {
          mentions
              .computeIfAbsent(new Mention(value.group(1), tie), unused -> new ArrayList<>())
              .add(row);
        }
      }
    }
    List<Claim> claims = new ArrayList<>();
    mentions.forEach(
        (mention, own) -> {
          if (own.stream().allMatch(row -> row.start() == row.end())) {
            context.warn("WebAnno spans that cover no text, left out", own.get(0).line().origin());
          } else if (!mention.label().equals("*")) {
            claims.add(claim(own, unescaped(mention.label()), base));
          } else if (column.feature().isEmpty()) {
            claims.add(claim(own, column.layerName(), base));
          } else {
            context.warn("WebAnno spans without a label, left out", own.get(0).line().origin());
          }
        });
    return claims;
  }

  private static Claim claim(List<Row> rows, String label, int base) {
    Row first = rows.get(0);
    StringJoiner quote = new StringJoiner(" ");
    int end = first.start();
    for (Row row : rows) {
      quote.add(row.start() >= end ? row.token() : "");
      end = Math.max(end, row.end());
    }
    if (first.start() < base) {
      throw first.line().bad("the row starts before its sentence");
    }
    if (end == first.start()) {
      throw first.line().bad("the mention covers no text");
    }
    return new Claim(
        first.line().origin(),
        "the mention",
        List.of(new Annotation(first.start() - base, end - base, label)),
        quote.toString());
  }

  private static String unescaped(String value) {
    return ESCAPE
        .matcher(value)
        .replaceAll(
            escape -> {
              int control = "tnrf".indexOf(escape.group(1));
              return control >= 0 ? "\t\n\r\f".substring(control, control + 1) : "$1";
            });
  }
}
