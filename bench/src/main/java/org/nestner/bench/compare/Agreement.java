package org.nestner.bench.compare;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.nestner.Mention;
import org.nestner.Precision;
import org.nestner.bench.Sentences;
import org.nestner.internal.backend.Decoded;
import org.nestner.internal.backend.Matrix;
import org.nestner.internal.backend.Tensor;
import org.nestner.internal.backend.Workspace;
import org.nestner.internal.nesting.History;
import org.nestner.internal.nesting.Iteration;
import org.nestner.internal.nesting.Pass;
import org.nestner.internal.network.WordBatch;
import org.nestner.internal.network.crf.CrfNetwork;

/**
 * How closely a side computes what nestner does in fp32.
 *
 * @param error the relative RMS difference of all emissions, when both are shown the same tags
 * @param mentions the F1 of its mentions against the reference's, from text to mentions
 * @param passes how many a tagger makes over a sentence, on average
 */
record Agreement(double error, double mentions, double passes) {
  private static final double FP32_ERROR = 1e-4;

  /** ONNX Runtime has one scale for a whole matrix or batch, and has reached 5%. */
  private static final double INT8_ERROR = 0.06;

  private static final double FP32_MENTIONS = 0.99;
  private static final double INT8_MENTIONS = 0.95;

  static Agreement of(Side reference, Side side, List<String> texts) {
    WordBatch batch = WordBatch.of(texts.stream().map(Sentences::tokens).toList());
    double[] squares = new double[2];
    int taggers = reference.taggers();
    int passes = 0;
    try (Workspace ours = reference.device.newWorkspace();
        Workspace theirs = side.device.newWorkspace()) {
      CrfNetwork.Encoding expected = reference.network.encode(ours, batch);
      CrfNetwork.Encoding actual = side.network.encode(theirs, batch);
      for (int index = 0; index < taggers; index++) {
        CrfNetwork.Tagger leader = expected.prepare(index, ours);
        CrfNetwork.Tagger follower = actual.prepare(index, theirs);
        Function<Pass, Decoded> both =
            pass -> {
              Tensor emissions = leader.emissions(pass);
              addSquares(
                  ours.download(emissions), theirs.download(follower.emissions(pass)), squares);
              return ours.crf(emissions, leader.crf(), pass.sentences());
            };
        for (History history :
            Iteration.run(
                both, batch.sentences(), side.network.tags(), side.subject.options().maxPasses())) {
          passes += history.paths().size();
        }
      }
    }
    return new Agreement(
        Math.sqrt(squares[0] / squares[1]),
        f1(mentions(reference, texts), mentions(side, texts)),
        (double) passes / taggers / texts.size());
  }

  /** Random weights are chaotic, so under int8 only their emissions must agree. */
  boolean holds(Subject subject, Precision precision) {
    return precision == Precision.FP32
        ? error <= FP32_ERROR && mentions >= FP32_MENTIONS
        : error <= INT8_ERROR && (mentions >= INT8_MENTIONS || !subject.isTrained());
  }

  private static void addSquares(Matrix expected, Matrix actual, double[] squares) {
    for (int i = 0; i < expected.values().length; i++) {
      squares[0] += Math.pow(actual.values()[i] - expected.values()[i], 2);
      squares[1] += Math.pow(expected.values()[i], 2);
    }
  }

  private static Set<List<Object>> mentions(Side side, List<String> texts) {
    Set<List<Object>> all = new HashSet<>();
    List<List<Mention>> found = side.recognize(texts);
    for (int text = 0; text < found.size(); text++) {
      for (Mention mention : found.get(text)) {
        all.add(List.of(text, mention.start(), mention.end(), mention.label()));
      }
    }
    return all;
  }

  private static double f1(Set<List<Object>> expected, Set<List<Object>> actual) {
    long shared = actual.stream().filter(expected::contains).count();
    return 2.0 * (double) shared / (expected.size() + actual.size());
  }
}
