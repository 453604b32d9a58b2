package org.nestner.corpus.internal.read;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.nestner.corpus.ReadOptions;

/** Rewrites rows, however they were saved, as plain cells between tabs with tags such as B-PER. */
final class ConllDialect {
  private static final Pattern TAG_CELL =
      Pattern.compile("\"?(?:[Oo]|[BIES][-_][^\\s,;\"][^,;\"]*)\"?");
  private static final Pattern QUOTED = Pattern.compile("\"(?:[^\"]|\"\")++\"");

  /** In a column of labels without prefixes, at least one row in so many is outside any mention. */
  private static final int OUTSIDE_EVERY = 4;

  private final ReadOptions options;
  private List<String> sample;
  private @Nullable UnaryOperator<String> rewriting;
  private boolean hasPrefixes = true;

  ConllDialect(List<String> lines, ReadOptions options) {
    this.options = options;
    this.sample = lines;
    if (ConllComment.showOwnOutput(lines)) {
      return;
    }
    separateByTabs();
    joinSpacedLabels();
    respellTags();
  }

  /** The first lines, rewritten. */
  List<String> sample() {
    return sample;
  }

  /** Whether the tags marked where mentions begin before they were rewritten. */
  boolean hasPrefixes() {
    return hasPrefixes;
  }

  void applyTo(LineReader lines) {
    if (rewriting != null) {
      lines.rewrite(rewriting);
    }
  }

  /** Whether cells follow each tag that may be another column as well as the rest of its label. */
  boolean mayHaveSpacedLabels() {
    List<List<String>> rows = spacedRows();
    return options.tagColumns().isEmpty()
        && !rows.isEmpty()
        && rows.stream().allMatch(row -> !row.contains(ConllTags.OUTSIDE) && hasWordsAfterTag(row));
  }

  private void then(UnaryOperator<String> step) {
    UnaryOperator<String> before = rewriting;
    rewriting = before == null ? step : line -> step.apply(before.apply(line));
    sample = sample.stream().map(step).toList();
  }

  private void separateByTabs() {
    List<String> rows = ConllLayout.rows(sample);
    if (rows.stream().anyMatch(row -> row.contains("\t"))) {
      if (isQuoted(rows)) {
        then(
            line ->
                String.join(
                    "\t", Stream.of(line.split("\t", -1)).map(ConllDialect::unquoted).toList()));
      }
      return;
    }
    for (String separator : List.of(",", ";")) {
      long tagged =
          rows.stream()
              .filter(
                  row ->
                      Stream.of(row.split(separator, -1))
                          .skip(1)
                          .anyMatch(TAG_CELL.asMatchPredicate()))
              .count();
      long empty = rows.stream().filter(row -> row.replace(separator, "").isBlank()).count();
      if (2 * tagged > rows.size() - empty) {
        then(line -> fromCsv(line, separator.charAt(0)));
        return;
      }
    }
    if (isQuoted(rows) && rows.stream().anyMatch(row -> row.endsWith(" \"O\""))) {
      then(line -> fromCsv(line, ' '));
    }
  }

  /** A quotation mark is a common token, so quoting must show itself and have no exception. */
  private static boolean isQuoted(List<String> rows) {
    List<String> cells =
        rows.stream()
            .flatMap(row -> ConllLayout.cells(row).stream())
            .filter(cell -> cell.startsWith("\""))
            .toList();
    return cells.stream().allMatch(QUOTED.asMatchPredicate())
        && cells.stream()
            .map(ConllDialect::unquoted)
            .anyMatch(
                cell ->
                    TAG_CELL.matcher(cell).matches() || cell.contains("\"") || cell.equals(","));
  }

  private static String unquoted(String cell) {
    return QUOTED.matcher(cell).matches()
        ? cell.substring(1, cell.length() - 1).replace("\"\"", "\"")
        : cell.equals("\"\"") ? "" : cell;
  }

