package org.nestner.internal.network.transformer;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The names and shapes of an encoder's tensors, which are those of Hugging Face's BertModel where
 * that has them.
 */
public final class EncoderTensors {
  public static final String WORDS = "embeddings.word_embeddings.weight";
  public static final String POSITIONS = "embeddings.position_embeddings.weight";
  public static final String TOKEN_TYPES = "embeddings.token_type_embeddings.weight";
  public static final String EMBEDDING_NORM = "embeddings.LayerNorm";

  public static final String EMBEDDING_PROJECTION = "embeddings_project";
  public static final String DISTANCES = "encoder.rel_embeddings.weight";
  public static final String DISTANCE_NORM = "encoder.LayerNorm";

  /** Its weight's columns are those of each neighbour in turn. */
  public static final String CONVOLUTION = "encoder.conv.conv";

  public static final String CONVOLUTION_NORM = "encoder.conv.LayerNorm";
  public static final String FINAL_NORM = "final_norm";

  // The modules of a layer. Each has a weight and a bias.
  public static final List<String> QUERY_KEY_VALUE =
      List.of("attention.self.query", "attention.self.key", "attention.self.value");
  public static final String ATTENTION_OUTPUT = "attention.output.dense";
  public static final String ATTENTION_NORM = "attention.output.LayerNorm";
  public static final String EXPANSION = "intermediate.dense";
  public static final String GATE = "intermediate.gate";
  public static final List<String> POSITION_QUERY_KEY =
      List.of("attention.self.pos_query_proj", "attention.self.pos_key_proj");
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
    Design design = config.design();
    Map<String, List<Integer>> shapes = new LinkedHashMap<>();
    addEmbeddings(shapes, config);
    if (design.relative() != null) {
      shapes.put(DISTANCES, List.of(2 * design.relative().span(), width));
      if (design.relative().normalised()) {
        addModule(shapes, DISTANCE_NORM, List.of(width));
      }
    }
    if (design.convolution() != null) {
      addModule(shapes, CONVOLUTION, List.of(width, design.convolution().pieces() * width));
      addModule(shapes, CONVOLUTION_NORM, List.of(width));
    }
    for (int index = 0; index < config.layers(); index++) {
      addLayer(shapes, config, index);
    }
    if (design.preNorm()) {
      addModule(shapes, FINAL_NORM, List.of(width));
    }
    return shapes;
  }

  public static boolean hasAttentionNorm(EncoderConfig config, int layer) {
    return layer > 0 || !config.design().preNorm();
  }

  private static void addEmbeddings(Map<String, List<Integer>> shapes, EncoderConfig config) {
    int width = config.embeddingWidth();
    shapes.put(WORDS, List.of(config.vocabulary(), width));
    if (config.design().absolutePositions()) {
      shapes.put(POSITIONS, List.of(config.positions(), width));
    }
    if (config.tokenTypes() > 0) {
      shapes.put(TOKEN_TYPES, List.of(config.tokenTypes(), width));
    }
    addModule(shapes, EMBEDDING_NORM, List.of(width));
    if (config.design().embeddingWidth() > 0) {
      addModule(shapes, EMBEDDING_PROJECTION, List.of(config.width(), width));
    }
  }

  private static void addLayer(Map<String, List<Integer>> shapes, EncoderConfig config, int index) {
    int width = config.width();
    String layer = layer(index);
    Design.Relative relative = config.design().relative();
    QUERY_KEY_VALUE.forEach(name -> addModule(shapes, layer + name, List.of(width, width)));
    if (relative != null && !relative.sharedWeights()) {
      POSITION_QUERY_KEY.forEach(name -> addModule(shapes, layer + name, List.of(width, width)));
    }
    addModule(shapes, layer + ATTENTION_OUTPUT, List.of(width, width));
    if (hasAttentionNorm(config, index)) {
      addModule(shapes, layer + ATTENTION_NORM, List.of(width));
    }
    addModule(shapes, layer + EXPANSION, List.of(config.feedForward(), width));
    if (config.design().gated()) {
      addModule(shapes, layer + GATE, List.of(config.feedForward(), width));
    }
    addModule(shapes, layer + CONTRACTION, List.of(width, config.feedForward()));
    addModule(shapes, layer + OUTPUT_NORM, List.of(width));
  }

  private static void addModule(
      Map<String, List<Integer>> shapes, String name, List<Integer> weight) {
    shapes.put(name + ".weight", weight);
    shapes.put(name + ".bias", weight.subList(0, 1));
  }
}
