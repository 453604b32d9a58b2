package org.nestner.internal.network.crf;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.nestner.Options;
import org.nestner.Policy;
import org.nestner.internal.backend.Decoded;
import org.nestner.internal.backend.Matrix;
import org.nestner.internal.backend.Tensor;
import org.nestner.internal.backend.Workspace;
import org.nestner.internal.nesting.Candidate;
import org.nestner.internal.nesting.Direction;
import org.nestner.internal.nesting.History;
import org.nestner.internal.nesting.Iteration;
import org.nestner.internal.nesting.Pass;
import org.nestner.internal.nesting.Policies;
import org.nestner.internal.network.Decoding;
import org.nestner.internal.network.ScoredSpan;
import org.nestner.internal.network.WordBatch;
import org.nestner.internal.network.Workspaces;

/**
 * Runs each tagger over one batch until it converges, and lets the policy choose among the spans.
 */
final class IterativeCrf {
  private final CrfNetwork network;
  private final WordBatch batch;
  private final Options options;
  private final @Nullable Policies policies;

  /** For each pass of a history; kept only if the call asks for alternatives. */
  private final Map<History, List<LabelMarginals>> marginals = new ConcurrentHashMap<>();

  IterativeCrf(CrfNetwork network, WordBatch batch, Decoding decoding) {
    this.network = network;
    this.batch = batch;
    this.options = decoding.options();
    this.policies = decoding.policies();
  }

  List<List<ScoredSpan>> find(Workspaces workspaces) {
    int taggers = policies == null ? 1 : Direction.values().length;
    List<List<History>> byTagger = new ArrayList<>(Collections.nCopies(taggers, List.of()));
    CrfNetwork.Encoding encoding = network.encode(workspaces.main(), batch);
    workspaces.runTasks(
        taggers,
        (workspace, index) -> {
          CrfNetwork.Tagger tagger = encoding.prepare(index, workspace);
          byTagger.set(
              index,
              Iteration.run(
                  pass -> decode(tagger, workspace, pass),
                  batch.sentences(),
                  network.tags(),
                  maxPasses()));
          tagger.finish();
        });
    List<List<ScoredSpan>> spans = new ArrayList<>(batch.sentences().count());
    for (int sentence = 0; sentence < batch.sentences().count(); sentence++) {
      List<History> histories = new ArrayList<>(taggers);
      for (List<History> all : byTagger) {
        histories.add(all.get(sentence));
      }
      spans.add(select(histories));
    }
    return spans;
  }

  private OptionalInt maxPasses() {
    OptionalInt limit = network.passLimit();
    return options.maxPasses().orElse(Integer.MAX_VALUE) < limit.orElse(Integer.MAX_VALUE)
        ? options.maxPasses()
        : limit;
  }

  private Decoded decode(CrfNetwork.Tagger tagger, Workspace workspace, Pass pass) {
    try (Tensor emissions = tagger.emissions(pass)) {
      if (options.alternatives() > 0) {
        Matrix scores = workspace.download(emissions);
        for (int i = 0; i < pass.members().length; i++) {
          marginals
              .computeIfAbsent(pass.histories().get(i), unused -> new ArrayList<>())
              .add(
                  new LabelMarginals(
                      tagger.crf().hostScores(),
                      scores,
                      pass.sentences().start(i),
                      pass.sentences().length(i)));
        }
      }
      return workspace.crf(emissions, tagger.crf(), pass.sentences());
    }
  }

  private List<ScoredSpan> select(List<History> histories) {
    Policy policy = policies == null ? Policy.UNION : options.policy().orElse(policies.preferred());
    Direction leading = policy == Policy.INSIDE_OUT ? Direction.INSIDE_OUT : Direction.OUTSIDE_IN;
    List<ScoredSpan> kept = new ArrayList<>();
    for (Candidate candidate : Candidate.merge(histories)) {
      if (policies == null || policies.accepts(policy, candidate)) {
        kept.add(
            new ScoredSpan(
                candidate.span(),
                candidate.score(),
                candidate.pass(leading),
                options.alternatives() > 0 ? labelProbabilities(candidate, histories) : List.of()));
      }
    }
    return kept;
  }

  /** From the tagger and the pass that gave the candidate its score. */
  private List<Float> labelProbabilities(Candidate candidate, List<History> histories) {
    Direction surer =
        candidate.outsideIn() != null
                && candidate.confidence(Direction.OUTSIDE_IN) == candidate.score()
            ? Direction.OUTSIDE_IN
            : Direction.INSIDE_OUT;
    History history = histories.get(surer == Direction.OUTSIDE_IN ? 0 : 1);
    return Objects.requireNonNull(marginals.get(history))
        .get(candidate.pass(surer) - 1)
        .meansOver(candidate.span(), network.tags().labels());
  }
}
