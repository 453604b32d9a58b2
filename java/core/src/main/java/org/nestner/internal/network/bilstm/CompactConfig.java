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

/**
 * The sizes of a compact network. The hidden sizes are for each direction of a layer.
 *
 * @param summary the width to which the trunk's states are cut down for the heads
 */
public record CompactConfig(
    Scheme scheme,
    List<EmbedderConfig> embedders,
    int hidden,
    int layers,
    int summary,
    int headHidden)
    implements NetworkConfig {
  public static final String ARCHITECTURE = "compact";

  /** What the names of the trunk's LSTM tensors start with. */
  public static final String TRUNK = "trunk.";

  /** The name of the linear layer between the trunk and the heads. */
  public static final String SUMMARY = "summary";

  public static CompactConfig read(JsonObject json) {
    return new CompactConfig(
        json.choice("scheme", Scheme.class),
        EmbedderConfig.readAll(json),
        json.integer("hidden", 1, LARGEST_SIZE),
        json.integer("layers", 1, LARGEST_SIZE),
        json.integer("summary", 1, LARGEST_SIZE),
        json.integer("headHidden", 1, LARGEST_SIZE));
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
    return "%s: a trunk of %s x %s over %s features, two heads of %s, %s tags"
        .formatted(ARCHITECTURE, layers, hidden, embeddingWidth(), headHidden, scheme);
  }

  @Override
  public ObjectNode toJson() {
    ObjectNode json =
        Json.object()
            .put("architecture", ARCHITECTURE)
            .put("scheme", Names.of(scheme))
            .put("hidden", hidden)
            .put("layers", layers)
            .put("summary", summary)
            .put("headHidden", headHidden);
    json.putArray("embedders").addAll(embedders.stream().map(EmbedderConfig::toJson).toList());
    return json;
  }

  @Override
  public Network load(LayerLoader loader, int labels) {
    return new CompactNetwork(this, new TagSet(scheme, labels), loader);
  }
}
