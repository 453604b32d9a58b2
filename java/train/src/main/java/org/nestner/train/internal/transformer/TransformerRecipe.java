package org.nestner.train.internal.transformer;

import java.util.OptionalDouble;
import java.util.OptionalInt;
import org.nestner.internal.json.JsonObject;
import org.nestner.internal.nesting.Scheme;
import org.nestner.internal.network.transformer.EncoderConfig;
import org.nestner.internal.network.transformer.Pooling;
import org.nestner.train.Order;
import org.nestner.train.internal.loop.NetworkRecipe;
import org.nestner.train.internal.loop.Training;
import org.nestner.train.internal.loop.TrainingContext;

/**
 * The encoder, the teaching order and the regularisation of an iterative transformer.
 *
 * @param encoder a folder or a hub id
 * @param flat whether to train a baseline that makes one pass and is shown nothing
 * @param tagLayer empty for the default of the encoder's depth
 * @param frozenLayers how many of the lowest layers stay as they are; if any, so do the embeddings
 * @param encoderRate empty for the default of the encoder's width
 * @param revisitShare the share of the sentences without nesting that get a later pass in an epoch
 * @param wholePassShare the share of later passes that are shown whole earlier passes, as in
 *     prediction; the others are shown any subset of the mentions
 */
public record TransformerRecipe(
    String encoder,
    Order order,
    boolean flat,
    OptionalInt tagLayer,
    Scheme readScheme,
    Scheme writeScheme,
    Pooling pooling,
    int frozenLayers,
    OptionalDouble encoderRate,
    double dropout,
    double revisitShare,
    double wholePassShare)
    implements NetworkRecipe {

  public static TransformerRecipe read(JsonObject json) {
    if (!json.has("encoder")) {
      throw json.invalid(
          "encoder", "is missing. Name a folder or a hub id, here or with --encoder");
    }
    return new TransformerRecipe(
        json.string("encoder"),
        json.choice("order", Order.class),
        json.bool("flat"),
        json.has("tagLayer")
            ? OptionalInt.of(json.integer("tagLayer", 0, EncoderConfig.MOST_LAYERS))
            : OptionalInt.empty(),
        json.choice("readScheme", Scheme.class),
        json.choice("writeScheme", Scheme.class),
        json.choice("pooling", Pooling.class),
        json.integer("frozenLayers", 0, EncoderConfig.MOST_LAYERS),
        json.has("encoderRate")
            ? OptionalDouble.of(json.number("encoderRate", 1e-9, 100))
            : OptionalDouble.empty(),
        json.number("dropout", 0, 0.99),
        json.number("revisitShare", 0, 1),
        json.number("wholePassShare", 0, 1));
  }

  @Override
  public boolean isPretrained() {
    return true;
  }

  @Override
  public Training training(TrainingContext context) {
    return new TransformerTraining(this, context);
  }
}
