package org.nestner.internal.network.transformer;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The names and shapes of an encoder's tensors, which are those of Hugging Face's BertModel. */
public final class EncoderTensors {
  public static final String WORDS = "embeddings.word_embeddings.weight";
  public static final String POSITIONS = "embeddings.position_embeddings.weight";
  public static final String TOKEN_TYPES = "embeddings.token_type_embeddings.weight";
  public static final String EMBEDDING_NORM = "embeddings.LayerNorm";

  // The modules of a layer. Each has a weight and a bias.
  public static final List<String> QUERY_KEY_VALUE =
      List.of("attention.self.query", "attention.self.key", "attention.self.value");
  public static final String ATTENTION_OUTPUT = "attention.output.dense";
  public static final String ATTENTION_NORM = "attention.output.LayerNorm";
  public static final String EXPANSION = "intermediate.dense";
  public static final String CONTRACTION = "output.dense";
  public static final String OUTPUT_NORM = "output.LayerNorm";

  private EncoderTensors() {}

  /** What the names of one layer's modules start with. */
  public static String layer(int index) {
    return "encoder.layer." + index + ".";
  }

  /** Every tensor, in the order of use. */
  public static Map<String, List<Integer>> shapes(EncoderConfig config) {
    int width = config.width();
    Map<String, List<Integer>> shapes = new LinkedHashMap<>();
    shapes.put(WORDS, List.of(config.vocabulary(), width));
    shapes.put(POSITIONS, List.of(config.positions(), width));
    shapes.put(TOKEN_TYPES, List.of(config.tokenTypes(), width));
    addModule(shapes, EMBEDDING_NORM, List.of(width));
    for (int index = 0; index < config.layers(); index++) {
      String layer = layer(index);
      QUERY_KEY_VALUE.forEach(name -> addModule(shapes, layer + name, List.of(width, width)));
      addModule(shapes, layer + ATTENTION_OUTPUT, List.of(width, width));
      addModule(shapes, layer + ATTENTION_NORM, List.of(width));
      addModule(shapes, layer + EXPANSION, List.of(config.feedForward(), width));
      addModule(shapes, layer + CONTRACTION, List.of(width, config.feedForward()));
      addModule(shapes, layer + OUTPUT_NORM, List.of(width));
    }
    return shapes;
  }

  private static void addModule(
      Map<String, List<Integer>> shapes, String name, List<Integer> weight) {
    shapes.put(name + ".weight", weight);
    shapes.put(name + ".bias", weight.subList(0, 1));
  }
}
