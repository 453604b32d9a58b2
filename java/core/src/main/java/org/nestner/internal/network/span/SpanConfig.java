package org.nestner.internal.network.span;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import org.nestner.Policy;
import org.nestner.internal.json.Json;
import org.nestner.internal.json.JsonObject;
import org.nestner.internal.network.LayerLoader;
import org.nestner.internal.network.Network;
import org.nestner.internal.network.NetworkConfig;
import org.nestner.internal.network.embed.EmbedderConfig;

/**
 * The sizes of a span network.
 *
 * @param hidden for each direction of a trunk layer
 * @param spanHidden the width of the span classifier's hidden layer
 * @param longestSpan in words
 * @param threshold how probable a span's best class must be
 */
public record SpanConfig(
    List<EmbedderConfig> embedders,
    int hidden,
    int layers,
    int spanHidden,
    int longestSpan,
    SpanClasses classes,
    double threshold)
    implements NetworkConfig {
  public static final String ARCHITECTURE = "span";

  // The names of its layers.
  public static final String TRUNK = "trunk.";
  public static final String BOUNDARIES = "boundaries";
  public static final String LENGTHS = "lengths.weight";
  public static final String HIDDEN = "spans";
  public static final String CLASSES = "classes";

  /** Spans up to this many words have a length embedding each; longer ones share the last. */
  public static final int LENGTH_ROWS = 8;

  public static final int LENGTH_WIDTH = 8;

  public static SpanConfig read(JsonObject json, int labels) {
    return new SpanConfig(
        EmbedderConfig.readAll(json),
        json.integer("hidden", 1, LARGEST_SIZE),
        json.integer("layers", 1, LARGEST_SIZE),
        json.integer("spanHidden", 1, LARGEST_SIZE),
        json.integer("longestSpan", 1, LARGEST_SIZE),
        SpanClasses.read(json, labels),
        json.number("threshold", 0, 1));
  }

  public SpanConfig withThreshold(double other) {
    return new SpanConfig(embedders, hidden, layers, spanHidden, longestSpan, classes, other);
  }

  public int embeddingWidth() {
    int width = 0;
    for (EmbedderConfig embedder : embedders) {
      width += embedder.width();
    }
    return width;
  }

  /** A span is its first and last words' states, its words' mean embedding, and its length. */
  public int spanWidth() {
    return 4 * hidden + embeddingWidth() + LENGTH_WIDTH;
  }

  @Override
  public int taggers() {
    return 1;
  }

  @Override
  public boolean hasPolicy(Policy policy) {
    return true;
  }

  @Override
  public String description() {
    return "%s: a trunk of %s x %s over %s features, spans of up to %s words"
        .formatted(ARCHITECTURE, layers, hidden, embeddingWidth(), longestSpan);
  }

  @Override
  public ObjectNode toJson() {
    ObjectNode json =
        Json.object()
            .put("architecture", ARCHITECTURE)
            .put("hidden", hidden)
            .put("layers", layers)
            .put("spanHidden", spanHidden)
            .put("longestSpan", longestSpan)
            .put("threshold", threshold);
    classes.writeTo(json);
    json.putArray("embedders").addAll(embedders.stream().map(EmbedderConfig::toJson).toList());
    return json;
  }

  @Override
  public Network load(LayerLoader loader, int labels) {
    return new SpanNetwork(this, loader);
  }
}
