package org.nestner.importer.internal.huggingface;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.nestner.Precision;
import org.nestner.importer.internal.container.Checkpoint;
import org.nestner.importer.internal.container.StoredTensor;
import org.nestner.internal.json.JsonObject;
import org.nestner.internal.model.ModelFolderWriter;
import org.nestner.internal.model.Safetensors;
import org.nestner.internal.network.transformer.EncoderConfig;
import org.nestner.internal.network.transformer.EncoderTensors;

/**
 * An encoder whose config, tokenizer and tensor shapes are known to agree. Its values are still in
 * the checkpoint, which must stay open until they are read or the model folder is written.
 *
 * @param tensors by the names of {@link EncoderTensors}
 */
public record PretrainedEncoder(
    EncoderConfig config, TokenizerSource tokenizer, Map<String, StoredTensor> tensors) {

  /**
   * Checks the parts of an encoder.
   *
   * @param config as in Hugging Face's {@code config.json}
   * @param stored with the names of a bare model, such as {@code embeddings.LayerNorm.weight};
   *     other tensors, such as the pooler's, are ignored
   */
  public static PretrainedEncoder of(
      JsonObject config, TokenizerSource tokenizer, Checkpoint stored) {
    // TensorFlow's names, which transformers 5.2 to 5.5 write for every family.
    Checkpoint weights =
        stored.renamed(
            name -> name.replace("Norm.gamma", "Norm.weight").replace("Norm.beta", "Norm.bias"));
    Family family = Family.of(config);
    EncoderConfig encoder = family.encoder(config, tokenizer.longestInput());
    Map<String, StoredTensor> tensors = new LinkedHashMap<>();
    EncoderTensors.shapes(encoder)
        .forEach(
            (name, shape) -> {
              int[] sizes = shape.stream().mapToInt(size -> size).toArray();
              tensors.put(name, family.tensor(config, weights, name, sizes).requireShape(sizes));
            });
    if (weights.has(
        family.storedName(
            EncoderTensors.layer(encoder.layers()) + EncoderTensors.EXPANSION + ".weight"))) {
      throw config.invalid(
          config.has("n_layers") ? "n_layers" : "num_hidden_layers",
          "is less than the checkpoint's number of layers");
    }
    Optional<String> misfit = encoder.misfit(tokenizer.tokenizer());
    if (misfit.isPresent()) {
      throw weights.failure().apply(misfit.get());
    }
    return new PretrainedEncoder(encoder, tokenizer, tensors);
  }

  /**
   * Hands the weights and the tokenizer to a writer, and returns the config that names them.
   *
   * @param owner the tensor prefix of the network or embedder that has this encoder, such as {@code
   *     ""} or {@code "embedders.0."}
   * @param tokenizerFile what to call the tokenizer in the model folder
   */
  public EncoderConfig copyTo(ModelFolderWriter writer, String owner, String tokenizerFile) {
    writer.file(tokenizerFile, tokenizer.toBytes());
    tensors.forEach((name, tensor) -> copy(tensor, writer, owner + EncoderConfig.PREFIX + name));
    return config.withTokenizer(tokenizerFile);
  }

  /** Half precision stays half precision, which loses nothing. */
  static void copy(StoredTensor tensor, ModelFolderWriter writer, String name) {
    Precision storage = tensor.type() == Safetensors.Type.F16 ? Precision.FP16 : Precision.FP32;
    writer.weights().tensor(name, tensor.shape(), storage, tensor::feed);
  }
}
