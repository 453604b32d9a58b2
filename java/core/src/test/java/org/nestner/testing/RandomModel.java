package org.nestner.testing;

import java.nio.file.Path;
import java.util.List;
import java.util.SplittableRandom;
import org.nestner.Policy;
import org.nestner.Precision;
import org.nestner.internal.engine.ModelConfig;
import org.nestner.internal.json.Json;
import org.nestner.internal.model.ModelFolderWriter;
import org.nestner.internal.model.Vocabulary;
import org.nestner.internal.model.WeightsWriter;
import org.nestner.internal.nesting.Direction;
import org.nestner.internal.nesting.LinearSelector;
import org.nestner.internal.nesting.Policies;
import org.nestner.internal.nesting.Scheme;
import org.nestner.internal.nesting.TagSet;
import org.nestner.internal.network.LstmLayer;
import org.nestner.internal.network.NetworkConfig;
import org.nestner.internal.network.bilstm.BiLstmConfig;
import org.nestner.internal.network.bilstm.CompactConfig;
import org.nestner.internal.network.bilstm.SeenTags;
import org.nestner.internal.network.embed.CharacterEmbedder;
import org.nestner.internal.network.embed.EmbedderConfig;
import org.nestner.internal.network.embed.VectorsConfig;
import org.nestner.internal.network.embed.WordEmbedder;
import org.nestner.internal.text.Splitter;

/** Writes a small network with seeded random weights, which finds many mentions in any text. */
public record RandomModel(Scheme scheme, int hidden, int layers, Precision storage, long seed) {
  public static final List<String> LABELS = List.of("outer", "inner");

  /** Sentences to run it on. */
  public static final List<String> TEXTS =
      List.of(
          "IL-2 gene expression requires NF-kappa B activation in human T cells.",
          "The Bank of England met Dr. Ada Lovelace at 3.5 miles from London.",
          "Cells",
          "We cloned the promoter of the human gene and tested it in two cell lines, with and"
              + " without the enhancer.",
          "Müller said: \"Größe 42 passt.\" Nobody knew why.");

  private static final int WORD_WIDTH = 7;
  private static final int CHARACTER_WIDTH = 5;
  private static final int CHARACTER_HIDDEN = 3;
  private static final Vocabulary WORDS =
      new Vocabulary(List.of("the", "of", "in", "gene", "human", "cells", "-", ".", "größe"));
  private static final Vocabulary CHARACTERS =
      new Vocabulary(List.of("abcdefghilmnorstuBILNT2-.ö".split("")));
  private static final EmbedderConfig SPELLER =
      new CharacterEmbedder.Config("characters.json", CHARACTER_WIDTH, CHARACTER_HIDDEN, 8);

  public static RandomModel small() {
    return new RandomModel(Scheme.BIOES, 11, 2, Precision.FP32, 3);
  }

  /** Writes a BiLSTM pair and returns its folder. */
  public Path writeTo(Path folder) {
    BiLstmConfig network =
        new BiLstmConfig(
            scheme,
            List.of(new WordEmbedder.Config("words.json", WORD_WIDTH), SPELLER),
            hidden,
            layers);
    ModelFolderWriter writer = new ModelFolderWriter();
    SplittableRandom random = new SplittableRandom(seed);
    for (Direction direction : Direction.values()) {
      Tensors out = new Tensors(writer.weights(), direction.tensorPrefix(), storage, random);
      out.embedders();
      out.tagger(network.embeddingWidth(), hidden, layers, new TagSet(scheme, LABELS.size()));
    }
    return finish(withVocabularies(writer), network, random, folder);
  }

  /** Writes a compact network, whose table of words is frozen, and returns its folder. */
  public Path writeCompactTo(Path folder) {
    List<EmbedderConfig> embedders =
        List.of(new VectorsConfig("words.json", WORD_WIDTH, false, false), SPELLER);
    CompactConfig network =
        new CompactConfig(scheme, embedders, hidden, layers, hidden - 2, hidden - 4);
    ModelFolderWriter writer = new ModelFolderWriter();
    SplittableRandom random = new SplittableRandom(seed);
    Tensors shared = new Tensors(writer.weights(), "", storage, random);
    shared.embedders();
    shared.stack(CompactConfig.TRUNK, network.embeddingWidth(), hidden, layers);
    shared.matrix("summary.weight", network.summary(), 2 * hidden);
    shared.vector("summary.bias", network.summary());
    for (Direction direction : Direction.values()) {
      new Tensors(writer.weights(), direction.tensorPrefix(), storage, random)
          .tagger(network.summary(), network.headHidden(), 1, new TagSet(scheme, LABELS.size()));
    }
    return finish(withVocabularies(writer), network, random, folder);
  }

  private static ModelFolderWriter withVocabularies(ModelFolderWriter writer) {
    writer.file("words.json", WORDS.toBytes());
    writer.file("characters.json", CHARACTERS.toBytes());
    return writer;
  }

  /** Writes a folder around some weights, with these labels and random policies. */
  public static Path finish(ModelFolderWriter writer, NetworkConfig network, Path folder) {
    return finish(writer, network, new SplittableRandom(1), folder);
  }

  private static Path finish(
      ModelFolderWriter writer, NetworkConfig network, SplittableRandom random, Path folder) {
    double[] weights = random.doubles(LinearSelector.featureCount(LABELS.size()), -1, 1).toArray();
    Policies policies =
        new Policies(Policy.UNION, 0.6, 0.7, new LinearSelector(LABELS.size(), weights, 0.5));
    writer.write(
        folder,
        new ModelConfig(LABELS, Splitter.STANDARD, Precision.FP32, network, policies, Json.object())
            .toJson());
    return folder;
  }

  private record Tensors(
      WeightsWriter writer, String prefix, Precision storage, SplittableRandom random) {
    void embedders() {
      matrix("embedders.0.weight", WORDS.rows(), WORD_WIDTH);
      matrix("embedders.1.embedding.weight", CHARACTERS.rows(), CHARACTER_WIDTH);
      lstm("embedders.1.lstm.", 0, CHARACTER_WIDTH, CHARACTER_HIDDEN);
    }

    void tagger(int features, int hidden, int layers, TagSet tags) {
      stack("lstm.", features + SeenTags.bits(tags), hidden, layers);
      matrix("output.weight", tags.size(), 2 * hidden);
      vector("output.bias", tags.size());
      matrix("crf.transitions", tags.size(), tags.size());
      vector("crf.start", tags.size());
      vector("crf.end", tags.size());
    }

    void stack(String module, int inputs, int hidden, int layers) {
      for (int layer = 0; layer < layers; layer++) {
        lstm(module, layer, layer == 0 ? inputs : 2 * hidden, hidden);
      }
    }

    void matrix(String name, int rows, int columns) {
      float[] values = Trial.uniform(random, rows, columns, 5 / Math.sqrt(columns)).values();
      writer.matrix(prefix + name, rows, columns, storage, () -> values);
    }

    void vector(String name, int length) {
      float[] values = Trial.uniform(random, 1, length, 0.2).values();
      writer.vector(prefix + name, length, () -> values);
    }

    void lstm(String module, int layer, int inputs, int hidden) {
      for (int direction = 0; direction < 2; direction++) {
        String suffix = LstmLayer.suffix(layer, direction);
        matrix(module + "weight_ih" + suffix, 4 * hidden, inputs);
        matrix(module + "weight_hh" + suffix, 4 * hidden, hidden);
        vector(module + "bias_ih" + suffix, 4 * hidden);
        vector(module + "bias_hh" + suffix, 4 * hidden);
      }
    }
  }
}
