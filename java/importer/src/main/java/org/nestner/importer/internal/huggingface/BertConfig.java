package org.nestner.importer.internal.huggingface;

import java.util.List;
import java.util.OptionalInt;
import org.nestner.internal.backend.Activation;
import org.nestner.internal.json.JsonObject;
import org.nestner.internal.network.NetworkConfig;
import org.nestner.internal.network.transformer.EncoderConfig;

/** Translates the {@code config.json} of a BERT-style model, whose defaults are BERT's. */
final class BertConfig {
  static final String TOKENIZER_FILE = "tokenizer.json";

  private static final List<String> FAMILIES =
      List.of("bert", "roberta", "camembert", "xlm-roberta");

  private BertConfig() {}

  /** Refuses other kinds of model, which is worth knowing before their weights are downloaded. */
  static void requireSupported(JsonObject json) {
    encoder(json, Integer.MAX_VALUE);
  }

  /** A config from before {@code model_type} existed names only the model's class. */
  static String family(JsonObject json) {
    boolean isEarlyBert =
        !json.has("model_type")
            && json.has("architectures")
            && json.strings("architectures").stream()
                .anyMatch(name -> name.matches("Bert(Model|For.+)"));
    return isEarlyBert ? "bert" : json.string("model_type");
  }

  /** An encoder whose windows overlap by a quarter. */
  static EncoderConfig encoder(JsonObject json, int longestInput) {
    String family = family(json);
    if (!FAMILIES.contains(family)) {
      throw json.invalid(
          "model_type",
          "is \"" + family + "\"; the supported ones are " + String.join(", ", FAMILIES));
    }
    requirePlainAttention(json);
    int largest = NetworkConfig.LARGEST_SIZE;
    int positions = size(json, "max_position_embeddings", 3, largest, 512);
    OptionalInt paddingId =
        family.equals("bert")
            ? OptionalInt.empty()
            : OptionalInt.of(size(json, "pad_token_id", 0, positions - 2, 1));
    int width = size(json, "hidden_size", 1, largest, 768);
    int heads = size(json, "num_attention_heads", 1, width, 12);
    if (width % heads != 0) {
      throw json.invalid("num_attention_heads", "must divide the hidden size, " + width);
    }
    int window = Math.min(longestInput, positions - paddingId.orElse(-1) - 1);
    return new EncoderConfig(
        TOKENIZER_FILE,
        size(json, "vocab_size", 1, Integer.MAX_VALUE / width, 30522),
        positions,
        size(json, "type_vocab_size", 1, largest, 2),
        paddingId,
        width,
        size(json, "num_hidden_layers", 1, EncoderConfig.MOST_LAYERS, 12),
        heads,
        size(json, "intermediate_size", 1, largest, 3072),
        activation(json),
        json.has("layer_norm_eps") ? json.number("layer_norm_eps", Float.MIN_NORMAL, 1) : 1e-12,
        window,
        window / 4);
  }

  private static void requirePlainAttention(JsonObject json) {
    String key = "position_embedding_type";
    if (json.has(key) && !json.string(key).equals("absolute")) {
      throw json.invalid(key, "is \"" + json.string(key) + "\"; only absolute is supported");
    }
    if (json.has("is_decoder") && json.bool("is_decoder")) {
      throw json.invalid("is_decoder", "is true; only encoders are supported");
    }
  }

  private static Activation activation(JsonObject json) {
    String name = json.has("hidden_act") ? json.string("hidden_act") : "gelu";
    return switch (name) {
      case "gelu", "gelu_python" -> Activation.GELU;
      case "gelu_new", "gelu_fast", "gelu_pytorch_tanh" -> Activation.GELU_TANH;
      default ->
          throw json.invalid(
              "hidden_act", "is \"" + name + "\"; the supported ones are gelu and gelu_new");
    };
  }

  private static int size(JsonObject json, String key, int lowest, int highest, int otherwise) {
    return json.has(key) ? json.integer(key, lowest, highest) : otherwise;
  }
}
