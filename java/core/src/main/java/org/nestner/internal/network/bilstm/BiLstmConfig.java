package org.nestner.internal.network.bilstm;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import org.nestner.internal.Names;
import org.nestner.internal.json.Json;
import org.nestner.internal.json.JsonObject;
import org.nestner.internal.nesting.Direction;
import org.nestner.internal.nesting.Scheme;
import org.nestner.internal.nesting.TagSet;
import org.nestner.internal.network.LayerLoader;
import org.nestner.internal.network.Network;
import org.nestner.internal.network.NetworkConfig;
import org.nestner.internal.network.embed.EmbedderConfig;

/** The sizes of a pair of BiLSTM taggers; {@code hidden} is for each direction of a layer. */
public record BiLstmConfig(Scheme scheme, List<EmbedderConfig> embedders, int hidden, int layers)
    implements NetworkConfig {
  public static final String ARCHITECTURE = "bilstm";

  public static BiLstmConfig read(JsonObject json) {
    return new BiLstmConfig(
        json.choice("scheme", Scheme.class),
        EmbedderConfig.readAll(json),
        json.integer("hidden", 1, LARGEST_SIZE),
        json.integer("layers", 1, LARGEST_SIZE));
  }

  /** The total width of the embedders. */
  public int embeddingWidth() {
    return embedders.stream().mapToInt(EmbedderConfig::width).sum();
  }

  @Override
  public int taggers() {
    return Direction.values().length;
  }

  @Override
  public String description() {
    return "%s: two taggers of %s x %s over %s features, %s tags"
        .formatted(ARCHITECTURE, layers, hidden, embeddingWidth(), scheme);
  }

  @Override
  public ObjectNode toJson() {
    ObjectNode json =
        Json.object()
            .put("architecture", ARCHITECTURE)
            .put("scheme", Names.of(scheme))
            .put("hidden", hidden)
            .put("layers", layers);
    json.putArray("embedders").addAll(embedders.stream().map(EmbedderConfig::toJson).toList());
    return json;
  }

  @Override
  public Network load(LayerLoader loader, int labels) {
    return new BiLstmNetwork(this, new TagSet(scheme, labels), loader);
  }
}
