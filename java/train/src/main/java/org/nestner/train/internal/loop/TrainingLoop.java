package org.nestner.train.internal.loop;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.bytedeco.pytorch.Scalar;
import org.bytedeco.pytorch.Tensor;
import org.bytedeco.pytorch.global.torch;
import org.nestner.NestnerException;
import org.nestner.corpus.Score;
import org.nestner.internal.Interrupts;
import org.nestner.internal.backend.Workers;
import org.nestner.internal.json.Json;
import org.nestner.train.internal.data.Batches;
import org.nestner.train.internal.recipe.Recipe;
import org.nestner.train.internal.start.WarmStart;
import org.nestner.train.internal.torch.Noise;
import org.nestner.train.internal.torch.Parameters;
import org.nestner.train.internal.torch.Torch;

/**
 * Trains one tagger. Every random draw follows from the seed and the step number, so a resumed run
 * ends with the same weights as one that was never stopped.
 */
public final class TrainingLoop<S> {
  private static final long CHECKPOINT_NANOS = TimeUnit.MINUTES.toNanos(1);

  /** A log has no progress bar, so a long epoch says how far it is. */
  private static final long REPORT_NANOS = TimeUnit.MINUTES.toNanos(2);

  /** A large checkpoint is saved less often, so that training gets this many times its time. */
  private static final int TRAINING_PER_SAVING = 50;

  /** The best weights, with the epoch that reached them and their dev F1. */
  public record Result(Parameters weights, int epoch, double devF1) {
    /** What the model's provenance says of it. */
    public ObjectNode facts() {
      return Json.object().put("epoch", epoch).put("devF1", devF1);
    }
  }

  private enum Purpose {
    WEIGHTS,
    EPOCH,
    STEP
  }

  private final Task<S> task;
  private final Recipe recipe;
  private final Path checkpoint;
  private final Report report;
  private final TrainingState state;
  private final Progress progress;
  private long saveAllowed = System.nanoTime();
  private long saveDue = System.nanoTime() + CHECKPOINT_NANOS;

  public TrainingLoop(Task<S> task, TrainingContext context, CheckpointFolder checkpoints) {
    this.task = task;
    this.recipe = context.recipe();
    this.checkpoint = checkpoints.file(task.name());
    this.report = context.report();
    this.progress = new Progress(recipe.optimizer(), batches(0).size(), recipe.epochs());
    Parameters initial = task.initialise(random(Purpose.WEIGHTS, 0));
    if (context.from() != null) {
      new WarmStart(context.from(), context.data().labels()).apply(initial, task.tensorPrefix());
    }
    this.state = TrainingState.start(initial, task::rateShare, recipe.optimizer(), progress);
  }

  /**
   * Trains to the end, from the checkpoint if there is one. An interrupt or a cancellation stops
   * it.
   */
  public Result run() {
    if (Files.exists(checkpoint)) {
      state.restore(checkpoint);
      say("resuming after step %d of %d", progress.step(), progress.plannedSteps());
    }
    try (TrainingThreads threads = new TrainingThreads(task.shards())) {
      while (!progress.isFinished()) {
        runEpoch(threads);
      }
    }
    String reason = progress.stoppedEarly() ? "dev results stopped improving; " : "";
    say("%skeeping epoch %d", reason, progress.bestEpoch());
    return new Result(state.best(), progress.bestEpoch(), progress.bestF1());
  }

  private void runEpoch(TrainingThreads threads) {
    long started = System.nanoTime();
    List<List<S>> batches = batches(progress.finishedEpochs());
    long firstStep = progress.step();
    long reportDue = started + REPORT_NANOS;
    for (List<S> batch : batches.subList(progress.stepInEpoch(), batches.size())) {
      if (report.shouldStop()) {
        throw stop(threads);
      }
      if (System.nanoTime() - saveDue > 0) {
        save();
      }
      try {
        progress.endStep(step(batch, threads));
      } catch (CancellationException beforeTheUpdate) {
        throw stop(threads);
      }
      state.average().moveTowards(state.current(), progress.averagingShare());
      report.progress(task.name(), progress.step(), progress.plannedSteps());
      if (System.nanoTime() - reportDue > 0) {
        reportDue = System.nanoTime() + REPORT_NANOS;
        say(
            "step %d of %d%s",
            progress.step(), progress.plannedSteps(), timeLeft(started, firstStep));
      }
    }
    Score score = task.devScore(state.average());
    if (progress.endEpoch(score.f1(), this::devLoss)) {
      state.best().moveTowards(state.average(), 1);
    }
    // Epochs of a few steps would spend longer on their checkpoints.
    if (progress.isFinished() || System.nanoTime() - saveAllowed > 0) {
      save();
    }
    say(
        "epoch %d of %d, loss %.3f, dev P %.2f R %.2f F1 %.2f, %d s%s",
        progress.finishedEpochs(),
        recipe.epochs(),
        progress.meanEpochLoss(),
        100 * score.precision(),
        100 * score.recall(),
        100 * score.f1(),
        TimeUnit.NANOSECONDS.toSeconds(System.nanoTime() - started),
        timeLeft(started, firstStep));
  }

