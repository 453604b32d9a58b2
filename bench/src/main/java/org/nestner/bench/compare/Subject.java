package org.nestner.bench.compare;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.ToIntFunction;
import org.nestner.Options;
import org.nestner.SentenceSplitting;
import org.nestner.bench.Rig;
import org.nestner.bench.Sentences;
import org.nestner.internal.Names;
import org.nestner.internal.json.JsonObject;
import org.nestner.internal.model.ModelFolder;
import org.nestner.internal.network.transformer.Design;
import org.nestner.internal.tokenizer.Tokenizer;

/** The networks that are compared, each with how much text makes a turn of a second or two. */
enum Subject {
  GENIA(100, 8192),
  FLAIR(2, 2048),
  MINILM(24, 4096),
  BERT(6, 2048),
  DISTILBERT(12, 2048),
  MODERNBERT(6, 2048);

  /** Random weights never settle, so they get this many passes. */
  private static final int FIXED_PASSES = 3;

  final int sentencesATurn;
  final int wordsATurn;

  Subject(int sentencesATurn, int wordsATurn) {
    this.sentencesATurn = sentencesATurn;
    this.wordsATurn = wordsATurn;
  }

  boolean isTrained() {
    return this == GENIA;
  }

  Options options() {
    Options options = Options.defaults().sentences(SentenceSplitting.NONE);
    return isTrained() ? options : options.maxPasses(FIXED_PASSES);
  }

  /** The model folder, written on first use. */
  Path model() {
    if (isTrained()) {
      return Rig.root().resolve("weights").resolve(Names.of(this));
    }
    Path folder = scratch().resolve("model");
    if (!Files.exists(folder)) {
      switch (this) {
        case FLAIR -> RandomModels.flair(folder);
        case MINILM -> RandomModels.transformer(folder, 6, 384, 1536, Design.BERT);
        case DISTILBERT -> RandomModels.transformer(folder, 6, 768, 3072, Design.BERT);
        case MODERNBERT ->
            RandomModels.transformer(
                folder,
                22,
                768,
                1152,
                new Design(
                    0, false, true, true, new Design.Rotary(160_000, 10_000, 3, 64), null, null));
        default -> RandomModels.transformer(folder, 12, 768, 3072, Design.BERT);
      }
    }
    return folder;
  }

  /** The steps that a sentence takes in the costliest layers, which is what a peer pads. */
  ToIntFunction<String> steps() {
    if (isTrained()) {
      return text -> Sentences.tokens(text).size();
    }
    if (this == FLAIR) {
      return text -> String.join(" ", Sentences.tokens(text)).length();
    }
    try (ModelFolder folder = ModelFolder.open(model())) {
      Tokenizer tokenizer =
          new Tokenizer(
              JsonObject.parse(folder.bytes(RandomModels.TOKENIZER), IllegalStateException::new));
      return text ->
          Sentences.tokens(text).stream().mapToInt(word -> tokenizer.wordIds(word).length).sum();
    }
  }

  Path onnx() {
    return scratch().resolve("onnx");
  }

  private Path scratch() {
    return Rig.root().resolve("bench/target/compare").resolve(Names.of(this));
  }
}
