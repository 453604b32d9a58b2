package org.nestner.internal.network.embed;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Arrays;
import java.util.List;
import org.nestner.internal.Names;
import org.nestner.internal.backend.Activation;
import org.nestner.internal.json.Json;
import org.nestner.internal.json.JsonObject;
import org.nestner.internal.network.LayerLoader;
import org.nestner.internal.network.NetworkConfig;

/**
 * ELMo (Peters et al., 2018). Its tensors are named and laid out as AllenNLP's modules have them,
 * except that a convolution's columns are those of each character in turn.
 *
 * @param characters how many a word is padded or cut to, its two markers included
 * @param state the width of a word's encoding, and of each direction's state
 * @param mix a weight for the words' encodings and one for each layer; if empty, they stand side by
 *     side
 */
public record ElmoConfig(
    int characterWidth,
    int characters,
    List<Filter> filters,
    Activation activation,
    int highways,
    int state,
    int cells,
    int layers,
    double cellClip,
    double stateClip,
    List<Double> mix)
    implements EmbedderConfig {
  static final String TYPE = "elmo";

  /** No byte, then the 256 bytes, and five markers. */
  public static final int CHARACTER_ROWS = 262;

  public static final String CHARACTERS = "char_embedding.weight";
  public static final String PROJECTION = "projection";

  /** {@code count} convolutions over {@code width} characters. */
  public record Filter(int width, int count) {}

  public static ElmoConfig read(JsonObject json) {
    int largest = NetworkConfig.LARGEST_SIZE;
    int characters = json.integer("characters", 3, 256);
    int layers = json.integer("layers", 1, 16);
    List<Filter> filters =
        json.objects("filters").stream()
            .map(
                each ->
                    new Filter(
                        each.integer("width", 1, characters), each.integer("count", 1, 1 << 13)))
            .toList();
    if (filters.isEmpty() || filters.size() > 64) {
      throw json.invalid("filters", "must have from 1 to 64 entries");
    }
    return new ElmoConfig(
        json.integer("characterWidth", 1, 1024),
        characters,
        filters,
        json.choice("activation", Activation.class),
        json.integer("highways", 0, 16),
        json.integer("state", 1, largest),
        json.integer("cells", 1, largest),
        layers,
        json.number("cellClip", 0, Double.MAX_VALUE),
        json.number("stateClip", 0, Double.MAX_VALUE),
        json.has("mix")
            ? Arrays.stream(json.numbers("mix", layers + 1)).boxed().toList()
            : List.of());
  }

  public static String convolution(int index) {
    return "char_conv_" + index;
  }

  public static String highway(int index) {
    return "highways." + index;
  }

  /**
   * What the names of one direction's {@code input_linearity}, {@code state_linearity} and {@code
   * state_projection} start with.
   */
  public static String cell(int layer, boolean backward) {
    return (backward ? "backward" : "forward") + "_layer_" + layer + ".";
  }

  public int features() {
    return filters.stream().mapToInt(Filter::count).sum();
  }

  @Override
  public int width() {
    return 2 * state * (mix.isEmpty() ? layers + 1 : 1);
  }

  @Override
  public ObjectNode toJson() {
    ObjectNode json =
        Json.object()
            .put("type", TYPE)
            .put("characterWidth", characterWidth)
            .put("characters", characters);
    ArrayNode list = json.putArray("filters");
    filters.forEach(
        filter -> list.addObject().put("width", filter.width()).put("count", filter.count()));
    json.put("activation", Names.of(activation))
        .put("highways", highways)
        .put("state", state)
        .put("cells", cells)
        .put("layers", layers)
        .put("cellClip", cellClip)
        .put("stateClip", stateClip);
    if (!mix.isEmpty()) {
      mix.forEach(json.putArray("mix")::add);
    }
    return json;
  }

  @Override
  public Embedder load(LayerLoader loader) {
    return new ElmoEmbedder(this, loader);
  }
}
