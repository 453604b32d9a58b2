package org.nestner.corpus.internal.read;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import org.nestner.OffsetUnit;
import org.nestner.corpus.Annotation;
import org.nestner.corpus.Document;
import org.nestner.internal.json.JsonObject;

/** doccano counts UTF-16 units and quotes no text, so only the shape of a line shows its unit. */
final class Doccano {
  private static final List<String> OWN_MEMBERS =
      List.of("Comments", "comments", "annotation_approver");

  private Doccano() {}

  /** Whether the list in this member is from doccano's own export. */
  static boolean wrote(JsonObject json, String key) {
    JsonNode first = json.raw(key).path(0);
    boolean hasOwnMember =
        OWN_MEMBERS.stream()
            .anyMatch(
                name ->
                    json.keys().contains(name)
                        && (!json.has(name)
                            || !json.raw(name).isTextual()
                            || name.endsWith("approver")));
    return first.has("start_offset")
        || (first.isArray() && (hasOwnMember || (json.has("id") && json.has("data"))));
  }

  /**
   * Some releases write only an id, a text and lists of three, as people's scripts do. Where an
   * emoji makes the unit matter and no cut word has settled it, as in Chinese, the user must.
   */
  static void requireKnownUnit(Document marked, JsonObject json, String key, Context context) {
    if (context.options().offsets() != null
        || context.options().trustOffsets()
        || !key.startsWith("label")
        || !json.has("id")
        || !json.raw(key).path(0).isArray()
        || marked.tokens().isPresent()
        || Standoff.hasRuledOut(OffsetUnit.UTF_16, context)) {
      return;
    }
    int end = marked.annotations().stream().mapToInt(Annotation::end).max().orElse(0);
    if (marked.text().codePointCount(0, end) < end) {
      throw new BadRecord(
          marked.origin(),
          "an emoji or a rare character stands before a mention, so the unit of its offsets"
              + " matters. Give --offsets utf-16 for doccano, or --offsets code-points");
    }
  }
}
