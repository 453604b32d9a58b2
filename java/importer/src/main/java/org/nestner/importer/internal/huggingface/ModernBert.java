package org.nestner.importer.internal.huggingface;

import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.nestner.importer.internal.container.Checkpoint;
import org.nestner.importer.internal.container.StoredTensor;
import org.nestner.internal.backend.Activation;
import org.nestner.internal.json.JsonObject;
import org.nestner.internal.network.transformer.Design;
import org.nestner.internal.network.transformer.EncoderConfig;
import org.nestner.internal.network.transformer.EncoderTensors;

/**
 * ModernBERT: rotary positions, local and global attention, a gate, and norms before the blocks.
 */
final class ModernBert implements Family {
  private static final String GLOBAL = "full_attention";
  private static final String LOCAL = "sliding_attention";

  @Override
  public String body() {
    return "model.";
  }

  @Override
  public EncoderConfig encoder(JsonObject config, int longestInput) {
    ConfigValues values = new ConfigValues(config);
    int positions = values.positions(8192);
    int width = values.size("hidden_size", 768);
    int layers = values.layers("num_hidden_layers", 22);
    int window = Math.min(longestInput, positions);
    ConfigValues.refuse(config, "rope_scaling", "the rotary positions are scaled");
    double globalBase = base(config, GLOBAL, "global_rope_theta", 160_000);
    // A local base that is stated as null means the global one.
    boolean hasOneBase =
        config.keys().contains("local_rope_theta") && !config.has("local_rope_theta");
    Design.Rotary rotary =
        new Design.Rotary(
            globalBase,
            base(config, LOCAL, "local_rope_theta", hasOneBase ? globalBase : 10_000),
            globalEvery(values, layers),
            values.size("local_attention", 128) / 2);
    return new EncoderConfig(
        TOKENIZER_FILE,
        values.vocabulary(width, 50368),
        positions,
        0,
        OptionalInt.empty(),
        width,
        layers,
        values.heads("num_attention_heads", width, 12),
        values.size("intermediate_size", 1152),
        values.activation("hidden_activation", "gelu"),
        values.epsilon("norm_eps", 1e-5),
        window,
        window / 4,
        new Design(0, false, true, true, rotary, null, null));
  }

  @Override
  public String storedName(String name) {
    return name.replace("word_embeddings", "tok_embeddings")
        .replace(EncoderTensors.EMBEDDING_NORM, "embeddings.norm")
        .replace("encoder.layer", "layers")
        .replaceFirst("attention\\.self\\.[a-z]+", "attn.Wqkv")
        .replace(EncoderTensors.ATTENTION_OUTPUT, "attn.Wo")
        .replace(EncoderTensors.ATTENTION_NORM, "attn_norm")
        .replaceFirst("intermediate\\.[a-z]+", "mlp.Wi")
        .replace(EncoderTensors.CONTRACTION, "mlp.Wo")
        .replace(EncoderTensors.OUTPUT_NORM, "mlp_norm");
  }

  @Override
  public StoredTensor tensor(JsonObject config, Checkpoint weights, String name, int[] shape) {
    String stored = storedName(name);
    if (name.endsWith(".bias") && !new ConfigValues(config).flag(biasSetting(stored), false)) {
      return StoredTensor.zeros(stored, weights.failure(), shape);
    }
    List<String> parts =
        stored.contains("Wqkv")
            ? EncoderTensors.QUERY_KEY_VALUE
            : stored.contains("mlp.Wi")
                ? List.of(EncoderTensors.EXPANSION, EncoderTensors.GATE)
                : List.of(name);
    int part = (int) parts.stream().takeWhile(each -> !name.contains(each)).count();
    return weights.tensor(stored).part(part, parts.size(), shape);
  }

  @Override
  public Activation hiddenActivation(JsonObject config) {
    return new ConfigValues(config).activation("classifier_activation", "gelu");
  }

  private static String biasSetting(String stored) {
    if (stored.contains("norm.")) {
      return "norm_bias";
    }
    return stored.contains("attn.")
        ? "attention_bias"
        : stored.contains("mlp.") ? "mlp_bias" : "classifier_bias";
  }

  /** From version 5 on, {@code transformers} keeps the bases under {@code rope_parameters}. */
  private static double base(
      JsonObject config, String layerType, String olderKey, double otherwise) {
    if (!config.has("rope_parameters")) {
      return config.has(olderKey) ? config.number(olderKey, 1, 1e30) : otherwise;
    }
    JsonObject rope = config.object("rope_parameters").object(layerType);
    if (rope.has("rope_type") && !rope.string("rope_type").equals("default")) {
      throw rope.invalid(
          "rope_type", "is \"" + rope.string("rope_type") + "\"; only default is supported");
    }
    return rope.number("rope_theta", 1, 1e30);
  }

  private static int globalEvery(ConfigValues values, int layers) {
    if (!values.json().has("layer_types")) {
      return values.size("global_attn_every_n_layers", 3);
    }
    List<String> types = values.json().strings("layer_types");
    int period = 1 + (int) types.stream().skip(1).takeWhile(LOCAL::equals).count();
    if (!types.equals(
        IntStream.range(0, layers).mapToObj(i -> i % period == 0 ? GLOBAL : LOCAL).toList())) {
      throw values
          .json()
          .invalid(
              "layer_types", "must have " + GLOBAL + " at equal steps from the first layer on");
    }
    return period;
  }
}
