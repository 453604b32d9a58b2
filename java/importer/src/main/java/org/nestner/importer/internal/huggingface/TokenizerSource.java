package org.nestner.importer.internal.huggingface;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.nestner.ModelException;
import org.nestner.importer.internal.Failure;
import org.nestner.internal.json.Json;
import org.nestner.internal.json.JsonObject;
import org.nestner.internal.tokenizer.Tokenizer;

/**
 * A {@code tokenizer.json} with the overrides of {@code tokenizer_config.json} worked in, so that
 * one file says everything.
 *
 * @param longestInput the most pieces that the tokenizer's config admits in a sequence
 */
public record TokenizerSource(ObjectNode json, Tokenizer tokenizer, int longestInput) {
  private static final String CLASS = "tokenizer_class";

  /** The classes that do nothing but what {@code tokenizer.json} and their vocabularies say. */
  private static final Pattern PLAIN_CLASS =
      Pattern.compile(
          "(Bert|DistilBert|Electra|MobileBert|ConvBert|Roberta|Bart|Longformer|GPT2|Herbert|Camembert"
              + "|XLMRoberta|Deberta|DebertaV2|Albert|MPNet|BigBird|T5|MT5|XLNet|RemBert|"
              + "Barthez|MBart|LayoutLM|SqueezeBert|Funnel|RetriBert|PreTrained)Tokenizer(Fast)?|TokenizersBackend");

  /** Reads {@code tokenizer.json}, or else builds it from the older vocabulary files. */
  public static TokenizerSource read(ModelFiles files, JsonObject modelConfig) {
    Optional<Path> settingsFile = files.find("tokenizer_config.json");
    ObjectNode settings = settingsFile.map(SmallFiles::json).orElseGet(Json::object);
    settingsFile.ifPresent(file -> requireImplemented(JsonObject.of(settings, new Failure(file))));
    requireKnownClass(modelConfig);
    Optional<Path> whole = files.find("tokenizer.json");
    if (whole.isPresent()) {
      return of(SmallFiles.json(whole.get()), settings, new Failure(whole.get()));
    }
    String kind =
        settings
            .path(CLASS)
            .asText(modelConfig.has(CLASS) ? modelConfig.string(CLASS) : Family.name(modelConfig));
    VocabularyFiles.Built built = VocabularyFiles.build(files, settings, kind);
    return of(built.json(), settings, new Failure(built.from()));
  }

  /** From the contents of {@code tokenizer.json} and, if there is one, of its config. */
  public static TokenizerSource of(
      byte[] tokenizerJson,
      byte @Nullable [] configJson,
      Function<String, ModelException> failure) {
    ObjectNode settings = configJson == null ? Json.object() : SmallFiles.json(configJson, failure);
    requireImplemented(JsonObject.of(settings, failure));
    return of(SmallFiles.json(tokenizerJson, failure), settings, failure);
  }

  private static TokenizerSource of(
      ObjectNode json, ObjectNode settings, Function<String, ModelException> failure) {
    Map<String, String> bert =
        Map.of(
            "do_lower_case", "lowercase",
            "strip_accents", "strip_accents",
            "tokenize_chinese_chars", "handle_chinese_chars");
    Map<String, String> spaces =
        Map.of("add_prefix_space", "add_prefix_space", "trim_offsets", "trim_offsets");
    override(json.path("normalizer"), "BertNormalizer", settings, bert);
    override(json.path("pre_tokenizer"), "ByteLevel", settings, spaces);
    override(json.path("post_processor"), "RobertaProcessing", settings, spaces);
    overrideAddedTokens(json, settings.path("added_tokens_decoder"));
    // Without a limit, the config holds a huge number.
    JsonNode limit =
        settings.path(settings.has("model_max_length") ? "model_max_length" : "max_len");
    int longest = limit.isInt() && limit.intValue() > 0 ? limit.intValue() : Integer.MAX_VALUE;
    return new TokenizerSource(json, new Tokenizer(JsonObject.of(json, failure)), longest);
  }

  /** A copy with these tokens appended, as {@code add_tokens} does it. */
  TokenizerSource withSpecialTokens(List<String> tokens, Function<String, ModelException> failure) {
    ObjectNode grown = json.deepCopy();
    List<String> known = grown.path("added_tokens").findValuesAsText("content");
    int id = tokenizer.largestId();
    for (String token : tokens) {
      if (!known.contains(token)) {
        grown.withArrayProperty("added_tokens").addObject().put("id", ++id).put("content", token);
      }
    }
    return new TokenizerSource(grown, new Tokenizer(JsonObject.of(grown, failure)), longestInput);
  }

  /** A copy without the added tokens that have this id or a higher one. */
  TokenizerSource withoutTokensFrom(int id, Function<String, ModelException> failure) {
    ObjectNode cut = json.deepCopy();
    cut.withArrayProperty("added_tokens").removeIf(token -> token.path("id").asInt() >= id);
    return new TokenizerSource(cut, new Tokenizer(JsonObject.of(cut, failure)), longestInput);
  }

  /** The file form. */
  public byte[] toBytes() {
    return (json + "\n").getBytes(UTF_8);
  }

  private static void requireImplemented(JsonObject settings) {
    if (settings.has("word_tokenizer_type")) {
      throw settings.invalid(
          "word_tokenizer_type",
          "is not supported: the text must first be cut into words by "
              + settings.string("word_tokenizer_type"));
    }
    ConfigValues.refuse(settings, "auto_map", "the tokenizer is defined by Python code of its own");
    if (settings.has("split_special_tokens") && settings.bool("split_special_tokens")) {
      throw settings.invalid("split_special_tokens", "is true, which is not supported");
    }
    requireKnownClass(settings);
  }

  private static void requireKnownClass(JsonObject settings) {
    if (settings.has(CLASS) && !PLAIN_CLASS.matcher(settings.string(CLASS)).matches()) {
      throw settings.invalid(
          CLASS, "is " + settings.string(CLASS) + ", whose way of cutting text is not supported");
    }
  }

  private static void override(
      JsonNode stage, String type, ObjectNode settings, Map<String, String> keyOfSetting) {
    if (stage instanceof ObjectNode object && stage.path("type").asText().equals(type)) {
      new TreeMap<>(keyOfSetting)
          .forEach(
              (setting, key) -> {
                if (settings.path(setting).isBoolean()) {
                  object.set(key, settings.get(setting));
                }
              });
    }
  }

  private static void overrideAddedTokens(ObjectNode json, JsonNode byId) {
    Map<String, JsonNode> byContent = new LinkedHashMap<>();
    json.path("added_tokens")
        .forEach(token -> byContent.put(token.path("content").asText(), token));
    // The tokenizer classes of RoBERTa's family do this whatever their file says.
    if (byContent.get("<mask>") instanceof ObjectNode mask) {
      mask.put("lstrip", true);
    }
    for (Map.Entry<String, JsonNode> entry : byId.properties()) {
      if (entry.getValue() instanceof ObjectNode token && entry.getKey().matches("\\d{1,9}")) {
        byContent.merge(
            token.path("content").asText(),
            token.deepCopy().put("id", Integer.parseInt(entry.getKey())),
            (own, stated) -> ((ObjectNode) stated).set("id", own.path("id")));
      }
    }
    json.putArray("added_tokens").addAll(byContent.values());
  }
}
