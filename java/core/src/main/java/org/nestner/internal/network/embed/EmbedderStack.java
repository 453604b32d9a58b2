package org.nestner.internal.network.embed;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.nestner.internal.backend.Lookup;
import org.nestner.internal.backend.Workspace;
import org.nestner.internal.network.LayerLoader;
import org.nestner.internal.network.WordBatch;

/** Some of a network's embedders, each with its columns in the concatenation of all. */
public final class EmbedderStack {
  private record Part(Embedder embedder, int column) {}

  private final List<Part> parts = new ArrayList<>();

  /** Loads the chosen embedders; number N of {@code all} has its tensors under embedders.N. */
  public EmbedderStack(
      List<EmbedderConfig> all, Predicate<EmbedderConfig> chosen, LayerLoader loader) {
    int column = 0;
    for (int index = 0; index < all.size(); index++) {
      EmbedderConfig config = all.get(index);
      if (chosen.test(config)) {
        parts.add(new Part(config.load(loader.under(tensorPrefix(index))), column));
      }
      column += config.width();
    }
  }

  public static String tensorPrefix(int index) {
    return "embedders." + index + ".";
  }

  public boolean isContextual() {
    return parts.stream().anyMatch(part -> part.embedder().isContextual());
  }

  public boolean knows(String word) {
    return parts.stream().anyMatch(part -> part.embedder().knows(word));
  }

  public Casing casing() {
    return Casing.firstOf(parts.stream().map(part -> part.embedder().casing()));
  }

  /** The lookups of all parts, each into its own columns. */
  public List<Lookup> embed(Workspace workspace, WordBatch batch) {
    List<Lookup> lookups = new ArrayList<>();
    for (Part part : parts) {
      for (Lookup lookup : part.embedder().embed(workspace, batch)) {
        lookups.add(lookup.shifted(part.column()));
      }
    }
    return lookups;
  }
}
