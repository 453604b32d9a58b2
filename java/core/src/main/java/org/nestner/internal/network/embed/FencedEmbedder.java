package org.nestner.internal.network.embed;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import org.nestner.internal.backend.Lookup;
import org.nestner.internal.backend.Workspace;
import org.nestner.internal.json.Json;
import org.nestner.internal.json.JsonObject;
import org.nestner.internal.network.LayerLoader;
import org.nestner.internal.network.WordBatch;

/**
 * Shows a transformer each sentence between two marker words. Flair fences a sentence off from its
 * neighbours in this way, even when it has none.
 */
public final class FencedEmbedder implements Embedder {
  static final String TYPE = "fenced";

  /** Its config. The tensors are those of the inner embedder. */
  public record Config(String fence, TransformerEmbedder.Config inner) implements EmbedderConfig {
    static Config read(JsonObject json) {
      JsonObject inner = json.object("inner");
      if (!inner.string("type").equals(TransformerEmbedder.TYPE)) {
        throw inner.invalid("type", "must be " + TransformerEmbedder.TYPE);
      }
      return new Config(json.string("fence"), TransformerEmbedder.Config.read(inner));
    }

    @Override
    public int width() {
      return inner.width();
    }

    @Override
    public ObjectNode toJson() {
      return Json.object().put("type", TYPE).put("fence", fence).set("inner", inner.toJson());
    }

    @Override
    public Embedder load(LayerLoader layers) {
      return new FencedEmbedder(fence, inner.load(layers));
    }
  }

  private final String fence;
  private final Embedder inner;

  private FencedEmbedder(String fence, Embedder inner) {
    this.fence = fence;
    this.inner = inner;
  }

  @Override
  public boolean isContextual() {
    return true;
  }

  @Override
  public boolean knows(String word) {
    return inner.knows(word);
  }

  @Override
  public List<Lookup> embed(Workspace workspace, WordBatch batch) {
    WordBatch.Fenced fenced = batch.between(fence, fence);
    return List.of(
        Lookup.of(workspace.gather(inner.embed(workspace, fenced.batch())), fenced.inner()));
  }
}
