package org.nestner.bench;

import java.util.List;
import java.util.OptionalInt;
import org.nestner.SentenceSplitting;
import org.nestner.internal.backend.Lstm;
import org.nestner.internal.backend.Workspace;
import org.nestner.internal.engine.ModelConfig;
import org.nestner.internal.model.ModelFolder;
import org.nestner.internal.nesting.History;
import org.nestner.internal.nesting.Iteration;
import org.nestner.internal.network.Network;
import org.nestner.internal.network.WordBatch;
import org.nestner.internal.network.bilstm.BiLstmConfig;
import org.nestner.internal.text.Sentence;
import org.nestner.internal.text.StandardSplitter;

/** Counts the multiply-adds in the matrix products that the bundled model makes for some text. */
final class ProductCounter {
  private ProductCounter() {}

  /** For sentences that are recognized one at a time. */
  static long multiplyAdds(List<String> texts) {
    try (ModelFolder folder = ModelFolder.bundled("genia");
        Rig rig = new Rig("simd-fp32")) {
      ModelConfig config = ModelConfig.read(folder.config());
      Network network = config.load(folder, rig.device, rig.precision);
      long total = 0;
      for (String text : texts) {
        for (Sentence sentence : new StandardSplitter().split(text, SentenceSplitting.AUTO)) {
          total +=
              count(
                  WordBatch.of(List.of(sentence.words())),
                  (BiLstmConfig) config.network(),
                  network,
                  rig.workspace);
          rig.workspace.reset();
        }
      }
      return total;
    }
  }

  /** Leaves out the character LSTM, a few per cent, so the rate that follows is a lower bound. */
  private static long count(
      WordBatch batch, BiLstmConfig config, Network network, Workspace workspace) {
    long hidden = config.hidden();
    long gates = 2 * Lstm.GATES * hidden;
    long words = batch.words().size();
    long prepare = batch.distinct().batch().words().size() * gates * config.embeddingWidth();
    long pass =
        config.layers() * (words - 1) * gates * hidden
            + words * 2 * hidden * ((config.layers() - 1) * gates + network.tags().size());
    long total = 0;
    for (int index = 0; index < config.taggers(); index++) {
      Network.Tagger tagger = network.encode(workspace, batch).prepare(index, workspace);
      List<History> histories =
          Iteration.run(
              next -> workspace.crf(tagger.emissions(next), tagger.crf(), next.sentences()),
              batch.sentences(),
              network.tags(),
              OptionalInt.empty());
      total += prepare + pass * histories.get(0).paths().size();
    }
    return total;
  }
}
