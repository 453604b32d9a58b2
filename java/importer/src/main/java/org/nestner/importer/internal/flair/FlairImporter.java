package org.nestner.importer.internal.flair;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.PrintStream;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.nestner.Precision;
import org.nestner.importer.internal.Failure;
import org.nestner.importer.internal.container.Checkpoint;
import org.nestner.importer.internal.container.Pickled;
import org.nestner.importer.internal.container.TorchFile;
import org.nestner.importer.internal.part.ModelPart;
import org.nestner.internal.engine.ModelConfig;
import org.nestner.internal.json.Json;
import org.nestner.internal.model.ModelFolderWriter;
import org.nestner.internal.network.LstmSizes;
import org.nestner.internal.network.embed.EmbedderConfig;
import org.nestner.internal.network.flair.FlairConfig;
import org.nestner.internal.network.flair.FlairTags;
import org.nestner.internal.text.flair.FlairSplitter;

/** Turns a file from {@code SequenceTagger.save} into a model. */
public final class FlairImporter {
  private FlairImporter() {}

  /**
   * Hands the tensors and vocabularies to the writer. The file must stay open until it writes.
   *
   * @param progress where to draw a bar if a tokenizer must be downloaded, or null
   */
  public static ModelConfig copy(
      TorchFile file, ModelFolderWriter writer, @Nullable PrintStream progress) {
    Pickled root = file.root();
    requireTagger(root, file.failure());
    Checkpoint weights = Checkpoint.of(root.get("state_dict").tensors(), file.failure());
    ModelPart part = new ModelPart();
    List<EmbedderConfig> embedders =
        new EmbeddingStack(progress)
            .copy(root.get("embeddings"), weights.under("embeddings."), part);
    FlairConfig network = copyLayers(root, weights, embedders, part);
    part.addTo(writer, "", Precision.FP32);
    ObjectNode provenance =
        Json.object()
            .put("source", "Flair SequenceTagger")
            .put("file", String.valueOf(file.failure().file().getFileName()))
            .put("tagType", root.string("tag_type", ""));
    return new ModelConfig(
        new FlairTags(network.tags()).labels(),
        FlairSplitter.NAME,
        Precision.FP32,
        network,
        null,
        provenance);
  }

  private static void requireTagger(Pickled root, Failure failure) {
    if (LanguageModels.isLanguageModel(root)) {
      throw failure.apply(
          "it is a Flair language model, which finds no entities by itself. To train a tagger over"
              + " it, name it in a recipe as an embedder of the type \"language-model\"");
    }
    String kind = root.string("__cls__", root.className());
    if (root.has("augmentation_strategy")) {
      throw failure.apply(
          "it is a PrefixedSequenceTagger, which puts a prompt before each sentence; that is not"
              + " supported");
    }
    if (root.has("tag_dictionary") && root.has("state_dict")) {
      return;
    }
    throw failure.apply(
        kind.isEmpty() || kind.equals("dict") || kind.equals("OrderedDict")
            ? "it is not a Flair SequenceTagger. A plain state dict is imported as a folder, with a"
                + " config.json beside it"
            : "it holds a "
                + kind
                + "; of Flair's models, only files from SequenceTagger.save are supported");
  }

  private static FlairConfig copyLayers(
      Pickled root, Checkpoint weights, List<EmbedderConfig> embedders, ModelPart part) {
    List<String> tags = FlairDictionary.items(root.get("tag_dictionary"));
    if (tags.size() > FlairConfig.MOST_TAGS) {
      throw root.invalid(
          "has " + tags.size() + " tags; at most " + FlairConfig.MOST_TAGS + " work");
    }
    int width = embedders.stream().mapToInt(EmbedderConfig::width).sum();
    int reprojection = 0;
    if (weights.has("embedding2nn.weight")) {
      reprojection = part.linear("reprojection", weights.under("embedding2nn."), width);
      width = reprojection;
    }
    LstmSizes lstm = null;
    if (root.flag("use_rnn", true)) {
      lstm = part.lstm("lstm", weights.under("rnn."), width);
      width = lstm.directions().count() * lstm.hidden();
    }
    weights.tensor("linear.weight").requireShape(tags.size(), width);
    part.linear("output", weights.under("linear."), width);
    boolean crf = root.flag("use_crf", true);
    if (crf) {
      String name = weights.has("transitions") ? "transitions" : "crf.transitions";
      part.tensor("crf.transitions", weights.tensor(name), tags.size(), tags.size());
    }
    return new FlairConfig(tags, embedders, reprojection, lstm, crf);
  }
}
