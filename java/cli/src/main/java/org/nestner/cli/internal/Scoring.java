package org.nestner.cli.internal;

import java.io.IOException;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.nestner.Mention;
import org.nestner.Policy;
import org.nestner.corpus.Bootstrap;
import org.nestner.corpus.Document;
import org.nestner.corpus.Evaluation;
import org.nestner.corpus.MistakeTable;
import org.nestner.corpus.Score;

/** Collects all that one {@code evaluate} reports, a document at a time. */
final class Scoring {
  private final Evaluation evaluation = new Evaluation();
  private final Map<Policy, Evaluation> byPolicy = new EnumMap<>(Policy.class);
  private final Bootstrap bootstrap = new Bootstrap();
  private final @Nullable PredictionFile rival;
  private final @Nullable MistakeTable mistakes;

  Scoring(@Nullable PredictionFile rival, @Nullable MistakeTable mistakes) {
    this.rival = rival;
    this.mistakes = mistakes;
  }

  void add(Document gold, Document predicted) throws IOException {
    Score own = evaluation.add(gold, predicted);
    if (mistakes != null) {
      mistakes.write(gold, predicted);
    }
    if (rival != null) {
      rival.next(gold).ifPresent(other -> bootstrap.add(own, new Evaluation().add(gold, other)));
    }
  }

  void add(Policy policy, Document gold, List<Mention> mentions) {
    byPolicy
        .computeIfAbsent(policy, unused -> new Evaluation())
        .add(gold, gold.withMentions(mentions));
  }

  /** The report, with a bootstrap of this many samples if there is a second system. */
  ScoreReport report(int samples, long seed) {
    if (rival != null) {
      rival.finish();
    }
    return new ScoreReport(
        evaluation, byPolicy, rival == null ? null : bootstrap.run(samples, seed));
  }

  long documents() {
    return evaluation.documents();
  }
}
