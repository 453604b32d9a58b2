package org.nestner.internal.network.transformer;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import org.nestner.internal.json.Json;
import org.nestner.internal.json.JsonObject;
import org.nestner.internal.network.LayerLoader;
import org.nestner.internal.network.Network;
import org.nestner.internal.network.NetworkConfig;

/** A Hugging Face token classifier: an encoder and a linear layer, read at each first piece. */
public record ClassifierConfig(EncoderConfig encoder, ClassifierTags tags)
    implements NetworkConfig {
  public static final String ARCHITECTURE = "token-classifier";

  /** The name of the linear layer. */
  public static final String HEAD = "classifier";

  public static ClassifierConfig read(JsonObject json, List<String> labels) {
    ClassifierTags tags =
        new ClassifierTags(json.strings("tags"), problem -> json.invalid("tags", problem));
    if (!tags.labels().equals(labels)) {
      throw json.invalid("tags", "must have the model's labels, in their order");
    }
    return new ClassifierConfig(EncoderConfig.read(json.object("encoder")), tags);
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
    return json.set("encoder", encoder.toJson());
  }

  @Override
  public Network load(LayerLoader loader, int labels) {
    return new ClassifierNetwork(this, loader);
  }
}
