package org.nestner.importer.internal.huggingface;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.nestner.ModelException;
import org.nestner.Precision;
import org.nestner.importer.internal.Failure;
import org.nestner.importer.internal.container.Checkpoint;
import org.nestner.internal.backend.Lstm;
import org.nestner.internal.engine.ModelConfig;
import org.nestner.internal.json.Json;
import org.nestner.internal.json.JsonObject;
import org.nestner.internal.model.ModelFolderWriter;
import org.nestner.internal.model.Provenance;
import org.nestner.internal.network.LstmLayer;
import org.nestner.internal.network.gliner.GlinerConfig;
import org.nestner.internal.network.transformer.EncoderConfig;
import org.nestner.internal.network.transformer.EncoderTensors;
import org.nestner.internal.text.Splitter;

/**
 * An opened GLiNER model. Weights are read on demand, so it must stay open until the model folder
 * is written.
 */
public final class GlinerImporter implements AutoCloseable {
  public static final String CONFIG = "gliner_config.json";

  private static final List<String> WEIGHT_FILES =
      List.of(
          "model.safetensors",
          "pytorch_model.bin",
          "model.fp16.safetensors",
          "model.bf16.safetensors");
  private static final String TEXT = "token_rep_layer.";
  private static final String SPANS = "span_rep_layer.span_rep_layer.";

  /**
   * An encoder with only relative positions has no limit, and GLiNER's 384 words need this many.
   */
  private static final int RELATIVE_WINDOW = 1024;

  private final String source;
  private final ModelFiles files;
  private final @Nullable PrintStream progress;
  private final Path configFile;
  private final ObjectNode json;
  private final JsonObject config;
  private final ConfigValues values;
  private final Checkpoint stored;
  private final Checkpoint weights;

  public GlinerImporter(String source, ModelFiles files, @Nullable PrintStream progress) {
    this.source = source;
    this.files = files;
    this.progress = progress;
    configFile = files.find(CONFIG).orElseThrow(() -> files.lacks(CONFIG));
    json = SmallFiles.json(configFile);
    config = JsonObject.of(json, new Failure(configFile));
    values = new ConfigValues(config);
    refuseOtherVariants();
    stored =
        Checkpoint.open(
            WEIGHT_FILES.stream()
                .map(files::find)
                .flatMap(Optional::stream)
                .findFirst()
                .orElseThrow(
                    () -> files.lacks("weights: none of " + String.join(", ", WEIGHT_FILES))));
    weights = stored.renamed(name -> name.replace("_orig_mod.", ""));
  }

  /** Hands the tensors and tokenizers to a writer, and returns the config for the folder. */
  public ModelConfig copyTo(ModelFolderWriter writer) {
    int width = values.size("hidden_size", 512);
    boolean hasPrompt = !config.has("labels_encoder");
    GlinerConfig.Prompt prompt =
        hasPrompt
            ? new GlinerConfig.Prompt(
                text("ent_token", "<<ENT>>"),
                text("sep_token", "<<SEP>>"),
                values.flag("embed_ent_token", true))
            : null;
    EncoderConfig encoder = textEncoder(prompt).copyTo(writer, "", Family.TOKENIZER_FILE);
    copyProjection(writer, GlinerConfig.PROJECTION, "projection.", encoder, width);
    EncoderConfig labelEncoder = null;
    if (!hasPrompt) {
      labelEncoder = labelEncoder().copyTo(writer, GlinerConfig.LABELS, "label-tokenizer.json");
      String name = GlinerConfig.LABELS + GlinerConfig.PROJECTION;
      copyProjection(writer, name, "labels_projection.", labelEncoder, width);
    }
    // A bi-encoder has an LSTM among its weights, but GLiNER never runs it.
    int lstmLayers = hasPrompt ? copyLstm(writer, width) : 0;
    GlinerConfig network =
        new GlinerConfig(
            encoder,
            width,
            config.has("subtoken_pooling")
                ? config.choice("subtoken_pooling", GlinerConfig.WordPooling.class)
                : GlinerConfig.WordPooling.FIRST,
            lstmLayers,
            isTokenLevel() ? copyTokenHead(writer, width) : copySpanHead(writer, width),
            values.size("max_width", 12),
            values.size("max_len", 384),
            prompt,
            labelEncoder);
    ObjectNode provenance =
        Json.object().put("source", "nestner import").put("from", Provenance.nameOf(source));
    return new ModelConfig(
        List.of(), Splitter.TOKENIZER, Precision.FP32, network, null, provenance);
  }

