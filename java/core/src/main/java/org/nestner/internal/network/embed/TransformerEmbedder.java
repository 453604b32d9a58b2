package org.nestner.internal.network.embed;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.nestner.internal.Names;
import org.nestner.internal.backend.Lookup;
import org.nestner.internal.backend.RowLists;
import org.nestner.internal.backend.Tensor;
import org.nestner.internal.backend.Workspace;
import org.nestner.internal.json.Json;
import org.nestner.internal.json.JsonObject;
import org.nestner.internal.network.LayerLoader;
import org.nestner.internal.network.WordBatch;
import org.nestner.internal.network.transformer.Encoder;
import org.nestner.internal.network.transformer.EncoderConfig;
import org.nestner.internal.network.transformer.PieceBatch;
import org.nestner.internal.network.transformer.Pooling;

/** Gives each word the states of a frozen encoder, as Flair's transformer embeddings do. */
public final class TransformerEmbedder implements Embedder {
  public static final String TYPE = "transformer";

  /**
   * Its config. The encoder's tensors are under {@link EncoderConfig#PREFIX}.
   *
   * @param layers the hidden states to take: 0 is the embeddings, and the encoder's depth the last
   * @param layerMean whether to average them; otherwise they stand side by side, in this order
   */
  public record Config(
      EncoderConfig encoder, List<Integer> layers, boolean layerMean, Pooling pooling)
      implements EmbedderConfig {

    public static Config read(JsonObject json) {
      EncoderConfig encoder = EncoderConfig.read(json.object("encoder"));
      long[] layers = json.sizes("layers");
      if (layers.length == 0
          || layers.length > EncoderConfig.MOST_LAYERS
          || Arrays.stream(layers).anyMatch(layer -> layer > encoder.layers())) {
        throw json.invalid("layers", "must list hidden states from 0 to " + encoder.layers());
      }
      return new Config(
          encoder,
          Arrays.stream(layers).mapToObj(Math::toIntExact).toList(),
          json.bool("layerMean"),
          json.choice("pooling", Pooling.class));
    }

    @Override
    public int width() {
      return pooling.width(encoder.width()) * (layerMean ? 1 : layers.size());
    }

    @Override
    public ObjectNode toJson() {
      ObjectNode json = Json.object().put("type", TYPE);
      layers.forEach(json.putArray("layers")::add);
      json.put("layerMean", layerMean).put("pooling", Names.of(pooling));
      return json.set("encoder", encoder.toJson());
    }

    @Override
    public Embedder load(LayerLoader loader) {
      return new TransformerEmbedder(this, new Encoder(encoder, loader));
    }
  }

  private final Config config;
  private final Encoder encoder;

  private TransformerEmbedder(Config config, Encoder encoder) {
    this.config = config;
    this.encoder = encoder;
  }

  @Override
  public boolean isContextual() {
    return true;
  }

  @Override
  public boolean knows(String word) {
    return encoder.layout().isOnePiece(word);
  }

  @Override
  public List<Lookup> embed(Workspace workspace, WordBatch batch) {
    List<Tensor> layers = pooledLayers(workspace, encoder.layout().lay(batch));
    int words = batch.words().size();
    if (config.layerMean() && layers.size() > 1) {
      return List.of(mean(workspace, layers, words));
    }
    RowLists eachWord = RowLists.single(IntStream.range(0, words).toArray());
    List<Lookup> sideBySide = new ArrayList<>();
    for (Tensor layer : layers) {
      sideBySide.add(Lookup.of(layer, eachWord).shifted(sideBySide.size() * layer.width()));
    }
    return sideBySide;
  }

  private List<Tensor> pooledLayers(Workspace workspace, PieceBatch pieces) {
    Map<Integer, Tensor> pooled = new HashMap<>();
    Tensor states = encoder.embed(workspace, pieces);
    int reached = 0;
    for (int layer : new TreeSet<>(config.layers())) {
      states = encoder.run(workspace, states, pieces, reached, layer);
      reached = layer;
      pooled.put(layer, config.pooling().pool(workspace, states, pieces));
    }
    states.close();
    return config.layers().stream().map(layer -> requireNonNull(pooled.get(layer))).toList();
  }

  /** A lookup averages only within one tensor, so the layers are first interleaved into one. */
  private static Lookup mean(Workspace workspace, List<Tensor> layers, int words) {
    int count = layers.size();
    int[] eachWord = IntStream.range(0, words).toArray();
    List<Lookup> interleaving = new ArrayList<>();
    for (Tensor layer : layers) {
      int shift = count - 1 - interleaving.size();
      int[] offsets =
          IntStream.rangeClosed(0, words * count).map(r -> (r + shift) / count).toArray();
      interleaving.add(Lookup.of(layer, new RowLists(offsets, eachWord, false)));
    }
    Tensor interleaved = workspace.gather(interleaving);
    layers.forEach(Tensor::close);
    int[] offsets = IntStream.rangeClosed(0, words).map(word -> word * count).toArray();
    return Lookup.of(
        interleaved, new RowLists(offsets, IntStream.range(0, words * count).toArray(), true));
  }
}
