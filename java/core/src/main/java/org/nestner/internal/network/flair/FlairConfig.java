package org.nestner.internal.network.flair;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.nestner.internal.json.Json;
import org.nestner.internal.json.JsonObject;
import org.nestner.internal.network.LayerLoader;
import org.nestner.internal.network.LstmSizes;
import org.nestner.internal.network.Network;
import org.nestner.internal.network.NetworkConfig;
import org.nestner.internal.network.embed.EmbedderConfig;

/**
 * An imported Flair tagger.
 *
 * @param tags Flair's tag dictionary, in its order
 * @param reprojection the width of the linear layer over the embeddings, or 0 for none
 * @param lstm null if the tagger has none
 */
public record FlairConfig(
    List<String> tags,
    List<EmbedderConfig> embedders,
    int reprojection,
    @Nullable LstmSizes lstm,
    boolean crf)
    implements NetworkConfig {
  public static final String ARCHITECTURE = "flair";

  /** A CRF's cost grows with the square of this. */
  public static final int MOST_TAGS = 4096;

  public static FlairConfig read(JsonObject json) {
    List<String> tags = json.strings("tags");
    if (tags.isEmpty() || tags.size() > MOST_TAGS) {
      throw json.invalid("tags", "must hold from 1 to " + MOST_TAGS + " tags");
    }
    boolean crf = json.bool("crf");
    if (crf && !tags.containsAll(List.of(FlairTags.START, FlairTags.STOP))) {
      throw json.invalid("tags", "must hold <START> and <STOP>, since the tagger has a CRF");
    }
    return new FlairConfig(
        tags,
        EmbedderConfig.readAll(json),
        json.integer("reprojection", 0, LARGEST_SIZE),
        json.has("lstm") ? readLstm(json.object("lstm")) : null,
        crf);
  }

  /** The total width of the embedders. */
  public int embeddingWidth() {
    return embedders.stream().mapToInt(EmbedderConfig::width).sum();
  }

  @Override
  public int taggers() {
    return 1;
  }

  @Override
  public String description() {
    return "%s: %s over %s features, %s"
        .formatted(
            ARCHITECTURE,
            lstm == null ? "a linear layer" : "an LSTM of " + lstm.layers() + " x " + lstm.hidden(),
            embeddingWidth(),
            crf ? "CRF" : "softmax");
  }

  @Override
  public ObjectNode toJson() {
    ObjectNode json = Json.object().put("architecture", ARCHITECTURE);
    json.set("tags", Json.array(tags));
    json.putArray("embedders").addAll(embedders.stream().map(EmbedderConfig::toJson).toList());
    json.put("reprojection", reprojection);
    if (lstm != null) {
      json.putObject("lstm")
          .put("hidden", lstm.hidden())
          .put("layers", lstm.layers())
          .put("bidirectional", lstm.bidirectional());
    }
    return json.put("crf", crf);
  }

  @Override
  public Network load(LayerLoader loader, int labels) {
    FlairTags rules = new FlairTags(tags);
    if (rules.labels().size() != labels) {
      throw loader
          .folder()
          .failure("config.json")
          .apply("it has %s labels, but tags for %s".formatted(labels, rules.labels().size()));
    }
    return new FlairNetwork(this, rules, loader);
  }

  private static LstmSizes readLstm(JsonObject json) {
    return new LstmSizes(
        json.integer("hidden", 1, LARGEST_SIZE),
        json.integer("layers", 1, LARGEST_SIZE),
        json.bool("bidirectional"));
  }
}
