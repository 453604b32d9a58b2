package org.nestner.importer.internal.flair;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import org.jspecify.annotations.Nullable;
import org.nestner.importer.internal.container.Checkpoint;
import org.nestner.importer.internal.container.Pickled;
import org.nestner.importer.internal.huggingface.ModelFiles;
import org.nestner.importer.internal.huggingface.PretrainedEncoder;
import org.nestner.importer.internal.huggingface.TokenizerSource;
import org.nestner.importer.internal.part.ModelPart;
import org.nestner.internal.Names;
import org.nestner.internal.json.JsonObject;
import org.nestner.internal.network.embed.EmbedderConfig;
import org.nestner.internal.network.embed.FencedEmbedder;
import org.nestner.internal.network.embed.TransformerEmbedder;
import org.nestner.internal.network.transformer.EncoderConfig;
import org.nestner.internal.network.transformer.Pooling;

/** Copies the encoder, the tokenizer and the settings of a {@code TransformerWordEmbeddings}. */
final class TransformerEmbeddings {
  private static final String TOKENIZER = "tokenizer.json";
  private static final String TOKENIZER_CONFIG = "tokenizer_config.json";
  private static final String CONTEXT_SEPARATOR = "[FLERT]";
  private static final int LARGEST_TOKENIZER = 64 << 20;

  private final Pickled settings;
  private final Checkpoint weights;
  private final @Nullable PrintStream progress;

  TransformerEmbeddings(Pickled settings, Checkpoint weights, @Nullable PrintStream progress) {
    this.settings = settings;
    this.weights = weights;
    this.progress = progress;
  }

  /** Adds one embedder or two to a network's list. */
  void copy(ModelPart network, List<EmbedderConfig> embedders) {
    if (!settings.has("config_state_dict")) {
      throw settings.invalid(
          "is a transformer without its config; only those saved by Flair 0.8 or later are"
              + " supported");
    }
    JsonObject config =
        JsonObject.of(settings.get("config_state_dict").toJson(), weights.failure());
    PretrainedEncoder pretrained =
        PretrainedEncoder.of(config, tokenizer(config), weights.under("model."));
    List<Integer> layers = layers(pretrained.config().layers());
    boolean mean = settings.flag("layer_mean", settings.flag("use_scalar_mix", true));
    boolean context = settings.flag("context_length", false);
    if (context) {
      System.getLogger("org.nestner")
          .log(
              System.Logger.Level.WARNING,
              "This tagger was trained to see neighbouring sentences. Here it sees one at a time.");
    }
    // Flair puts all layers' first pieces before their last ones; our embedder goes layer by layer.
    boolean split = pooling() == Pooling.FIRST_LAST && !mean && layers.size() > 1;
    for (Pooling pooling : split ? List.of(Pooling.FIRST, Pooling.LAST) : List.of(pooling())) {
      EncoderConfig encoder = network.embedder(embedders.size()).encoder(pretrained);
      TransformerEmbedder.Config embedder =
          new TransformerEmbedder.Config(
              encoder.withOverlap(encoder.window() / 2), layers, mean, pooling);
      boolean fenced = context && settings.flag("use_context_separator", false);
      embedders.add(fenced ? new FencedEmbedder.Config(CONTEXT_SEPARATOR, embedder) : embedder);
    }
  }

  /** Flair counts negative layers from the top, and lists them as text or, earlier, as numbers. */
  private List<Integer> layers(int depth) {
    List<Integer> layers;
    if (settings.has("layer_indexes")) {
      layers =
          settings.get("layer_indexes").list().stream()
              .map(i -> i.integer(-depth - 1, depth))
              .toList();
    } else {
      Pickled text = settings.get("layers");
      List<String> parts = List.of(text.string().split(",", -1));
      if (!parts.stream().allMatch(part -> part.matches("-?\\d{1,4}"))) {
        throw text.invalid("must list layers, as in -1,-2");
      }
      layers = parts.stream().map(Integer::valueOf).toList();
    }
    return layers.stream().map(layer -> layer < 0 ? layer + depth + 1 : layer).toList();
  }

  private Pooling pooling() {
    Pickled name =
        settings.find("pooling_operation").orElseGet(() -> settings.get("subtoken_pooling"));
    try {
      return Names.parse(Pooling.class, name.string().replace('_', '-'));
    } catch (IllegalArgumentException e) {
      throw name.invalid("is not supported: " + e.getMessage());
    }
  }

  /** Older files only name the pretrained model, and Flair fetches its tokenizer on every load. */
  private TokenizerSource tokenizer(JsonObject config) {
    if (!settings.has("tokenizer_data")) {
      return TokenizerSource.read(
          ModelFiles.of(settings.get("base_model_name").string(), progress), config);
    }
    Map<String, byte[]> files = unzip(settings.get("tokenizer_data"));
    byte[] tokenizer = files.get(TOKENIZER);
    if (tokenizer == null) {
      throw settings.invalid(
          "has a tokenizer without a tokenizer.json; only fast tokenizers are supported");
    }
    return TokenizerSource.of(tokenizer, files.get(TOKENIZER_CONFIG), weights.failure());
  }

  private static Map<String, byte[]> unzip(Pickled data) {
    Map<String, byte[]> files = new HashMap<>();
    try (ZipInputStream zip =
        new ZipInputStream(new ByteArrayInputStream(data.bytes()), ISO_8859_1)) {
      for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
        byte[] content = zip.readNBytes(LARGEST_TOKENIZER);
        if (content.length == LARGEST_TOKENIZER) {
          throw data.invalid("holds a file that is too large for a tokenizer");
        }
        if (List.of(TOKENIZER, TOKENIZER_CONFIG).contains(entry.getName())) {
          files.put(entry.getName(), content);
        }
      }
    } catch (IOException | IllegalArgumentException e) {
      throw data.invalid("is a damaged zip archive");
    }
    return files;
  }
}
