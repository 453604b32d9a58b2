package org.nestner.corpus.internal.write;

import java.io.IOException;
import java.io.Writer;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.QuoteMode;
import org.jspecify.annotations.Nullable;
import org.nestner.OffsetUnit;
import org.nestner.corpus.Annotation;
import org.nestner.corpus.Document;
import org.nestner.corpus.internal.ColumnNames;
import org.nestner.corpus.internal.JsonText;
import org.nestner.corpus.internal.Warnings;
import org.nestner.corpus.internal.read.MentionCells;
import org.nestner.internal.nesting.Parents;

/** A row for each mention, which ends in the other fields of its document. */
public final class CsvWriter implements DocumentWriter {
  private static final List<String> OWN_COLUMNS =
      List.of(
          "document",
          "start",
          "end",
          "label",
          "text",
          "score",
          "parent",
          "rule",
          "source",
          "entity",
          "alternatives");
  private static final Set<String> NEVER_COLUMNS = Set.of("tokens", "entities", "ner_tags");
  private static final Set<String> LIST_NAMES = Set.of("label", "labels", "spans", "ents");
  private static final CSVFormat QUOTED =
      CSVFormat.RFC4180.builder().setQuoteMode(QuoteMode.ALL_NON_NULL).get();

  private final Writer out;
  private final OffsetUnit unit;
  private final Warnings warnings;

  /** The header names the fields of all documents, so the rows wait for it. */
  private final Spool spool = new Spool();

  private final Set<String> columns = new LinkedHashSet<>();
  private boolean hasHeader;
  private long documents;

  public CsvWriter(Writer out, OffsetUnit unit, Warnings warnings) {
    this.unit = unit;
    this.out = out;
    this.warnings = warnings;
  }

  @Override
  public void write(Document document) throws IOException {
    if (++documents > 1 && document.annotations().isEmpty()) {
      return;
    }
    Map<String, String> fields = new LinkedHashMap<>();
    for (Document.Field field : document.fields()) {
      if (!field.isText() && !NEVER_COLUMNS.contains(field.name()) && !listsMentions(field)) {
        fields.put(field.name(), field.value());
      }
    }
    if (!hasHeader) {
      columns.addAll(fields.keySet());
    } else if (!columns.containsAll(fields.keySet())) {
      warnings.add(
          "documents with fields that came after a pause in the input, written without them",
          document.origin());
    }
    IntUnaryOperator offset = document.offsetsIn(unit);
    int[] parents = document.parents();
    for (int i = 0; i < parents.length; i++) {
      Annotation mention = document.annotations().get(i);
      Stream<@Nullable Object> own =
          Stream.of(
              document.id().orElse(Long.toString(documents)),
              offset.applyAsInt(mention.start()),
              offset.applyAsInt(mention.end()),
              mention.label(),
              document.text(mention),
              mention.score(),
              parents[i] == Parents.NONE ? "" : parents[i],
              mention.rule(),
              mention.source(),
              mention.entity(),
              mention.alternatives().isEmpty()
                  ? ""
                  : JsonText.of(JsonOutput.alternatives(mention)));
      spool.add(
          columns.size(), row(Stream.concat(own, columns.stream().map(fields::get)).toList()));
    }
  }

  @Override
  public void catchUp() throws IOException {
    if (documents > 0) {
      finish();
    }
  }

  @Override
  public void finish() throws IOException {
    if (!hasHeader) {
      out.append(
              row(
                  ColumnNames.distinct(
                      Stream.concat(OWN_COLUMNS.stream(), columns.stream()).toList())))
          .append('\n');
      hasHeader = true;
    }
    spool.drain(out, columns.size(), ",");
  }

  @Override
  public void close() throws IOException {
    spool.close();
  }

  /** Another tool's list would be repeated whole on the row of each of its mentions. */
  private static boolean listsMentions(Document.Field field) {
    return MentionCells.isList(field.value())
        || (LIST_NAMES.contains(field.name()) && field.value().equals("[]"));
  }

  private static String row(List<? extends @Nullable Object> cells) throws IOException {
    StringBuilder row = new StringBuilder();
    for (int i = 0; i < cells.size(); i++) {
      String cell = Spreadsheets.asText(Objects.toString(cells.get(i), ""));
      // A spreadsheet that is set to another separator would start a new cell, or formula, there.
      boolean hasSeparator = cell.contains(";") || cell.contains("\t");
      (hasSeparator ? QUOTED : CSVFormat.RFC4180).print(cell, row, i == 0);
    }
    return row.toString();
  }
}
