package org.nestner.server.internal.presidio;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.nestner.OffsetUnit;
import org.nestner.Source;
import org.nestner.redact.Field;
import org.nestner.redact.Redactor;
import org.nestner.server.internal.http.Json;
import org.nestner.server.internal.http.Members;
import org.nestner.server.internal.http.Refusal;
import org.nestner.server.internal.http.Reply;
import org.nestner.server.internal.http.Route;

/** Presidio's analyzer service, on a redactor. */
public final class Analyzer {
  private static final Set<String> LANGUAGES = Set.of("en", "de");

  /** Presidio answers its three commonest mistakes with this, and its clients may expect it. */
  private static final int PRESIDIO_MISTAKE = 500;

  private static final int MAX_CONTEXT_CHARACTERS = 1000;
  private static final Comparator<Detection> BEST_FIRST =
      Comparator.comparingDouble((Detection each) -> -each.score())
          .thenComparingInt(Detection::start)
          .thenComparingInt(each -> -each.end());

  private final Map<String, List<String>> labelsByType;
  private final Redactor allTypes;

  public Analyzer(Redactor redactor) {
    this.labelsByType = EntityTypes.labelsByType(redactor);
    this.allTypes = redactor.withLabels(labelsOf(labelsByType.keySet()));
  }

  public List<Route> routes() {
    return List.of(
        Route.post("/analyze", this::analyze),
        listing("/supportedentities", labelsByType.keySet()),
        listing("/recognizers", List.of(Detection.BUILT_IN)));
  }

  private Route listing(String path, Collection<String> names) {
    return Route.get(
        path,
        query -> {
          query.string("language").filter(name -> !name.isEmpty()).ifPresent(this::requireKnown);
          return Reply.json(Json.strings(names));
        });
  }

  private JsonNode analyze(Members body) {
    // In Presidio too, correlation_id and trace change no result.
    body.only(
        "text",
        "language",
        "entities",
        "score_threshold",
        "context",
        "allow_list",
        "allow_list_match",
        "regex_flags",
        "ad_hoc_recognizers",
        "return_decision_process",
        "correlation_id",
        "trace");
    List<String> texts = body.has("text") ? body.texts("text") : List.of();
    if (texts.isEmpty() || "".equals(body.get("text").textValue())) {
      throw new Refusal(PRESIDIO_MISTAKE, "No text provided");
    }
    String language = body.string("language").orElse("");
    if (language.isEmpty()) {
      throw new Refusal(PRESIDIO_MISTAKE, "No language provided");
    }
    requireKnown(language);
    String context = String.join(" ", body.strings("context").orElse(List.of()));
    if (context.length() > MAX_CONTEXT_CHARACTERS) {
      throw Refusal.tooLarge("context may have %d characters.".formatted(MAX_CONTEXT_CHARACTERS));
    }
    Set<String> types = Set.copyOf(body.strings("entities").orElse(List.of()));
    double threshold = body.score("score_threshold").orElse(0.0);
    boolean explains = body.flag("return_decision_process").orElse(false);
    Patterns patterns = new Patterns(texts);
    List<AdHocRecognizer> adHoc = adHocRecognizers(body, language, types, patterns);
    Predicate<String> isAllowed = allowList(body, patterns);

    List<List<Detection>> builtIn = findBuiltIn(texts, types, context);
    IntFunction<ArrayNode> resultsOfText =
        i -> {
          String text = texts.get(i);
          List<Detection> found = new ArrayList<>(builtIn.get(i));
          adHoc.forEach(recognizer -> found.addAll(recognizer.find(text, context)));
          found.removeIf(
              each ->
                  each.score() < threshold
                      || isAllowed.test(text.substring(each.start(), each.end())));
          IntUnaryOperator offset = OffsetUnit.CODE_POINTS.fromUtf16(text);
          return Json.array(withoutDuplicates(found), each -> each.toJson(offset, explains));
        };
    Supplier<List<ArrayNode>> all =
        () -> IntStream.range(0, texts.size()).mapToObj(resultsOfText).toList();
    List<ArrayNode> results =
        adHoc.isEmpty() && !body.has("allow_list") ? all.get() : Patterns.withinTimeLimit(all);
    return body.get("text").isArray() ? Json.array().addAll(results) : results.get(0);
  }

