package org.nestner.internal.network.transformer;

import com.fasterxml.jackson.databind.node.ObjectNode;
import org.jspecify.annotations.Nullable;
import org.nestner.internal.Names;
import org.nestner.internal.backend.Dense;
import org.nestner.internal.backend.Matrix;
import org.nestner.internal.json.Json;
import org.nestner.internal.json.JsonObject;
import org.nestner.internal.nesting.Scheme;
import org.nestner.internal.nesting.TagSet;
import org.nestner.internal.network.LayerLoader;
import org.nestner.internal.network.Network;
import org.nestner.internal.network.NetworkConfig;

/**
 * The iterative transformer of Wajsbürt et al.
 *
 * @param scheme the one in which new mentions are written
 * @param feedback null for a flat tagger, which makes one pass
 */
public record TransformerConfig(
    EncoderConfig encoder, Pooling pooling, Scheme scheme, @Nullable Feedback feedback)
    implements NetworkConfig {
  public static final String ARCHITECTURE = "transformer";

  /** The table of the tags that are read. Row 0, for {@code O}, is never used. */
  public static final String TAG_EMBEDDINGS = "tag_embeddings.weight";

  /** The name of the linear layer that scores the tags that are written. */
  public static final String HEAD = "output";

  /**
   * How the mentions found so far are shown.
   *
   * @param tagLayer the number of layers below the point at which their tags are added
   * @param scheme the one in which they are read
   */
  public record Feedback(int tagLayer, Scheme scheme) {}

  public static TransformerConfig read(JsonObject json) {
    EncoderConfig encoder = EncoderConfig.read(json.object("encoder"));
    Feedback feedback =
        json.has("tagLayer")
            ? new Feedback(
                json.integer("tagLayer", 0, encoder.layers()),
                json.choice("readScheme", Scheme.class))
            : null;
    return new TransformerConfig(
        encoder,
        json.choice("pooling", Pooling.class),
        json.choice("writeScheme", Scheme.class),
        feedback);
  }

  /** The paper's choice: half the depth, but 19 of 24. */
  public static int defaultTagLayer(int layers) {
    return layers == 24 ? 19 : layers / 2;
  }

  /** How many layers do not depend on earlier passes. */
  public int lowerLayers() {
    return feedback == null ? encoder.layers() : feedback.tagLayer();
  }

  /** The width of a word's vector. */
  public int wordWidth() {
    return pooling.width(encoder.width());
  }

  @Override
  public int taggers() {
    return 1;
  }

  @Override
  public String description() {
    String reading =
        feedback == null
            ? "flat"
            : "reads %s after layer %s".formatted(feedback.scheme(), feedback.tagLayer());
    return "%s: an encoder of %s, %s, writes %s"
        .formatted(ARCHITECTURE, encoder.description(), reading, scheme);
  }

  @Override
  public ObjectNode toJson() {
    ObjectNode json = Json.object().put("architecture", ARCHITECTURE);
    if (feedback != null) {
      json.put("tagLayer", feedback.tagLayer()).put("readScheme", Names.of(feedback.scheme()));
    }
    json.put("writeScheme", Names.of(scheme)).put("pooling", Names.of(pooling));
    return json.set("encoder", encoder.toJson());
  }

  @Override
  public Network load(LayerLoader loader, int labels) {
    TagSet tags = new TagSet(scheme, labels);
    Encoder loaded = new Encoder(encoder, loader);
    TransformerNetwork.TagTable shown = null;
    if (feedback != null) {
      TagSet read = new TagSet(feedback.scheme(), labels);
      Matrix table = loader.matrix(TAG_EMBEDDINGS, read.size(), encoder.width());
      shown =
          new TransformerNetwork.TagTable(
              read, loader.device().constant(table), feedback.tagLayer());
    }
    Dense scores = loader.exact().dense(HEAD, wordWidth(), tags.size());
    return TransformerNetwork.overWords(
        loaded,
        new TransformerNetwork.Head(tags, pooling, null, scores, loader.crf("crf", tags)),
        shown);
  }
}
