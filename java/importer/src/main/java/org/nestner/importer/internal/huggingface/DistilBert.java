package org.nestner.importer.internal.huggingface;

import java.util.OptionalInt;
import org.nestner.internal.json.JsonObject;
import org.nestner.internal.network.transformer.Design;
import org.nestner.internal.network.transformer.EncoderConfig;
import org.nestner.internal.network.transformer.EncoderTensors;

/** BERT without token types, under other names. */
final class DistilBert implements Family {
  @Override
  public String body() {
    return "distilbert.";
  }

  @Override
  public EncoderConfig encoder(JsonObject config, int longestInput) {
    ConfigValues values = new ConfigValues(config);
    int positions = values.positions(512);
    int width = values.size("dim", 768);
    int window = Math.min(longestInput, positions);
    return new EncoderConfig(
        TOKENIZER_FILE,
        values.vocabulary(width, 30522),
        positions,
        0,
        OptionalInt.empty(),
        width,
        values.layers("n_layers", 6),
        values.heads("n_heads", width, 12),
        values.size("hidden_dim", 3072),
        values.activation("activation", "gelu"),
        1e-12,
        window,
        window / 4,
        Design.BERT);
  }

  @Override
  public String storedName(String name) {
    return name.replace("encoder.layer", "transformer.layer")
        .replaceFirst("self\\.(.)[a-z]+", "$1_lin")
        .replace(EncoderTensors.ATTENTION_OUTPUT, "attention.out_lin")
        .replace(EncoderTensors.ATTENTION_NORM, "sa_layer_norm")
        .replace(EncoderTensors.EXPANSION, "ffn.lin1")
        .replace(EncoderTensors.CONTRACTION, "ffn.lin2")
        .replace(EncoderTensors.OUTPUT_NORM, "output_layer_norm");
  }
}
