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
import org.nestner.internal.network.bilstm.BiLstmConfig;
import org.nestner.internal.network.bilstm.SeenTags;
import org.nestner.internal.network.embed.CharacterEmbedder;
import org.nestner.internal.network.embed.WordEmbedder;
import org.nestner.internal.text.Splitter;

/** Writes a small BiLSTM pair with seeded random weights, which finds many mentions in any text. */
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

  public static RandomModel small() {
    return new RandomModel(Scheme.BIOES, 11, 2, Precision.FP32, 3);
  }

  /** Writes the model folder and returns its path. */
  public Path writeTo(Path folder) {
    Vocabulary words =
        new Vocabulary(List.of("the", "of", "in", "gene", "human", "cells", "-", ".", "größe"));
    Vocabulary characters = new Vocabulary(List.of("abcdefghilmnorstuBILNT2-.ö".split("")));
    BiLstmConfig network =
        new BiLstmConfig(
            scheme,
            List.of(
                new WordEmbedder.Config("words.json", WORD_WIDTH),
                new CharacterEmbedder.Config(
                    "characters.json", CHARACTER_WIDTH, CHARACTER_HIDDEN, 8)),
            hidden,
            layers);
    ModelFolderWriter writer = new ModelFolderWriter();
    writer.file("words.json", words.toBytes());
    writer.file("characters.json", characters.toBytes());
    SplittableRandom random = new SplittableRandom(seed);
    TagSet tags = new TagSet(scheme, LABELS.size());
    for (Direction direction : Direction.values()) {
      Tensors out = new Tensors(writer.weights(), direction.tensorPrefix(), storage, random);
      out.matrix("embedders.0.weight", words.rows(), WORD_WIDTH);
      out.matrix("embedders.1.embedding.weight", characters.rows(), CHARACTER_WIDTH);
      out.lstm("embedders.1.lstm.", 0, CHARACTER_WIDTH, CHARACTER_HIDDEN);
      for (int layer = 0; layer < layers; layer++) {
        out.lstm(
            "lstm.",
            layer,
            layer == 0 ? network.embeddingWidth() + SeenTags.bits(tags) : 2 * hidden,
            hidden);
      }
      out.matrix("output.weight", tags.size(), 2 * hidden);
      out.vector("output.bias", tags.size());
      out.matrix("crf.transitions", tags.size(), tags.size());
      out.vector("crf.start", tags.size());
      out.vector("crf.end", tags.size());
    }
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