  private String timeLeft(long started, long firstStep) {
    long nanosPerStep = (System.nanoTime() - started) / (progress.step() - firstStep);
    return progress.isFinished()
        ? ""
        : ", "
            + Report.timeLeft(
                Duration.ofNanos(nanosPerStep * (progress.plannedSteps() - progress.step())));
  }

  private double step(List<S> batch, TrainingThreads threads) {
    SplittableRandom random = random(Purpose.STEP, progress.step());
    state.optimizer().zero_grad();
    int shards = Math.min(task.shards(), batch.size());
    double loss;
    if (shards == 1) {
      loss = addGradients(batch, batch.size(), new Noise(random));
    } else {
      List<Supplier<Double>> jobs = new ArrayList<>();
      for (int shard = 0; shard < shards; shard++) {
        List<S> part =
            batch.subList(
                Workers.boundary(batch.size(), shard, shards),
                Workers.boundary(batch.size(), shard + 1, shards));
        Noise noise = new Noise(random.split());
        jobs.add(() -> addGradients(part, batch.size(), noise));
      }
      loss = threads.run(jobs).stream().mapToDouble(Double::doubleValue).sum();
    }
    return Torch.scoped(
        () -> {
          update();
          return loss;
        });
  }

  /** Returns the samples' share of the batch's mean loss. */
  private double addGradients(List<S> samples, int batchSize, Noise noise) {
    return Torch.scoped(
        () -> {
          Tensor loss = task.loss(state.current(), samples, noise).div(new Scalar(batchSize));
          loss.backward();
          return loss.item_double();
        });
  }

  private void update() {
    state.scheduleRates();
    if (!Double.isFinite(torch.clip_grad_norm_(state.current().all(), recipe.optimizer().clip()))) {
      throw new NestnerException(
          "Training diverged at step " + progress.step() + ". Lower the recipe's optimizer.rate.");
    }
    state.optimizer().step();
  }

  private double devLoss() {
    double total = 0;
    for (List<S> batch :
        Batches.sorted(task.devSamples(), task::length, recipe.optimizer().batch())) {
      total +=
          Torch.withoutGradients(() -> task.loss(state.average(), batch, Noise.NONE).item_double());
    }
    return total;
  }

  private List<List<S>> batches(int epoch) {
    SplittableRandom random = random(Purpose.EPOCH, epoch);
    return Batches.shuffled(task.samples(random), task::length, recipe.optimizer().batch(), random);
  }

  private SplittableRandom random(Purpose purpose, long number) {
    long run =
        new SplittableRandom(((long) recipe.seed() << 32) + (task.name() + purpose).hashCode())
            .nextLong();
    return new SplittableRandom(new SplittableRandom(run + number).nextLong());
  }

  /** Saves the steps since the last checkpoint, which an interrupted thread could not. */
  private CancellationException stop(TrainingThreads threads) {
    threads.close();
    boolean interrupted = Thread.interrupted();
    try {
      save();
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
    return Interrupts.cancellation();
  }

  private void save() {
    long started = System.nanoTime();
    state.save(checkpoint);
    long ended = System.nanoTime();
    saveAllowed = ended + TRAINING_PER_SAVING * (ended - started);
    saveDue = ended + Math.max(CHECKPOINT_NANOS, TRAINING_PER_SAVING * (ended - started));
  }

  @SuppressWarnings("AnnotateFormatMethod")
  private void say(String format, Object... values) {
    report.line(task.name() + ": " + String.format(Locale.ROOT, format, values));
  }
}