  @Override
  public void close() {
    stored.close();
  }

  private void refuseOtherVariants() {
    ConfigValues.refuse(config, "labels_decoder", "this GLiNER generates its labels");
    ConfigValues.refuse(config, "relations_layer", "this GLiNER also extracts relations");
    ConfigValues.refuse(config, "span_encoder_config", "this GLiNER has a second span encoder");
    for (String flag : List.of("fuse_layers", "represent_spans", "precomputed_prompts_mode")) {
      if (values.flag(flag, false)) {
        throw config.invalid(flag, "is true; that variant of GLiNER is not supported");
      }
    }
    requireAmong("post_fusion_schema", "");
    requireAmong("span_mode", "markerV0", "token_level");
    requireAmong("words_splitter_type", "whitespace");
    if (text("model_type", "").contains("streaming")) {
      throw config.invalid("model_type", "is a streaming GLiNER, which is not supported");
    }
  }

  /** The first is the default. */
  private void requireAmong(String key, String... supported) {
    if (!List.of(supported).contains(text(key, supported[0]))) {
      throw config.invalid(
          key,
          "is \"%s\"; that variant of GLiNER is not supported, only \"%s\""
              .formatted(config.string(key), String.join("\" and \"", supported)));
    }
  }

  private boolean isTokenLevel() {
    return text("span_mode", "").equals("token_level");
  }

  private String text(String key, String otherwise) {
    return config.has(key) ? config.string(key) : otherwise;
  }

  private PretrainedEncoder textEncoder(GlinerConfig.@Nullable Prompt prompt) {
    Checkpoint body = weights.under(TEXT + "bert_layer.model.");
    JsonObject own = encoderConfig("encoder_config", "model_name", body);
    boolean hasTokenizer = files.find("tokenizer_config.json").isPresent();
    TokenizerSource tokenizer =
        TokenizerSource.read(hasTokenizer ? files : backbone("model_name", "tokenizer"), own);
    if (prompt != null) {
      if (tokenizer.tokenizer().wordIds(prompt.marker()).length != 1) {
        List<String> added = List.of("[FLERT]", prompt.marker(), prompt.separator());
        tokenizer = tokenizer.withSpecialTokens(added, new Failure(configFile));
      }
      requireMarkerId(tokenizer.tokenizer().wordIds(prompt.marker()));
    } else {
      // A bi-encoder's tokenizer is saved with the markers too, but they have no embeddings.
      int rows = own.integer("vocab_size", 1, Integer.MAX_VALUE);
      tokenizer = tokenizer.withoutTokensFrom(rows, new Failure(configFile));
    }
    PretrainedEncoder encoder = PretrainedEncoder.of(own, tokenizer, body);
    EncoderConfig sizes = encoder.config();
    return sizes.design().absolutePositions()
        ? encoder
        : new PretrainedEncoder(sizes.withWindow(RELATIVE_WINDOW), tokenizer, encoder.tensors());
  }

  private void requireMarkerId(int[] ids) {
    int stated = values.integer("class_token_index", -1, Integer.MAX_VALUE, -1);
    if (ids.length != 1 || (stated >= 0 && ids[0] != stated)) {
      throw config.invalid("class_token_index", "is not the tokenizer's id for the label marker");
    }
  }

  private PretrainedEncoder labelEncoder() {
    Checkpoint body = weights.under(TEXT + "labels_encoder.model.");
    JsonObject own = encoderConfig("labels_encoder_config", "labels_encoder", body);
    ModelFiles saved = files.under("labels_tokenizer/");
    ModelFiles tokenizer =
        saved.find("tokenizer_config.json").isPresent()
            ? saved
            : backbone("labels_encoder", "tokenizer");
    return PretrainedEncoder.of(own, TokenizerSource.read(tokenizer, own), body);
  }