  private static String fromCsv(String line, char separator) {
    return line.startsWith("# ") || line.isBlank()
        ? line
        : String.join("\t", TableRows.cells(line, separator));
  }

  /** Where nothing ever follows an O, what follows another tag is the rest of its label. */
  private void joinSpacedLabels() {
    List<List<String>> rows = spacedRows();
    List<List<String>> outside =
        rows.stream()
            .filter(row -> lastTag(row) > 0 && row.get(lastTag(row)).equals(ConllTags.OUTSIDE))
            .toList();
    if (outside.isEmpty()
        || outside.stream().anyMatch(ConllDialect::hasWordsAfterTag)
        || rows.stream()
            .noneMatch(row -> hasWordsAfterTag(row) && lastTag(row) == outside.get(0).size() - 1)) {
      return;
    }
    int tag = outside.get(0).size() - 1;
    then(
        line -> {
          List<String> row = ConllLayout.cells(line);
          return line.startsWith("#")
                  || lastTag(row) != tag
                  || row.get(tag).equals(ConllTags.OUTSIDE)
                  || !hasWordsAfterTag(row)
              ? line
              : String.join("\t", row.subList(0, tag))
                  + "\t"
                  + String.join(" ", row.subList(tag, row.size()));
        });
  }

  private List<List<String>> spacedRows() {
    List<String> rows = ConllLayout.rows(sample);
    return rows.stream().anyMatch(row -> row.contains("\t"))
        ? List.of()
        : rows.stream().map(ConllLayout::cells).toList();
  }

  private static boolean hasWordsAfterTag(List<String> row) {
    int tag = lastTag(row);
    return tag > 0 && tag < row.size() - 1 && !ConllTags.isUnset(row.get(tag + 1));
  }

  private static int lastTag(List<String> row) {
    return IntStream.range(1, row.size())
        .filter(at -> ConllTags.isTag(row.get(at)))
        .max()
        .orElse(-1);
  }

  private void respellTags() {
    List<List<String>> columns = ConllLayout.columnsOf(sample);
    boolean hasUsualTags =
        columns.stream()
            .skip(1)
            .anyMatch(
                column ->
                    ConllLayout.holdsMentions(column)
                        && column.stream()
                            .anyMatch(cell -> cell.length() > 2 && ConllTags.isTag(cell)));
    for (int at = 1; at < columns.size(); at++) {
      List<String> column = columns.get(at);
      boolean isNamed = options.tagColumns().contains(at + 1);
      boolean isFree = options.tagColumns().isEmpty() && !hasUsualTags;
      if (!options.tagNames().isEmpty() && (isNamed || (isFree && at == columns.size() - 1))) {
        hasPrefixes &= TagStyle.of(options.tagNames()).orElse(null) != TagStyle.NO_PREFIX;
        respell(at, columns.size(), TagStyle.naming(options.tagNames()));
      }
      TagStyle style = TagStyle.of(column).orElse(TagStyle.USUAL);
      long outside = column.stream().filter(TagStyle::isOutside).count();
      boolean isEvident =
          style == TagStyle.LOOSE_PREFIX || OUTSIDE_EVERY * outside >= column.size();
      if (style != TagStyle.USUAL && (isNamed || (isFree && isEvident))) {
        hasPrefixes &= style != TagStyle.NO_PREFIX;
        respell(at, columns.size(), style::toUsual);
      }
    }
  }

  private void respell(int column, int width, UnaryOperator<String> spelling) {
    boolean hasTabs = ConllLayout.rows(sample).stream().anyMatch(row -> row.contains("\t"));
    then(
        line -> {
          List<String> row = new ArrayList<>(ConllLayout.cells(line));
          if (row.size() != width
              || (!line.contains("\t") && (hasTabs || line.startsWith("#")))
              || line.startsWith(ConllLayout.DOCUMENT_START)
              || ConllHeader.isColumnName(row.get(column))) {
            return line;
          }
          row.set(column, spelling.apply(row.get(column)));
          return String.join(hasTabs ? "\t" : " ", row);
        });
  }
}
