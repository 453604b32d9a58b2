package org.nestner.corpus.internal.read;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.nestner.corpus.Document;
import org.nestner.corpus.internal.InputException;
import org.nestner.internal.json.Json;
import org.nestner.internal.json.JsonObject;
import org.nestner.io.internal.Printable;

/**
 * Reads mentions from the cells of a table, as Label Studio's exports and data frames have them.
 */
public final class MentionCells {
  /** The start of a list of triples or of objects with offsets, perhaps with its quotes doubled. */
  private static final Pattern LIST =
      Pattern.compile(
          "\\[\\s*+(?:[\\[(]\\s*+\\d++\\s*+,\\s*+\\d++\\s*+,\\s*+[\"']|\\{[^{}]{0,2000}?[\"']start(?:_offset)?[\"']++\\s*+:\\s*+\\d)");

  private static final Pattern TUPLE =
      Pattern.compile("\\((\\s*+\\d++\\s*+,\\s*+\\d++\\s*+,\\s*+(?:'[^']*+'|\"[^\"]*+\")\\s*+)\\)");
  private static final Set<String> USUAL_NAMES =
      Set.of("label", "labels", "spans", "ents", JsonMentions.ENTITIES);

  private final List<String> names;
  private final int textColumn;
  private final Context context;
  private final MentionLists lists;
  private final int named;

  MentionCells(List<String> names, int textColumn, String file, Context context) {
    this.names = names;
    this.textColumn = textColumn;
    this.context = context;
    String given = context.options().mentionsField();
    this.named =
        given == null
            ? -1
            : names.stream().map(TableRows::key).toList().indexOf(TableRows.key(given));
    if (given != null && named < 0) {
      throw new InputException(file, "no column is named " + Printable.quote(given));
    }
    this.lists =
        new MentionLists(
            given == null
                ? context
                : new Context(
                    context.options().mentionsField(names.get(named)), context.warnings()));
  }

  /** Whether a cell or a member lists mentions. */
  public static boolean isList(String value) {
    return value.startsWith("[") && LIST.matcher(value).lookingAt();
  }

  /** Whether the first lines of a file are those of a table with mentions. */
  static boolean recognises(List<String> sample) {
    for (char separator : TableRows.SEPARATORS) {
      List<String> header =
          TableRows.cells(
                  sample.stream()
                      .filter(line -> !line.isBlank() && !line.contains("sep="))
                      .findFirst()
                      .orElse(""),
                  separator)
              .stream()
              .map(TableRows::key)
              .toList();
      if (header.size() > 1
          && (header.contains("annotationid")
              || (header.contains("text")
                  && sample.stream().anyMatch(line -> LIST.matcher(line).find())))) {
        return true;
      }
    }
    return false;
  }

  /** The row's document with its mentions, or null for a task that nobody has annotated. */
  @Nullable Document mark(Document document, List<String> cells) {
    String origin = document.origin();
    ObjectNode row = Json.object();
    boolean hasList = false;
    boolean mayHaveList = names.contains("annotation_id");
    for (int column = 0; column < Math.min(names.size(), cells.size()); column++) {
      String name = names.get(column);
      String cell = cells.get(column).strip();
      boolean isEmpty = cell.isEmpty() || cell.equals("[]");
      mayHaveList |= isEmpty && (column == named || USUAL_NAMES.contains(name));
      if (!isEmpty && (column == named || (named < 0 && column != textColumn && isList(cell)))) {
        row.set(name, parse(cell, name, origin));
        hasList = true;
      } else if (name.equals("annotation_id") || name.equals("was_cancelled")) {
        row.put(name, cell);
      }
    }
    JsonObject json = JsonObject.of(row, problem -> new BadRecord(origin, problem));
    if (LabelStudio.isUnannotatedShortTask(json)) {
      context.warn(LabelStudio.UNANNOTATED, origin);
      return null;
    }
    if (!hasList && !mayHaveList && context.requiresMentions()) {
      throw new InputException(
          origin,
          "no cell lists mentions. Give an annotated format, or name their column with"
              + " --mentions-field");
    }
    return hasList ? lists.mark(document, json) : document;
  }

  /** JSON, or a list as Python prints it. */
  private static JsonNode parse(String cell, String column, String origin) {
    try {
      return JsonRecord.parseLoosely(
          cell.matches("(?s)\\[\\s*\\(.*") ? TUPLE.matcher(cell).replaceAll("[$1]") : cell, origin);
    } catch (JsonProcessingException e) {
      throw new BadRecord(
          origin,
          "the cell of "
              + Printable.quote(column)
              + " is no JSON list of mentions: "
              + Json.problem(e));
    }
  }
}
