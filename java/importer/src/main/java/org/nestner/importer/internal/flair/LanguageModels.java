package org.nestner.importer.internal.flair;

import java.util.List;
import org.nestner.importer.internal.container.Checkpoint;
import org.nestner.importer.internal.container.Pickled;
import org.nestner.importer.internal.container.StoredTensor;
import org.nestner.importer.internal.container.TorchFile;
import org.nestner.importer.internal.part.ModelPart;
import org.nestner.internal.network.LstmSizes;
import org.nestner.internal.network.embed.LanguageModelConfig;

/** Copies Flair's character language models. Their decoders, which only predict, are left out. */
public final class LanguageModels {
  private LanguageModels() {}

  /** Copies a file from {@code LanguageModel.save}, which must stay open until it is written. */
  public static LanguageModelConfig copy(TorchFile file, ModelPart part) {
    Pickled root = file.root();
    if (!isLanguageModel(root)) {
      throw file.failure().apply("it is not a Flair language model from LanguageModel.save");
    }
    Checkpoint weights = Checkpoint.of(root.get("state_dict").tensors(), file.failure());
    return copy(root, root, weights, part);
  }

  static boolean isLanguageModel(Pickled root) {
    return root.has("is_forward_lm") && root.has("dictionary");
  }

  /** Copies the model of a {@code FlairEmbeddings}, whose weights are under {@code lm}. */
  static LanguageModelConfig copyFrom(Pickled embeddings, Checkpoint weights, ModelPart part) {
    if (!embeddings.flag("tokenized_lm", true)) {
      throw embeddings.invalid(
          "has tokenized_lm=False, which is not supported; only models that read the words joined"
              + " by spaces are");
    }
    Pickled model = embeddings.find("model_params").orElseGet(() -> embeddings.get("lm"));
    return copy(model, embeddings, weights.under("lm."), part);
  }

  private static LanguageModelConfig copy(
      Pickled model, Pickled usage, Checkpoint weights, ModelPart part) {
    List<String> characters = FlairDictionary.items(model.get("dictionary"));
    StoredTensor table = weights.tensor("encoder.weight");
    part.tensor("encoder.weight", table, characters.size(), table.columns());
    LstmSizes lstm = part.lstm("rnn", weights.under("rnn."), table.columns());
    if (lstm.bidirectional()) {
      throw model.invalid("reads both ways; only one-way language models are supported");
    }
    return new LanguageModelConfig(
        // Flair gives unknown characters the first row too, whatever its item is.
        part.vocabulary("characters", characters.subList(1, characters.size())),
        table.columns(),
        lstm.hidden(),
        lstm.layers(),
        model.has("nout") ? part.linear("proj", weights.under("proj."), lstm.hidden()) : 0,
        !model.get("is_forward_lm").bool(),
        model.string("document_delimiter", "\n"),
        usage.flag("is_lower", false),
        usage.flag("with_whitespace", true));
  }
}
