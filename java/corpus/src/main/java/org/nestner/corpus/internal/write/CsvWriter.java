package org.nestner.corpus.internal.write;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.QuoteMode;
import org.jspecify.annotations.Nullable;
import org.nestner.corpus.Annotation;
import org.nestner.corpus.Document;
import org.nestner.corpus.OffsetUnit;
import org.nestner.corpus.internal.Warnings;
import org.nestner.internal.nesting.Parents;

/** A row for each mention, which ends in the other fields of its document. */
public final class CsvWriter implements DocumentWriter {
  private static final List<String> OWN_COLUMNS =
      List.of("document", "start", "end", "label", "text", "score", "parent", "rule");
  private static final Set<String> NOT_REPEATED = Set.of("text", "tokens", "entities");
  private static final CSVFormat FORMAT =
      CSVFormat.RFC4180.builder().setRecordSeparator('\n').get();

  /**
   * A spreadsheet that is set to another separator would start a new cell, or formula, at these.
   */
  private static final Pattern NEEDS_QUOTES = Pattern.compile("[;\t]");

  private static final CSVFormat QUOTED =
      FORMAT.builder().setQuoteMode(QuoteMode.ALL_NON_NULL).get();

  private final Writer out;
  private final Warnings warnings;
  private @Nullable List<String> kept;
  private long documents;

  public CsvWriter(Writer out, Warnings warnings) {
    this.out = out;
    this.warnings = warnings;
  }

  @Override
  public void write(Document document) throws IOException {
    documents++;
    if (kept != null && document.annotations().isEmpty()) {
      return;
    }
    Map<String, String> fields = fields(document);
    if (kept == null) {
      kept =
          fields.keySet().stream()
              .filter(name -> name.equals("id") || !repeatsText(fields.get(name), document))
              .toList();
      writeHeader(kept);
    }
    List<String> columns = kept;
    if (fields.entrySet().stream()
        .anyMatch(
            field ->
                !columns.contains(field.getKey()) && !repeatsText(field.getValue(), document))) {
      warnings.add(
          "documents with fields that the first one lacks, written without them",
          document.origin());
    }
    IntUnaryOperator offset = OffsetUnit.CODE_POINTS.offsetsIn(document);
    int[] parents = document.parents();
    for (int i = 0; i < parents.length; i++) {
      Annotation mark = document.annotations().get(i);
      Annotation range = mark;
      Stream<Object> own =
          Stream.of(
              document.id().orElse(Long.toString(documents)),
              offset.applyAsInt(range.start()),
              offset.applyAsInt(range.end()),
              range.label(),
              document.text(range),
              Objects.toString(mark.score(), ""),
              parents[i] == Parents.NONE ? "" : parents[i],
              requireNonNullElse(mark.rule(), ""));
      writeRow(
          Stream.concat(
                  own.map(String::valueOf),
                  columns.stream().map(name -> fields.getOrDefault(name, "")))
              .toList());
    }
  }

  @Override
  public void finish() throws IOException {
    if (kept == null) {
      writeHeader(List.of());
    }
  }

  private static boolean repeatsText(@Nullable String value, Document document) {
    return value != null && !value.isEmpty() && value.equals(document.text());
  }

  private void writeHeader(List<String> fields) throws IOException {
    List<String> names = new ArrayList<>(OWN_COLUMNS);
    for (String field : fields) {
      String name = field;
      while (names.contains(name)) {
        name += "_";
      }
      names.add(name);
    }
    writeRow(names);
  }

  private void writeRow(List<String> cells) throws IOException {
    for (int i = 0; i < cells.size(); i++) {
      String cell = Spreadsheets.asText(cells.get(i));
      (NEEDS_QUOTES.matcher(cell).find() ? QUOTED : FORMAT).print(cell, out, i == 0);
    }
    FORMAT.println(out);
  }

  /** Strings as they read, and other values as they were written. */
  private static Map<String, String> fields(Document document) {
    Map<String, String> values = new LinkedHashMap<>();
    for (Document.Field field : document.fields()) {
      if (!NOT_REPEATED.contains(field.name())) {
        values.put(field.name(), field.value());
      }
    }
    return values;
  }
}
