package org.nestner.train.internal.transformer;

import static java.util.Objects.requireNonNull;

import java.io.PrintStream;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.nestner.importer.internal.huggingface.HuggingFaceImporter;
import org.nestner.importer.internal.huggingface.PretrainedEncoder;
import org.nestner.importer.internal.huggingface.TokenizerSource;
import org.nestner.internal.network.transformer.EncoderConfig;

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

  float[] get(String name) {
    return requireNonNull(values.get(name), name);
  }

  /** Changes if the model behind a name does. */
  String fingerprint() {
    int[] hashes = values.values().stream().mapToInt(Arrays::hashCode).toArray();
    return HexFormat.of().toHexDigits(31 * Arrays.hashCode(hashes) + tokenizer.json().hashCode());
  }
}
