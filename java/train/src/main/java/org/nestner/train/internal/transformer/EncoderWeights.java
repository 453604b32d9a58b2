package org.nestner.train.internal.transformer;

import static java.util.Objects.requireNonNull;

import java.io.PrintStream;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.nestner.ModelException;
import org.nestner.Precision;
import org.nestner.importer.internal.huggingface.HuggingFaceImporter;
import org.nestner.importer.internal.huggingface.PretrainedEncoder;
import org.nestner.importer.internal.huggingface.TokenizerSource;
import org.nestner.internal.model.ModelFolderWriter;
import org.nestner.internal.network.transformer.EncoderConfig;
import org.nestner.internal.network.transformer.EncoderTensors;
import org.nestner.train.internal.start.StoredModel;

/** A pretrained encoder, read whole and checked, with its tensors by their bare names. */
record EncoderWeights(
    EncoderConfig config, TokenizerSource tokenizer, Map<String, float[]> values) {

  static EncoderWeights read(String source, @Nullable PrintStream progress) {
    try (HuggingFaceImporter model = HuggingFaceImporter.open(source, progress)) {
      PretrainedEncoder encoder = model.encoder();
      Map<String, float[]> values = new LinkedHashMap<>();
      encoder.tensors().forEach((name, tensor) -> values.put(name, tensor.weights()));
      return new EncoderWeights(encoder.config(), encoder.tokenizer(), values);
    }
  }

  static EncoderWeights of(StoredModel model) {
    EncoderConfig config = EncoderConfig.read(model.network().object("encoder"));
    Map<String, float[]> values = new LinkedHashMap<>();
    EncoderTensors.shapes(config)
        .keySet()
        .forEach(name -> values.put(name, model.matrix(EncoderConfig.PREFIX + name).values()));
    byte[] tokenizer = model.files().getOrDefault(config.tokenizer(), new byte[0]);
    return new EncoderWeights(
        config,
        TokenizerSource.of(
            tokenizer,
            null,
            problem ->
                new ModelException(
                    "Cannot read the tokenizer of " + model.name() + ": " + problem + ".")),
        values);
  }

  float[] get(String name) {
    return requireNonNull(values.get(name), name);
  }

  /** Hands a writer the tokenizer, and the tensors of this encoder or of its lowest layers. */
  void addTo(
      ModelFolderWriter writer,
      EncoderConfig part,
      Precision storage,
      Function<String, float[]> valuesOf) {
    writer.file(part.tokenizer(), tokenizer.toBytes());
    EncoderTensors.shapes(part)
        .forEach(
            (name, shape) ->
                writer
                    .weights()
                    .tensor(
                        EncoderConfig.PREFIX + name,
                        shape,
                        storage,
                        sink -> sink.accept(valuesOf.apply(name))));
  }

  /** Changes if the model behind a name does. */
  String fingerprint() {
    int[] hashes = values.values().stream().mapToInt(Arrays::hashCode).toArray();
    return HexFormat.of().toHexDigits(31 * Arrays.hashCode(hashes) + tokenizer.json().hashCode());
  }
}
