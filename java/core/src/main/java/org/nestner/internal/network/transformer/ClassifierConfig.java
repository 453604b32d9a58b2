package org.nestner.internal.network.transformer;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.nestner.internal.Names;
import org.nestner.internal.backend.Activation;
import org.nestner.internal.backend.Dense;
import org.nestner.internal.backend.Matrix;
import org.nestner.internal.json.Json;
import org.nestner.internal.json.JsonObject;
import org.nestner.internal.network.LayerLoader;
import org.nestner.internal.network.Network;
import org.nestner.internal.network.NetworkConfig;

/**
 * A Hugging Face token classifier: an encoder and a linear layer, read at each first piece.
 *
 * @param hiddenActivation if not null, a linear layer with this activation and a norm come between
 */
public record ClassifierConfig(
    EncoderConfig encoder, ClassifierTags tags, @Nullable Activation hiddenActivation)
    implements NetworkConfig {
  public static final String ARCHITECTURE = "token-classifier";

  /** The name of the linear layer. */
  public static final String HEAD = "classifier";

  public static final String HIDDEN = "head.dense";
  public static final String HIDDEN_NORM = "head.norm";

  public static ClassifierConfig read(JsonObject json, List<String> labels) {
    ClassifierTags tags =
        new ClassifierTags(json.strings("tags"), problem -> json.invalid("tags", problem));
    if (!tags.labels().equals(labels)) {
      throw json.invalid("tags", "must have the model's labels, in their order");
    }
    return new ClassifierConfig(
        EncoderConfig.read(json.object("encoder")),
        tags,
        json.has("hiddenActivation") ? json.choice("hiddenActivation", Activation.class) : null);
  }

  @Override
  public int taggers() {
    return 1;
  }

  @Override
  public String description() {
    return "%s: an encoder of %s, %s tags"
        .formatted(ARCHITECTURE, encoder.description(), tags.tagSet().scheme());
  }

  @Override
  public ObjectNode toJson() {
    ObjectNode json = Json.object().put("architecture", ARCHITECTURE);
    json.set("tags", Json.array(tags.names()));
    if (hiddenActivation != null) {
      json.put("hiddenActivation", Names.of(hiddenActivation));
    }
    return json.set("encoder", encoder.toJson());
  }

  @Override
  public Network load(LayerLoader loader, int labels) {
    return TransformerNetwork.overText(
        new Encoder(encoder, loader),
        new TransformerNetwork.Head(
            tags.tagSet(),
            Pooling.FIRST,
            hiddenActivation == null
                ? null
                : new TransformerNetwork.Hidden(
                    loader.exact().dense(HIDDEN, encoder.width(), encoder.width()),
                    hiddenActivation,
                    loader.norm(HIDDEN_NORM, encoder.width(), encoder.layerNormEpsilon())),
            inTagSetOrder(loader.exact()),
            loader.device().crf(tags.softmax())));
  }

  private Dense inTagSetOrder(LayerLoader loader) {
    int rows = tags.names().size();
    int width = encoder.width();
    Matrix weights = loader.matrix(HEAD + ".weight", rows, width);
    float[] bias = loader.vector(HEAD + ".bias", rows);
    Matrix placed = Matrix.zeros(tags.tagSet().size(), width);
    float[] placedBias = new float[placed.rows()];
    for (int row = 0; row < rows; row++) {
      int tag = tags.place(row);
      System.arraycopy(weights.values(), row * width, placed.values(), tag * width, width);
      placedBias[tag] = bias[row];
    }
    return loader.dense(placed, placedBias);
  }
}
