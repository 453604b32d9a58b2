package org.nestner.train.internal.embed;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.bytedeco.pytorch.Tensor;
import org.nestner.Precision;
import org.nestner.internal.model.ModelFolderWriter;
import org.nestner.internal.network.WordBatch;
import org.nestner.internal.network.embed.Casing;
import org.nestner.internal.network.embed.EmbedderConfig;
import org.nestner.internal.network.embed.EmbedderStack;
import org.nestner.train.internal.data.TrainingData;
import org.nestner.train.internal.torch.Noise;
import org.nestner.train.internal.torch.Parameters;
import org.nestner.train.internal.torch.Torch;

/** A network's embedders, whose vectors stand side by side. */
public record TrainableStack(List<TrainableEmbedder> parts) implements AutoCloseable {
  /** Builds vocabularies and reads whatever is pretrained. */
  public static TrainableStack build(
      List<EmbedderRecipe> recipes, TrainingData data, Consumer<String> log) {
    return new TrainableStack(
        IntStream.range(0, recipes.size())
            .mapToObj(i -> recipes.get(i).build(data, "-" + i, log))
            .toList());
  }

  public List<EmbedderConfig> configs() {
    return parts.stream().map(TrainableEmbedder::config).toList();
  }

  /** The data as the trained network will read it. */
  public TrainingData respell(TrainingData data) {
    return data.respelled(Casing.firstOf(parts.stream().map(TrainableEmbedder::casing))::respell);
  }

  /** Stands for the frozen weights, if there are any. */
  public String fingerprint() {
    return parts.stream().map(TrainableEmbedder::fingerprint).collect(Collectors.joining());
  }

  /** Does the slow work that comes before the first {@link #embed}. */
  public void prepare(TrainingData data, Precision storage, Path scratch, Consumer<String> log) {
    Set<List<String>> sentences = data.sentences();
    for (int i = 0; i < parts.size(); i++) {
      parts
          .get(i)
          .prepare(
              new Preparation(sentences, EmbedderStack.tensorPrefix(i), storage, scratch, log));
    }
  }

  public void initialise(Parameters parameters, SplittableRandom random) {
    for (int i = 0; i < parts.size(); i++) {
      parts.get(i).initialise(parameters.under(EmbedderStack.tensorPrefix(i)), random);
    }
  }

  /** One row a word. */
  public Tensor embed(Parameters parameters, WordBatch batch, Noise noise) {
    Tensor[] vectors = new Tensor[parts.size()];
    Arrays.setAll(
        vectors,
        i -> parts.get(i).embed(parameters.under(EmbedderStack.tensorPrefix(i)), batch, noise));
    return Torch.sideBySide(vectors);
  }

  public void fold(Parameters trained) {
    for (int i = 0; i < parts.size(); i++) {
      parts.get(i).fold(trained.under(EmbedderStack.tensorPrefix(i)));
    }
  }

  /** Adds whatever the model needs besides the trained weights. */
  public void export(ModelFolderWriter writer) {
    parts.forEach(part -> part.export(writer));
  }

  @Override
  public void close() {
    parts.forEach(TrainableEmbedder::close);
  }
}
