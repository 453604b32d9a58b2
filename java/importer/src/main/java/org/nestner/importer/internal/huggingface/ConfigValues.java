package org.nestner.importer.internal.huggingface;

import org.nestner.internal.backend.Activation;
import org.nestner.internal.json.JsonObject;
import org.nestner.internal.network.NetworkConfig;
import org.nestner.internal.network.transformer.EncoderConfig;

/** Reads a {@code config.json}, which leaves out whatever has its family's default. */
record ConfigValues(JsonObject json) {
  /** Refuses the settings that change the output of any family, and that we do not implement. */
  ConfigValues {
    if (json.has("position_embedding_type")
        && !json.string("position_embedding_type").equals("absolute")) {
      throw json.invalid(
          "position_embedding_type",
          "is \"" + json.string("position_embedding_type") + "\"; only absolute is supported");
    }
    if (json.has("is_decoder") && json.bool("is_decoder")) {
      throw json.invalid("is_decoder", "is true; only encoders are supported");
    }
    refuse(json, "pruned_heads", "attention heads were pruned");
    refuse(
        json,
        "quantization_config",
        "the weights are quantised; import the original, with --storage int8");
    refuse(json, "auto_map", "the model is defined by Python code of its own");
  }

  /** Refuses a key that holds anything. */
  static void refuse(JsonObject json, String key, String meaning) {
    if (json.has(key) && (json.raw(key).isValueNode() || !json.raw(key).isEmpty())) {
      throw json.invalid(key, "is not supported: " + meaning);
    }
  }

  int size(String key, int otherwise) {
    return integer(key, 1, NetworkConfig.LARGEST_SIZE, otherwise);
  }

  int integer(String key, int lowest, int highest, int otherwise) {
    return json.has(key) ? json.integer(key, lowest, highest) : otherwise;
  }

  int vocabulary(int width, int otherwise) {
    return integer("vocab_size", 1, Integer.MAX_VALUE / width, otherwise);
  }

  int positions(int otherwise) {
    return integer("max_position_embeddings", 3, NetworkConfig.LARGEST_SIZE, otherwise);
  }

  int layers(String key, int otherwise) {
    return integer(key, 1, EncoderConfig.MOST_LAYERS, otherwise);
  }

  int heads(String key, int width, int otherwise) {
    int heads = integer(key, 1, width, otherwise);
    if (width % heads != 0) {
      throw json.invalid(key, "must divide the hidden size, " + width);
    }
    return heads;
  }

  double epsilon(String key, double otherwise) {
    return json.has(key) ? json.number(key, Float.MIN_NORMAL, 1) : otherwise;
  }

  boolean flag(String key, boolean otherwise) {
    return json.has(key) ? json.bool(key) : otherwise;
  }

  /** Refuses any other value of a setting. */
  void require(String key, int only) {
    if (integer(key, Integer.MIN_VALUE, Integer.MAX_VALUE, only) != only) {
      throw json.invalid(key, "is " + json.raw(key) + "; only " + only + " is supported");
    }
  }

  Activation activation(String key, String otherwise) {
    String name = json.has(key) ? json.string(key) : otherwise;
    return switch (name) {
      case "gelu", "gelu_python" -> Activation.GELU;
      case "gelu_new", "gelu_fast", "gelu_pytorch_tanh" -> Activation.GELU_TANH;
      case "relu" -> Activation.RELU;
      case "silu", "swish" -> Activation.SILU;
      case "tanh" -> Activation.TANH;
      default ->
          throw json.invalid(
              key,
              "is \"" + name + "\"; the supported ones are gelu, gelu_new, relu, silu and tanh");
    };
  }
}
