package org.nestner.importer.internal.huggingface;

import org.jspecify.annotations.Nullable;
import org.nestner.importer.internal.container.Checkpoint;
import org.nestner.importer.internal.container.StoredTensor;
import org.nestner.internal.backend.Activation;
import org.nestner.internal.json.JsonObject;
import org.nestner.internal.network.transformer.EncoderConfig;
import org.nestner.internal.network.transformer.EncoderTensors;

/** How one kind of Hugging Face model maps onto our encoder. */
interface Family {
  String TOKENIZER_FILE = "tokenizer.json";

  /** What the names of the encoder's tensors start with, in a model that has a head. */
  String body();

  /** The encoder, with windows that overlap by a quarter. It refuses what we do not compute. */
  EncoderConfig encoder(JsonObject config, int longestInput);

  /** What a bare model calls the tensor that {@link EncoderTensors} names. */
  default String storedName(String name) {
    return name;
  }

  /** That tensor, in our layout. The caller checks its shape. */
  default StoredTensor tensor(JsonObject config, Checkpoint weights, String name, int[] shape) {
    return weights.tensor(storedName(name));
  }

  /** The activation of a layer between the encoder and the classifier, if there is such a layer. */
  default @Nullable Activation hiddenActivation(JsonObject config) {
    return null;
  }

  /** A config from before {@code model_type} existed names only the model's class. */
  static String name(JsonObject config) {
    boolean isEarlyBert =
        !config.has("model_type")
            && config.has("architectures")
            && config.strings("architectures").stream()
                .anyMatch(name -> name.matches("Bert(Model|For.+)"));
    return isEarlyBert ? "bert" : config.string("model_type");
  }

  static Family of(JsonObject config) {
    return switch (name(config)) {
      case "bert" -> Bert.PLAIN;
      case "roberta", "camembert", "xlm-roberta" -> Bert.ROBERTA;
      case "electra" -> Bert.ELECTRA;
      case "distilbert" -> new DistilBert();
      case "modernbert" -> new ModernBert();
      case "deberta-v2" -> new Deberta();
      default ->
          throw config.invalid(
              "model_type",
              "is \""
                  + name(config)
                  + "\"; the supported ones are bert, roberta, camembert, xlm-roberta, distilbert,"
                  + " electra, modernbert and deberta-v2");
    };
  }
}
