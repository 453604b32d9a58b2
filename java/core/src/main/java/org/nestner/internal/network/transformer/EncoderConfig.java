package org.nestner.internal.network.transformer;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Optional;
import java.util.OptionalInt;
import org.nestner.internal.Names;
import org.nestner.internal.backend.Activation;
import org.nestner.internal.json.Json;
import org.nestner.internal.json.JsonObject;
import org.nestner.internal.network.NetworkConfig;
import org.nestner.internal.tokenizer.Tokenizer;

/**
 * The sizes and the design of an encoder, and how it reads a long sentence.
 *
 * @param tokenizer names a file of the model folder
 * @param paddingId present if positions are counted from after this id, as in RoBERTa
 * @param window the most pieces in one sequence, special tokens included
 * @param overlap how many pieces a window shares with the next
 */
public record EncoderConfig(
    String tokenizer,
    int vocabulary,
    int positions,
    int tokenTypes,
    OptionalInt paddingId,
    int width,
    int layers,
    int heads,
    int feedForward,
    Activation activation,
    double layerNormEpsilon,
    int window,
    int overlap,
    Design design) {

  /** What the names of an encoder's tensors start with, within the network that has it. */
  public static final String PREFIX = "encoder.";

  public static final int MOST_LAYERS = 1024;

  public static EncoderConfig read(JsonObject json) {
    int largest = NetworkConfig.LARGEST_SIZE;
    int positions = json.integer("positions", 1, largest);
    OptionalInt paddingId =
        json.has("paddingId")
            ? OptionalInt.of(json.integer("paddingId", 0, positions - 1))
            : OptionalInt.empty();
    int width = json.integer("width", 1, largest);
    int heads = json.integer("heads", 1, width);
    if (width % heads != 0) {
      throw json.invalid("heads", "must divide the width, " + width);
    }
    int window = json.integer("window", 1, positions - paddingId.orElse(-1) - 1);
    Design design = Design.read(json);
    if (design.rotary() != null && width / heads % 2 != 0) {
      throw json.invalid("rotary", "needs heads of an even width");
    }
    return new EncoderConfig(
        json.string("tokenizer"),
        json.integer("vocabulary", 1, Integer.MAX_VALUE / Math.max(width, design.embeddingWidth())),
        positions,
        json.integer("tokenTypes", 0, largest),
        paddingId,
        width,
        json.integer("layers", 1, MOST_LAYERS),
        heads,
        json.integer("feedForward", 1, largest),
        json.choice("activation", Activation.class),
        json.number("layerNormEpsilon", Float.MIN_NORMAL, 1),
        window,
        json.integer("overlap", 0, window),
        design);
  }

  public ObjectNode toJson() {
    ObjectNode json =
        Json.object()
            .put("tokenizer", tokenizer)
            .put("vocabulary", vocabulary)
            .put("positions", positions)
            .put("tokenTypes", tokenTypes);
    paddingId.ifPresent(id -> json.put("paddingId", id));
    json.put("width", width)
        .put("layers", layers)
        .put("heads", heads)
        .put("feedForward", feedForward)
        .put("activation", Names.of(activation))
        .put("layerNormEpsilon", layerNormEpsilon)
        .put("window", window)
        .put("overlap", overlap);
    design.addTo(json);
    return json;
  }

  public int embeddingWidth() {
    return design.embeddingWidth() > 0 ? design.embeddingWidth() : width;
  }

  public int headWidth() {
    return width / heads;
  }

  /** The same encoder, with its tokenizer in another file. */
  public EncoderConfig withTokenizer(String file) {
    return with(file, layers, window, overlap);
  }

  public EncoderConfig withOverlap(int pieces) {
    return with(tokenizer, layers, window, pieces);
  }

  /** For an encoder without a table of positions, which can read more than it was trained on. */
  public EncoderConfig withWindow(int pieces) {
    return with(tokenizer, layers, pieces, Math.min(overlap, pieces / 4));
  }

  /** The lowest layers of this encoder. */
  public EncoderConfig withLayers(int count) {
    return with(tokenizer, count, window, overlap);
  }

  /** Why a tokenizer cannot feed this encoder, if it cannot. */
  public Optional<String> misfit(Tokenizer candidate) {
    if (candidate.largestId() >= vocabulary) {
      return Optional.of(
          "the tokenizer has ids up to %s, but the encoder has only %s word embeddings"
              .formatted(candidate.largestId(), vocabulary));
    }
    if (candidate.before().length + candidate.after().length + overlap >= window) {
      return Optional.of(
          "a window of %s pieces has no room beside the special tokens and an overlap of %s"
              .formatted(window, overlap));
    }
    return Optional.empty();
  }

  public String description() {
    return layers + " x " + width;
  }

  private EncoderConfig with(String file, int depth, int size, int pieces) {
    return new EncoderConfig(
        file,
        vocabulary,
        Math.max(positions, size),
        tokenTypes,
        paddingId,
        width,
        depth,
        heads,
        feedForward,
        activation,
        layerNormEpsilon,
        size,
        pieces,
        design);
  }
}
