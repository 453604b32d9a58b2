package org.nestner.importer.internal.flair;

import java.io.PrintStream;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.nestner.importer.internal.container.Checkpoint;
import org.nestner.importer.internal.container.Pickled;
import org.nestner.importer.internal.part.ModelPart;
import org.nestner.internal.network.embed.EmbedderConfig;

/** Copies a tagger's embeddings, whether they are pickled modules or, from Flair 0.12, dicts. */
final class EmbeddingStack {
  private record Member(Pickled settings, Checkpoint weights) {}

  private final List<Member> members = new ArrayList<>();
  private final @Nullable PrintStream progress;
  private int visited;

  EmbeddingStack(@Nullable PrintStream progress) {
    this.progress = progress;
  }

  List<EmbedderConfig> copy(Pickled embeddings, Checkpoint weights, ModelPart network) {
    flatten(embeddings, weights);
    // Flair concatenates in the order of the names, not of the list.
    members.sort(Comparator.comparing(member -> member.settings().string("name", "")));
    List<EmbedderConfig> configs = new ArrayList<>();
    members.forEach(member -> add(member, network, configs));
    return configs;
  }

  private void flatten(Pickled embeddings, Checkpoint weights) {
    // A pickle can make a stack a member of itself.
    if (++visited > EmbedderConfig.MOST_EMBEDDERS) {
      throw weights
          .failure()
          .apply("it stacks over " + EmbedderConfig.MOST_EMBEDDERS + " embeddings");
    }
    if (!kind(embeddings).equals("StackedEmbeddings")) {
      members.add(new Member(embeddings, weights));
      return;
    }
    List<Pickled> parts = embeddings.get("embeddings").list();
    for (int i = 0; i < parts.size(); i++) {
      flatten(parts.get(i), weights.under("list_embedding_" + i + "."));
    }
  }

  private void add(Member member, ModelPart network, List<EmbedderConfig> configs) {
    Pickled settings = member.settings();
    ModelPart part = network.embedder(configs.size());
    switch (kind(settings)) {
      case "WordEmbeddings", "NILCEmbeddings" ->
          configs.add(WordTables.copy(settings, member.weights(), part));
      case "FlairEmbeddings", "CharLMEmbeddings" ->
          configs.add(LanguageModels.copyFrom(settings, member.weights(), part));
      case "ELMoEmbeddings" ->
          configs.add(ElmoEmbeddings.copy(settings, member.weights().failure(), part));
      case "TransformerWordEmbeddings", "TransformerEmbeddings" ->
          new TransformerEmbeddings(settings, member.weights(), progress).copy(network, configs);
      default ->
          throw member
              .weights()
              .failure()
              .apply(
                  "it uses "
                      + kind(settings)
                      + ", which is not supported; WordEmbeddings, FlairEmbeddings,"
                      + " ELMoEmbeddings, TransformerWordEmbeddings and stacks of them are");
    }
  }

  private static String kind(Pickled embeddings) {
    return embeddings.string("__cls__", embeddings.className());
  }
}
