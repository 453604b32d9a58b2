package org.nestner.server.internal.presidio;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import org.nestner.server.internal.http.Json;
import org.nestner.server.internal.http.Members;
import org.nestner.server.internal.http.Refusal;
import org.nestner.server.internal.http.Reply;
import org.nestner.server.internal.http.ReplySize;
import org.nestner.server.internal.http.Route;

/** Presidio's anonymizer service, which changes the spans that a client names and runs no model. */
public final class Anonymizer {
  private static final String DEFAULT = "DEFAULT";

  private final Map<String, Operator> operators = new HashMap<>();
  private final ReplySize size = new ReplySize();

  private Anonymizer(Members json, List<String> available) {
    json.names().forEach(type -> operators.put(type, Operator.read(json.object(type), available)));
  }

  public static List<Route> routes() {
    return List.of(
        Route.post("/anonymize", Anonymizer::anonymize),
        Route.post("/deanonymize", Anonymizer::deanonymize),
        Route.constant("/anonymizers", Reply.json(Json.strings(Operator.ANONYMIZERS))),
        Route.constant("/deanonymizers", Reply.json(Json.strings(Operator.DEANONYMIZERS))));
  }

  private static JsonNode anonymize(Members body) {
    requireContent(body).only("text", "analyzer_results", "anonymizers");
    Anonymizer anonymizer = new Anonymizer(body.object("anonymizers"), Operator.ANONYMIZERS);
    anonymizer.operators.putIfAbsent(DEFAULT, Operator.DEFAULT);
    if (!body.has("analyzer_results")) {
      throw Refusal.invalid("Invalid input, request must contain analyzer results");
    }
    return anonymizer.changeAll(body, "analyzer_results", Conflicts::resolve);
  }

  private static JsonNode deanonymize(Members body) {
    requireContent(body).only("text", "anonymizer_results", "deanonymizers");
    return new Anonymizer(body.object("deanonymizers"), Operator.DEANONYMIZERS)
        .changeAll(body, "anonymizer_results", (targets, text) -> targets);
  }

  private static Members requireContent(Members body) {
    if (body.names().isEmpty()) {
      throw new Refusal(400, "Invalid request json");
    }
    return body;
  }

  private JsonNode changeAll(
      Members body, String spansName, BiFunction<List<Target>, int[], List<Target>> settle) {
    List<String> texts = body.texts("text");
    boolean isMany = body.get("text").isArray();
    List<List<Members>> spans =
        isMany ? body.listsOfObjects(spansName) : List.of(body.objects(spansName));
    if (spans.size() != texts.size()) {
      throw body.mustBe(spansName, "one list for each text");
    }
    ArrayNode results = Json.array();
    for (int i = 0; i < texts.size(); i++) {
      int[] text = texts.get(i).codePoints().toArray();
      List<Target> targets =
          spans.get(i).stream().map(json -> Target.read(json, text.length)).toList();
      results.add(change(text, settle.apply(targets, text)));
    }
    return isMany ? results : results.path(0);
  }

  /** The items stand at the offsets of the new text, and the last comes first. */
  private ObjectNode change(int[] text, List<Target> targets) {
    StringBuilder changed = new StringBuilder();
    List<ObjectNode> items = new ArrayList<>();
    int read = 0;
    int written = 0;
    for (Target target : targets.stream().sorted(Target.IN_ORDER).toList()) {
      if (target.start() > read) {
        changed.append(slice(text, read, target.start()));
        written += target.start() - read;
      }
      read = Math.max(read, target.end());
      Operator operator = operatorFor(target.type());
      // The originals count too: spans that cross can cover the text many times over.
      String original = size.count(slice(text, target.start(), target.end()));
      String replacement = size.count(operator.change().apply(original, target.type()));
      int start = written;
      changed.append(replacement);
      written += replacement.codePointCount(0, replacement.length());
      items.add(
          Json.object()
              .put("start", start)
              .put("end", written)
              .put("entity_type", target.type())
              .put("text", replacement)
              .put("operator", operator.name())
              .put("score", target.score()));
    }
    Collections.reverse(items);
    return Json.object()
        .put("text", changed.append(slice(text, read, text.length)).toString())
        .set("items", Json.array().addAll(items));
  }

  private Operator operatorFor(String type) {
    Operator operator = operators.getOrDefault(type, operators.get(DEFAULT));
    if (operator == null) {
      throw Refusal.invalid("deanonymizers has neither " + type + " nor DEFAULT.");
    }
    return operator;
  }

  private static String slice(int[] text, int from, int to) {
    return new String(text, from, to - from);
  }
}
