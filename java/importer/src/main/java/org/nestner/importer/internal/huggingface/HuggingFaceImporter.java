package org.nestner.importer.internal.huggingface;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.nestner.Precision;
import org.nestner.importer.internal.Failure;
import org.nestner.importer.internal.container.Checkpoint;
import org.nestner.internal.backend.Activation;
import org.nestner.internal.engine.ModelConfig;
import org.nestner.internal.json.Json;
import org.nestner.internal.json.JsonObject;
import org.nestner.internal.model.ModelFolderWriter;
import org.nestner.internal.model.Provenance;
import org.nestner.internal.network.transformer.ClassifierConfig;
import org.nestner.internal.network.transformer.ClassifierTags;
import org.nestner.internal.network.transformer.EncoderConfig;
import org.nestner.internal.network.transformer.EncoderTensors;
import org.nestner.internal.text.Splitter;

/**
 * An opened Hugging Face model. Weights are read on demand, so it must stay open until the model
 * folder is written.
 */
public final class HuggingFaceImporter implements AutoCloseable {
  private static final String CONFIG = "config.json";
  private static final List<String> WEIGHT_FILES =
      List.of(
          "model.safetensors",
          "model.safetensors.index.json",
          "pytorch_model.bin",
          "pytorch_model.bin.index.json");

  /** Heads left over from pretraining, which a token classifier does not use. */
  private static final List<String> IDLE_HEADS =
      List.of(
          "cls.",
          "lm_head.",
          "vocab_",
          "discriminator_predictions.",
          "lm_predictions.",
          "mask_predictions.",
          "decoder.");

  private final String source;
  private final ModelFiles files;
  private final JsonObject config;
  private final Family family;
  private @Nullable Checkpoint checkpoint;

  /** Reads only the config, and refuses a kind of model that is not supported. */
  public HuggingFaceImporter(String source, ModelFiles files) {
    this.source = source;
    this.files = files;
    Path file = files.find(CONFIG).orElseThrow(() -> files.lacks(CONFIG));
    this.config = JsonObject.of(SmallFiles.json(file), new Failure(file));
    this.family = Family.of(config);
    family.encoder(config, Integer.MAX_VALUE);
  }

  /**
   * Opens a folder or a hub id.
   *
   * @param progress where to draw a bar during downloads, or null
   */
  public static HuggingFaceImporter open(String source, @Nullable PrintStream progress) {
    return new HuggingFaceImporter(source, ModelFiles.of(source, progress));
  }

  /** The encoder, without whatever head the model has. */
  public PretrainedEncoder encoder() {
    TokenizerSource tokenizer = TokenizerSource.read(files, config);
    return PretrainedEncoder.of(config, tokenizer, checkpoint().under(bodyPrefix()));
  }

  /** Hands a token classifier to a writer, and returns the config to write the folder with. */
  public ModelConfig importClassifier(ModelFolderWriter writer) {
    requireTokenClassifier();
    ConfigValues.refuse(config, "crf_state_dict", "it holds the CRF of a tner model");
    ClassifierTags tags =
        new ClassifierTags(
            TagNames.usual(tagNames()), problem -> config.invalid("id2label", problem));
    EncoderConfig encoder = encoder().copyTo(writer, "", Family.TOKENIZER_FILE);
    Activation hidden = family.hiddenActivation(config);
    requireNoOtherParts(hidden != null);
    copyHead(writer, tags.names().size(), encoder.width());
    if (hidden != null) {
      copyHidden(writer, encoder.width());
    }
    ObjectNode provenance =
        Json.object()
            .put("source", "nestner import")
            .put("from", Provenance.nameOf(source))
            .put("modelType", Family.name(config));
    return new ModelConfig(
        tags.labels(),
        Splitter.TOKENIZER,
        Precision.FP32,
        new ClassifierConfig(encoder, tags, hidden),
        null,
        provenance);
  }

