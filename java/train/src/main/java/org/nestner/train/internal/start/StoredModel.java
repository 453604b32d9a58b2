package org.nestner.train.internal.start;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.nestner.ModelException;
import org.nestner.NestnerException;
import org.nestner.Precision;
import org.nestner.internal.backend.Matrix;
import org.nestner.internal.engine.ModelConfig;
import org.nestner.internal.json.JsonObject;
import org.nestner.internal.model.ModelFolder;
import org.nestner.internal.model.Vocabulary;
import org.nestner.internal.model.Weights;
import org.nestner.internal.text.Splitter;
import org.nestner.train.Architecture;

/** A model that nestner trained, read whole. */
public record StoredModel(
    String name,
    ModelConfig config,
    Precision storage,
    Map<String, Stored> tensors,
    Map<String, byte[]> files,
    String fingerprint) {
  /** A matrix, or a vector as a matrix of one column. */
  public record Stored(List<Integer> shape, Matrix matrix) {}

  public static StoredModel read(String nameOrFolder) {
    try (ModelFolder folder = ModelFolder.named(nameOrFolder)) {
      ModelConfig config = ModelConfig.read(folder.config());
      if (!config.splitter().equals(Splitter.STANDARD)) {
        throw new NestnerException(
            "Cannot start from %s: it reads text as another library does. Start from a bundled or trained model, or give a Hugging Face model to --encoder."
                .formatted(nameOrFolder));
      }
      Weights weights = folder.weights();
      Map<String, Stored> tensors = new LinkedHashMap<>();
      weights
          .shapes()
          .forEach(
              (name, shape) -> tensors.put(name, new Stored(shape, read(weights, name, shape))));
      Map<String, byte[]> files = new TreeMap<>();
      folder.smallFiles().forEach(file -> files.put(file, folder.bytes(file)));
      String fingerprint =
          HexFormat.of().toHexDigits(folder.config().raw("checksums").toString().hashCode());
      return new StoredModel(nameOrFolder, config, weights.storage(), tensors, files, fingerprint);
    }
  }

  /** The {@code network} of its config. */
  public JsonObject network() {
    return JsonObject.of(config.network().toJson(), ModelException::new);
  }

  public Architecture architecture() {
    return network().choice("architecture", Architecture.class);
  }

  /** The settings that it settles, as its architecture's section of a recipe has them. */
  public ObjectNode sizes() {
    ObjectNode sizes =
        config
            .network()
            .toJson()
            .without(List.of("architecture", "embedders", "longestSpan", "labelSets", "threshold"));
    return sizes.has("encoder")
        ? sizes.put("encoder", name).put("flat", !sizes.has("tagLayer"))
        : sizes;
  }

  public Vocabulary vocabulary(String file) {
    return Vocabulary.parse(requireNonNull(files.get(file), file), ModelException::new);
  }

  public Matrix matrix(String tensor) {
    Stored stored = tensors.get(tensor);
    if (stored == null) {
      throw new ModelException(
          "Cannot start from %s: its tensor \"%s\" is missing.".formatted(name, tensor));
    }
    return stored.matrix();
  }

  private static Matrix read(Weights weights, String name, List<Integer> shape) {
    return shape.size() == 2
        ? weights.matrix(name, shape.get(0), shape.get(1))
        : new Matrix(shape.get(0), 1, weights.vector(name, shape.get(0)));
  }
}