  /** GLiNER grows the table of pieces, and not every config says so. */
  private JsonObject encoderConfig(String key, String nameKey, Checkpoint body) {
    ObjectNode own;
    if (json.get(key) instanceof ObjectNode stated) {
      own = stated.deepCopy();
    } else {
      ModelFiles backbone = backbone(nameKey, "config");
      own =
          SmallFiles.json(
              backbone.find("config.json").orElseThrow(() -> backbone.lacks("config.json")));
    }
    own.put("model_type", own.path("model_type").asText("deberta-v2"));
    Family family = Family.of(JsonObject.of(own, new Failure(configFile)));
    own.put("vocab_size", body.tensor(family.storedName(EncoderTensors.WORDS)).rows());
    return JsonObject.of(own, new Failure(configFile));
  }

  /** The model that this one was built on: a folder, also beside this one, or a name on the hub. */
  private ModelFiles backbone(String key, String wanted) {
    String name = text(key, "microsoft/deberta-v3-small");
    Path folder = configFile.resolveSibling("");
    try {
      return Stream.of(folder.resolve(name), folder.resolve("..").resolve(name))
          .filter(path -> path.toFile().isDirectory())
          .findFirst()
          .map(ModelFiles::in)
          .orElseGet(() -> ModelFiles.of(name, progress));
    } catch (ModelException e) {
      throw config.invalid(
          key, "names %s, whose %s is needed, but it is not a folder".formatted(name, wanted));
    }
  }

  private void copyProjection(
      ModelFolderWriter writer, String name, String module, EncoderConfig encoder, int width) {
    if (encoder.width() != width) {
      copyLinear(writer, name, TEXT + module, encoder.width(), width);
    }
  }

  private GlinerConfig.Head copySpanHead(ModelFolderWriter writer, int width) {
    copyTwoLayers(writer, "start", SPANS + "project_start.", width, 4 * width, width);
    copyTwoLayers(writer, "end", SPANS + "project_end.", width, 4 * width, width);
    copyTwoLayers(writer, "out", SPANS + "out_project.", 2 * width, 4 * width, width);
    copyTwoLayers(writer, "label", "prompt_rep_layer.", width, 4 * width, width);
    return GlinerConfig.Head.SPAN;
  }

  private GlinerConfig.Head copyTokenHead(ModelFolderWriter writer, int width) {
    copyLinear(writer, "word", "scorer.proj_token.", width, 2 * width);
    copyLinear(writer, "label", "scorer.proj_label.", width, 2 * width);
    copyTwoLayers(writer, "out", "scorer.out_mlp.", 3 * width, 4 * width, 3);
    return GlinerConfig.Head.TOKEN;
  }

  private void copyTwoLayers(
      ModelFolderWriter writer, String name, String module, int inputs, int hidden, int outputs) {
    copyLinear(writer, name + ".0", module + "0.", inputs, hidden);
    copyLinear(writer, name + ".3", module + "3.", hidden, outputs);
  }

  private void copyLinear(
      ModelFolderWriter writer, String name, String module, int inputs, int outputs) {
    copy(writer, name + ".weight", module + "weight", outputs, inputs);
    copy(writer, name + ".bias", module + "bias", outputs);
  }

  /** Returns its number of layers. */
  private int copyLstm(ModelFolderWriter writer, int width) {
    int gates = Lstm.GATES * (width / 2);
    int layer = 0;
    for (; weights.has("rnn.lstm.weight_hh" + LstmLayer.suffix(layer, 0)); layer++) {
      for (int direction = 0; direction < 2; direction++) {
        for (String side : List.of("ih", "hh")) {
          String weight = "lstm.weight_" + side + LstmLayer.suffix(layer, direction);
          String bias = "lstm.bias_" + side + LstmLayer.suffix(layer, direction);
          copy(writer, weight, "rnn." + weight, gates, side.equals("ih") ? width : width / 2);
          copy(writer, bias, "rnn." + bias, gates);
        }
      }
    }
    return layer;
  }

  private void copy(ModelFolderWriter writer, String name, String storedName, int... shape) {
    PretrainedEncoder.copy(weights.tensor(storedName).requireShape(shape), writer, name);
  }
}