  private void requireKnown(String language) {
    if (!LANGUAGES.contains(language)) {
      throw new Refusal(
          PRESIDIO_MISTAKE, "No matching recognizers were found to serve the request.");
    }
  }

  /** Those for the language and the types. Each type must have a recognizer of some kind. */
  private List<AdHocRecognizer> adHocRecognizers(
      Members body, String language, Set<String> types, Patterns patterns) {
    List<AdHocRecognizer> adHoc =
        body.objects("ad_hoc_recognizers").stream()
            .filter(json -> json.string("supported_language").orElse("en").equals(language))
            .map(json -> new AdHocRecognizer(json, patterns))
            .filter(recognizer -> types.isEmpty() || types.contains(recognizer.type()))
            .toList();
    Set<String> unknown = new TreeSet<>(types);
    unknown.removeAll(labelsByType.keySet());
    adHoc.forEach(recognizer -> unknown.remove(recognizer.type()));
    if (!unknown.isEmpty()) {
      throw Refusal.invalid(
          "Nothing recognizes %s. ID covers national, account and document numbers without telling them apart. The entities are: %s."
              .formatted(String.join(", ", unknown), String.join(", ", labelsByType.keySet())));
    }
    return adHoc;
  }

  private static Predicate<String> allowList(Members body, Patterns patterns) {
    List<String> allowed = body.strings("allow_list").orElse(List.of());
    int flags = Patterns.flags(body, "regex_flags");
    return switch (body.string("allow_list_match").orElse("exact")) {
      case "exact" -> new HashSet<>(allowed)::contains;
      case "regex" -> {
        List<Function<String, List<Source.Match>>> searches =
            allowed.stream()
                .filter(regex -> !regex.isEmpty())
                .map(regex -> patterns.regex("allow_list", regex, flags))
                .toList();
        yield found -> searches.stream().anyMatch(search -> !search.apply(found).isEmpty());
      }
      default -> throw body.mustBe("allow_list_match", "exact or regex");
    };
  }

  /** The context is a field's name. A text is read without it too, so that it can only add. */
  private List<List<Detection>> findBuiltIn(List<String> texts, Set<String> types, String context) {
    List<String> labels = labelsOf(types);
    if (labels.isEmpty() && !types.isEmpty()) {
      return Collections.nCopies(texts.size(), List.of());
    }
    List<String> names = context.isBlank() ? List.of("") : List.of("", context);
    List<List<Field>> records =
        texts.stream()
            .map(text -> names.stream().map(name -> new Field(name, text)).toList())
            .toList();
    return (types.isEmpty() ? allTypes : allTypes.withLabels(labels))
        .findInRecords(records).stream()
            .map(
                record ->
                    record.stream()
                        .flatMap(field -> field.spans().stream())
                        .map(Detection::of)
                        .toList())
            .toList();
  }

  private List<String> labelsOf(Set<String> types) {
    return types.stream()
        .flatMap(type -> labelsByType.getOrDefault(type, List.of()).stream())
        .toList();
  }

  /** Drops what lies within a result of its own type that scores as well. */
  private static List<Detection> withoutDuplicates(List<Detection> found) {
    found.sort(
        Comparator.comparing(Detection::type)
            .thenComparingInt(Detection::start)
            .thenComparingInt(each -> -each.end())
            .thenComparingDouble(each -> -each.score()));
    List<Detection> kept = new ArrayList<>();
    List<Detection> open = new ArrayList<>();
    for (Detection next : found) {
      open.removeIf(
          earlier -> earlier.end() <= next.start() || !earlier.type().equals(next.type()));
      if (open.stream()
          .noneMatch(each -> each.end() >= next.end() && each.score() >= next.score())) {
        kept.add(next);
        open.add(next);
      }
    }
    kept.sort(BEST_FIRST);
    return kept;
  }
}
