package org.nestner.importer.internal.huggingface;

import java.util.List;
import java.util.Locale;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.nestner.importer.internal.container.Checkpoint;
import org.nestner.importer.internal.container.StoredTensor;
import org.nestner.internal.json.JsonObject;
import org.nestner.internal.network.NetworkConfig;
import org.nestner.internal.network.transformer.Design;
import org.nestner.internal.network.transformer.EncoderConfig;
import org.nestner.internal.network.transformer.EncoderTensors;

/** DeBERTa v2 and v3, which share the model type {@code deberta-v2}. */
final class Deberta implements Family {
  private static final String POSITION_QUERIES = "p2c";
  private static final String POSITION_KEYS = "c2p";

  @Override
  public String body() {
    return "deberta.";
  }

  @Override
  public EncoderConfig encoder(JsonObject config, int longestInput) {
    ConfigValues values = new ConfigValues(config);
    int positions = values.positions(512);
    int width = values.size("hidden_size", 1536);
    int heads = values.heads("num_attention_heads", width, 24);
    int window = Math.min(longestInput, positions);
    values.require("embedding_size", width);
    values.require("attention_head_size", width / heads);
    return new EncoderConfig(
        TOKENIZER_FILE,
        values.vocabulary(width, 128100),
        positions,
        values.integer("type_vocab_size", 0, NetworkConfig.LARGEST_SIZE, 0),
        OptionalInt.empty(),
        width,
        values.layers("num_hidden_layers", 24),
        heads,
        values.size("intermediate_size", 6144),
        values.activation("hidden_act", "gelu"),
        values.epsilon("layer_norm_eps", 1e-7),
        window,
        window / 4,
        new Design(
            0,
            values.flag("position_biased_input", true),
            false,
            false,
            null,
            relative(values, positions),
            convolution(values)));
  }

  @Override
  public String storedName(String name) {
    return name.replaceFirst("self\\.(query|key|value)\\.", "self.$1_proj.");
  }

  @Override
  public StoredTensor tensor(JsonObject config, Checkpoint weights, String name, int[] shape) {
    List<String> terms = options(config, "pos_att_type");
    if ((name.contains("pos_query") && !terms.contains(POSITION_QUERIES))
        || (name.contains("pos_key") && !terms.contains(POSITION_KEYS))) {
      return StoredTensor.zeros(name, weights.failure(), shape);
    }
    StoredTensor tensor = weights.tensor(storedName(name));
    return name.equals(EncoderTensors.CONVOLUTION + ".weight")
        ? tensor.convolutionAsMatrix()
        : tensor;
  }

  private static Design.@Nullable Relative relative(ConfigValues values, int positions) {
    List<String> terms = options(values.json(), "pos_att_type");
    if (!terms.contains(POSITION_QUERIES) && !terms.contains(POSITION_KEYS)) {
      return null;
    }
    if (!values.flag("relative_attention", false)) {
      throw values.json().invalid("pos_att_type", "is supported only with relative_attention");
    }
    int stated = values.integer("max_relative_positions", -1, NetworkConfig.LARGEST_SIZE, -1);
    int farthest = stated < 1 ? positions : stated;
    int buckets = values.integer("position_buckets", -1, NetworkConfig.LARGEST_SIZE, -1);
    return new Design.Relative(
        buckets > 0 ? buckets : farthest,
        buckets > 0 ? farthest : 0,
        options(values.json(), "norm_rel_ebd").contains("layer_norm"),
        values.flag("share_att_key", false),
        terms.contains(POSITION_QUERIES),
        terms.contains(POSITION_KEYS));
  }

  private static Design.@Nullable Convolution convolution(ConfigValues values) {
    int pieces = values.integer("conv_kernel_size", 0, 63, 0);
    if (pieces == 0) {
      return null;
    }
    values.require("conv_groups", 1);
    return new Design.Convolution(pieces, values.activation("conv_act", "tanh"));
  }

  /** A list, which older configs write as {@code a|b}. */
  private static List<String> options(JsonObject config, String key) {
    if (!config.has(key)) {
      return List.of();
    }
    return config.raw(key).isArray()
        ? config.strings(key)
        : Stream.of(config.string(key).toLowerCase(Locale.ROOT).split("\\|", -1))
            .map(String::strip)
            .toList();
  }
}
