package org.nestner.server.internal.api;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.nestner.Mention;
import org.nestner.OffsetUnit;
import org.nestner.Options;
import org.nestner.Policy;
import org.nestner.Recognizer;
import org.nestner.SentenceSplitting;
import org.nestner.redact.Hiding;
import org.nestner.redact.Mapping;
import org.nestner.redact.Redaction;
import org.nestner.redact.Redactor;
import org.nestner.redact.Span;
import org.nestner.server.internal.http.Json;
import org.nestner.server.internal.http.Members;
import org.nestner.server.internal.http.Refusal;
import org.nestner.server.internal.http.Reply;
import org.nestner.server.internal.http.ReplySize;
import org.nestner.server.internal.http.Route;

/** The endpoints under /v1. They keep no state: a mapping goes to the client and comes back. */
public final class NestnerApi {
  private final Recognizer recognizer;
  private final Redactor redactor;

  public NestnerApi(Recognizer recognizer, Redactor redactor) {
    this.recognizer = recognizer;
    this.redactor = redactor;
  }

  public List<Route> routes() {
    ObjectNode labels = Json.object();
    labels.set("recognized", Json.strings(recognizer.labels()));
    labels.set("hidden", Json.strings(redactor.labels()));
    labels.set("hideable", Json.strings(redactor.availableLabels()));
    return List.of(
        Route.post("/v1/recognize", this::recognize),
        Route.post("/v1/redact", this::redact),
        Route.post("/v1/restore", NestnerApi::restore),
        Route.constant("/v1/labels", Reply.json(labels)));
  }

  private JsonNode recognize(Members body) {
    body.only(
        "text",
        "texts",
        "labels",
        "min_score",
        "alternatives",
        "policy",
        "sentences",
        "verbatim",
        "offsets");
    Options options = Options.defaults().offsets(offsets(body));
    options = body.strings("labels").map(options::labels).orElse(options);
    options = body.score("min_score").map(options::minScore).orElse(options);
    options = body.integer("alternatives").map(options::alternatives).orElse(options);
    options = body.choice("policy", Policy.class).map(options::policy).orElse(options);
    options =
        body.choice("sentences", SentenceSplitting.class).map(options::sentences).orElse(options);
    options = body.flag("verbatim").map(options::verbatim).orElse(options);
    List<List<Mention>> found = recognizer.recognizeAll(texts(body), options);
    return reply(body, found.stream().map(NestnerApi::toJson).toList());
  }

  private JsonNode redact(Members body) {
    body.only("text", "texts", "labels", "allow", "hiding", "mapping", "offsets");
    Redactor chosen = body.strings("labels").map(redactor::withLabels).orElse(redactor);
    chosen = body.strings("allow").map(chosen::withAllowed).orElse(chosen);
    chosen = body.choice("hiding", Hiding.class).map(chosen::withHiding).orElse(chosen);
    OffsetUnit unit = offsets(body);
    List<String> texts = texts(body);
    Mapping mapping = body.has("mapping") ? mapping(body) : null;

    List<Redaction> redactions =
        mapping == null ? chosen.redactAll(texts) : chosen.redactAll(texts, mapping);
    ObjectNode reply =
        reply(
            body,
            IntStream.range(0, texts.size())
                .mapToObj(i -> toJson(redactions.get(i), unit.fromUtf16(texts.get(i))))
                .toList());
    return mapping == null ? reply : reply.set("mapping", Json.parse(mapping.toJson()));
  }

  private static JsonNode restore(Members body) {
    body.only("text", "texts", "mapping");
    List<String> texts = texts(body);
    // With an empty one, the text would come back unrestored and look like a success.
    if (body.object("mapping").names().isEmpty()) {
      throw body.mustBe("mapping", "the one that /v1/redact gave");
    }
    Mapping mapping = mapping(body);
    ReplySize size = new ReplySize();
    return reply(
        body,
        texts.stream()
            .map(text -> Json.object().put("text", mapping.restore(text, size::count)))
            .toList());
  }

  private static List<String> texts(Members body) {
    if (body.has("text") == body.has("texts")
        || body.get("text").isArray()
        || body.get("texts").isTextual()) {
      throw Refusal.invalid("Give either text, a string, or texts, a list of strings.");
    }
    return body.texts(body.has("text") ? "text" : "texts");
  }

  private static OffsetUnit offsets(Members body) {
    return body.choice("offsets", OffsetUnit.class).orElse(OffsetUnit.CODE_POINTS);
  }

  private static Mapping mapping(Members body) {
    return body.object("mapping").names().isEmpty()
        ? new Mapping()
        : Mapping.fromJson(body.get("mapping").toString());
  }

  private static ObjectNode reply(Members body, List<ObjectNode> results) {
    return body.has("text")
        ? results.get(0)
        : Json.object().set("results", Json.array().addAll(results));
  }

  /** As the command line writes them. */
  private static ObjectNode toJson(List<Mention> mentions) {
    IdentityHashMap<Mention, Integer> indexes = new IdentityHashMap<>();
    ArrayNode entities = Json.array();
    for (Mention mention : mentions) {
      indexes.put(mention, entities.size());
      ObjectNode json =
          entities
              .addObject()
              .put("start", mention.start())
              .put("end", mention.end())
              .put("label", mention.label())
              .put("text", mention.text())
              .put("score", Json.score(mention.score()))
              .put("parent", mention.parent().map(indexes::get).orElse(null))
              .put("source", mention.source())
              .put("entity", mention.entity());
      if (mention.pass() > 0) {
        json.put("pass", mention.pass());
      }
      mention.rule().ifPresent(rule -> json.put("rule", rule));
      for (Mention.Alternative other : mention.alternatives()) {
        json.withArrayProperty("alternatives")
            .addObject()
            .put("label", other.label())
            .put("probability", Json.score(other.probability()));
      }
    }
    return Json.object().set("entities", entities);
  }

  private static ObjectNode toJson(Redaction redaction, IntUnaryOperator offset) {
    ObjectNode json = Json.object().put("text", redaction.text());
    json.set(
        "replacements",
        Json.array(
            redaction.replacements(),
            each -> toJson(each.span(), offset).put("text", each.text())));
    return json.set("doubtful", Json.array(redaction.doubtful(), span -> toJson(span, offset)));
  }

  private static ObjectNode toJson(Span span, IntUnaryOperator offset) {
    return Json.object()
        .put("start", offset.applyAsInt(span.start()))
        .put("end", offset.applyAsInt(span.end()))
        .put("label", span.label())
        .put("score", Json.score(span.score()));
  }
}
