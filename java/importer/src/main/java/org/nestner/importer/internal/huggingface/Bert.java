package org.nestner.importer.internal.huggingface;

import java.util.OptionalInt;
import org.nestner.internal.json.JsonObject;
import org.nestner.internal.network.transformer.Design;
import org.nestner.internal.network.transformer.EncoderConfig;

/** BERT, and the families whose tensors have its names. */
enum Bert implements Family {
  PLAIN("bert."),
  /** It counts positions from after the padding id. */
  ROBERTA("roberta."),
  /** Its embeddings may be narrower than its layers. */
  ELECTRA("electra.");

  private final String body;

  Bert(String body) {
    this.body = body;
  }

  @Override
  public String body() {
    return body;
  }

  @Override
  public EncoderConfig encoder(JsonObject config, int longestInput) {
    ConfigValues values = new ConfigValues(config);
    boolean isElectra = this == ELECTRA;
    int positions = values.positions(512);
    OptionalInt paddingId =
        this == ROBERTA
            ? OptionalInt.of(values.integer("pad_token_id", 0, positions - 2, 1))
            : OptionalInt.empty();
    int width = values.size("hidden_size", isElectra ? 256 : 768);
    int embeddingWidth = isElectra ? values.size("embedding_size", 128) : width;
    int window = Math.min(longestInput, positions - paddingId.orElse(-1) - 1);
    return new EncoderConfig(
        TOKENIZER_FILE,
        values.vocabulary(Math.max(width, embeddingWidth), 30522),
        positions,
        values.size("type_vocab_size", 2),
        paddingId,
        width,
        values.layers("num_hidden_layers", 12),
        values.heads("num_attention_heads", width, isElectra ? 4 : 12),
        values.size("intermediate_size", isElectra ? 1024 : 3072),
        values.activation("hidden_act", "gelu"),
        values.epsilon("layer_norm_eps", 1e-12),
        window,
        window / 4,
        new Design(
            embeddingWidth == width ? 0 : embeddingWidth, true, false, false, null, null, null));
  }
}