  @Override
  public void close() {
    if (checkpoint != null) {
      checkpoint.close();
    }
  }

  private void requireTokenClassifier() {
    List<String> classes =
        config.has("architectures") ? config.strings("architectures") : List.of();
    if (!classes.isEmpty() && classes.stream().noneMatch(c -> c.endsWith("TokenClassification"))) {
      throw config.invalid(
          "architectures",
          "is %s, which tags nothing. Import a token classifier, or train on this encoder with"
                  .formatted(classes.get(0))
              + " nestner train --encoder "
              + source);
    }
  }

  /** A CRF or an LSTM that someone added would change the answers if it were left out. */
  private void requireNoOtherParts(boolean hasHidden) {
    List<String> known = new ArrayList<>(IDLE_HEADS);
    known.addAll(List.of(bodyPrefix(), ClassifierConfig.HEAD + "."));
    if (hasHidden) {
      known.addAll(List.of(ClassifierConfig.HIDDEN, ClassifierConfig.HIDDEN_NORM));
    }
    for (String name : checkpoint().names()) {
      if (known.stream().noneMatch(name::startsWith)) {
        throw checkpoint()
            .tensor(name)
            .invalid("is not supported; a token classifier is an encoder and one linear layer");
      }
    }
  }

  private List<String> tagNames() {
    if (!config.has("id2label")) {
      // A config leaves out what is the default.
      return List.of("LABEL_0", "LABEL_1");
    }
    JsonObject names = config.object("id2label");
    return IntStream.range(0, names.keys().size())
        .mapToObj(id -> names.string(Integer.toString(id)))
        .toList();
  }

  private void copyHead(ModelFolderWriter writer, int tags, int width) {
    String weight = ClassifierConfig.HEAD + ".weight";
    String bias = ClassifierConfig.HEAD + ".bias";
    PretrainedEncoder.copy(checkpoint().tensor(weight).requireShape(tags, width), writer, weight);
    PretrainedEncoder.copy(checkpoint().tensor(bias).requireShape(tags), writer, bias);
  }

  private void copyHidden(ModelFolderWriter writer, int width) {
    for (String module : List.of(ClassifierConfig.HIDDEN, ClassifierConfig.HIDDEN_NORM)) {
      for (String name : List.of(module + ".weight", module + ".bias")) {
        int[] shape =
            name.equals(ClassifierConfig.HIDDEN + ".weight")
                ? new int[] {width, width}
                : new int[] {width};
        PretrainedEncoder.copy(
            family.tensor(config, checkpoint(), name, shape).requireShape(shape), writer, name);
      }
    }
  }

  /** Some RoBERTa checkpoints were saved from BERT's class, and the other way round. */
  private String bodyPrefix() {
    return Stream.of(family, Bert.PLAIN, Bert.ROBERTA)
        .map(Family::body)
        .filter(body -> checkpoint().has(body + family.storedName(EncoderTensors.WORDS)))
        .findFirst()
        .orElse("");
  }

  private Checkpoint checkpoint() {
    if (checkpoint == null) {
      checkpoint = Checkpoint.open(weightFile());
    }
    return checkpoint;
  }

  private Path weightFile() {
    for (String name : WEIGHT_FILES) {
      Optional<Path> file = files.find(name);
      if (file.isPresent()) {
        if (name.endsWith(".json")) {
          fetchShards(file.get());
        }
        return file.get();
      }
    }
    throw files.lacks("weights: none of " + String.join(", ", WEIGHT_FILES));
  }

  /** Names that are not plain are left for {@link Checkpoint} to refuse. */
  private void fetchShards(Path index) {
    for (JsonNode shard : SmallFiles.json(index).path("weight_map")) {
      if (shard.asText().matches("\\w[\\w. -]*") && files.find(shard.asText()).isEmpty()) {
        throw files.lacks(shard.asText());
      }
    }
  }
}
