package org.nestner.importer.internal.statedict;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.nestner.ModelException;
import org.nestner.Policy;
import org.nestner.Precision;
import org.nestner.importer.internal.Failure;
import org.nestner.importer.internal.JsonFiles;
import org.nestner.importer.internal.container.Checkpoint;
import org.nestner.importer.internal.part.ModelPart;
import org.nestner.internal.Names;
import org.nestner.internal.backend.Device;
import org.nestner.internal.engine.ModelConfig;
import org.nestner.internal.json.Json;
import org.nestner.internal.json.JsonObject;
import org.nestner.internal.model.ModelFolder;
import org.nestner.internal.model.ModelFolderWriter;
import org.nestner.internal.nesting.LinearSelector;
import org.nestner.internal.nesting.Policies;
import org.nestner.internal.network.bilstm.BiLstmConfig;
import org.nestner.internal.text.Splitter;

/**
 * Imports a folder with a {@code config.json}, the vocabularies that it names, and a state dict.
 *
 * <p>It knows no network. It copies every tensor, then lets the engine's own loader check the
 * result, so what can be imported never differs from what can be run.
 */
public final class StateDictImporter {
  private static final String CONFIG = "config.json";
  private static final double EVEN_ODDS = 0.5;

  private final Path folder;
  private final ModelFolderWriter writer;

  public StateDictImporter(Path folder, ModelFolderWriter writer) {
    this.folder = folder;
    this.writer = writer;
  }

  /** Whether the folder's config describes one of our networks. */
  public static boolean recognises(Path folder) {
    return Files.isRegularFile(folder.resolve(CONFIG))
        && JsonFiles.read(folder.resolve(CONFIG)).has("network");
  }

  /** Hands the tensors and files to the writer. The state dict must stay open until it writes. */
  public ModelConfig copy(Checkpoint stateDict) {
    ObjectNode json = (ObjectNode) JsonFiles.read(folder.resolve(CONFIG));
    Failure failure = new Failure(folder.resolve(CONFIG));
    if (json.has("checksums")) {
      throw failure.apply("this is a nestner model already; use it with --model");
    }
    addDefaults(json, failure);
    ModelConfig config = ModelConfig.read(JsonObject.of(json, failure));
    copyNamedFiles(json.path("network"));
    ModelPart network = new ModelPart();
    stateDict.names().forEach(name -> network.anyTensor(name, stateDict.tensor(name)));
    network.addTo(writer, "", Precision.FP32);
    writer.checkWith(draft -> load(draft, config, stateDict.failure().file()));
    return config;
  }

  private static void addDefaults(ObjectNode json, Failure failure) {
    JsonObject given = JsonObject.of(json, failure);
    ObjectNode defaults =
        Json.object().put("splitter", Splitter.STANDARD).put("precision", Names.of(Precision.FP32));
    defaults.putObject("provenance").put("source", "PyTorch state dict");
    if (given.object("network").string("architecture").equals(BiLstmConfig.ARCHITECTURE)) {
      ObjectNode policies = unfittedPolicies(given.strings("labels").size()).toJson();
      if (given.has("policies")) {
        given
            .object("policies")
            .keys()
            .forEach(key -> policies.set(key, json.path("policies").get(key)));
      }
      json.set("policies", policies);
    }
    defaults.properties().forEach(entry -> json.putIfAbsent(entry.getKey(), entry.getValue()));
  }

  /** Without fitted numbers, the two policies that need them keep what either tagger is sure of. */
  private static Policies unfittedPolicies(int labels) {
    double[] weights = new double[LinearSelector.featureCount(labels)];
    weights[weights.length - 2] = 1;
    weights[weights.length - 1] = -EVEN_ODDS;
    return new Policies(
        Policy.UNION, EVEN_ODDS, EVEN_ODDS, new LinearSelector(labels, weights, EVEN_ODDS));
  }

  private void copyNamedFiles(JsonNode network) {
    for (String key : List.of("vocabulary", "tokenizer")) {
      // An encoder's "vocabulary" is a count, not a file.
      for (String name :
          network.findValues(key).stream()
              .filter(JsonNode::isTextual)
              .map(JsonNode::asText)
              .toList()) {
        if (!name.matches("\\w[\\w.-]*") || name.equals(CONFIG) || name.endsWith(".safetensors")) {
          throw new Failure(folder.resolve(CONFIG))
              .apply("\"" + key + "\" must name a JSON file beside it, but is \"" + name + "\"");
        }
        writer.file(name, JsonFiles.bytes(folder.resolve(name)));
      }
    }
  }

  /** Reports a problem of the draft as one of the file that it was copied from. */
  private void load(Path draft, ModelConfig config, Path stateDict) {
    try (ModelFolder model = ModelFolder.open(draft);
        Device device = new ShapeDevice()) {
      config.load(model, device, Precision.FP32);
    } catch (ModelException e) {
      throw new ModelException(
          String.valueOf(e.getMessage())
              .replace(draft + "/model.safetensors", stateDict.toString())
              .replace(draft.toString(), folder.toString()),
          e);
    }
  }
}
