package org.nestner.train.internal.loop;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.bytedeco.pytorch.Scalar;
import org.bytedeco.pytorch.Tensor;
import org.bytedeco.pytorch.global.torch;
import org.nestner.NestnerException;
import org.nestner.corpus.Score;
import org.nestner.internal.Interrupts;
import org.nestner.internal.backend.Workers;
import org.nestner.train.internal.data.Batches;
import org.nestner.train.internal.recipe.Recipe;
import org.nestner.train.internal.torch.Noise;
import org.nestner.train.internal.torch.Parameters;
import org.nestner.train.internal.torch.Torch;

/**
 * Trains one tagger. Every random draw follows from the seed and the step number, so a resumed run
 * ends with the same weights as one that was never stopped.
 */
public final class Learner<S> {
  private static final long CHECKPOINT_NANOS = TimeUnit.MINUTES.toNanos(1);

  /** A log has no progress bar, so a long epoch says how far it is. */
  private static final Duration LONGEST_SILENCE = Duration.ofMinutes(2);

  /** A large checkpoint is saved less often, so that training gets this many times its time. */
  private static final int TRAINING_PER_SAVING = 50;

  /** The best weights, with the epoch that reached them and their dev F1. */
  public record Result(Parameters weights, int epoch, double devF1) {}

  private enum Purpose {
    WEIGHTS,
    EPOCH,
    STEP
  }

  private final Course<S> course;
  private final Recipe recipe;
  private final Path checkpoint;
  private final Report report;
  private final TrainingState state;
  private final Progress progress;
  private long saveAllowed = System.nanoTime();
  private long saveDue = System.nanoTime() + CHECKPOINT_NANOS;

  public Learner(
      Course<S> course,
      Recipe recipe,
      CheckpointFolder checkpoints,
      Report report,
      Consumer<Parameters> preset) {
    this.course = course;
    this.recipe = recipe;
    this.checkpoint = checkpoints.file(course.name());
    this.report = report;
    this.progress = new Progress(recipe.optimizer(), batches(0).size(), recipe.epochs());
    Parameters initial = course.initialise(random(Purpose.WEIGHTS, 0));
    preset.accept(initial);
    this.state = TrainingState.start(initial, course::rateShare, recipe.optimizer(), progress);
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
    try (SideBySide threads = new SideBySide(course.shards())) {
      while (!progress.isFinished()) {
        runEpoch(threads);
      }
    }
    String reason = progress.stoppedEarly() ? "dev results stopped improving; " : "";
    say("%skeeping epoch %d", reason, progress.bestEpoch());
    return new Result(state.best(), progress.bestEpoch(), progress.bestF1());
  }

  private void runEpoch(SideBySide threads) {
    long started = System.nanoTime();
    List<List<S>> batches = batches(progress.finishedEpochs());
    long firstStep = progress.step();
    Reminder silence = new Reminder(LONGEST_SILENCE, System::nanoTime);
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
      report.progress(course.name(), progress.step(), progress.plannedSteps());
      if (silence.isDue()) {
        say(
            "step %d of %d%s",
            progress.step(), progress.plannedSteps(), timeLeft(started, firstStep));
      }
    }
    Score score = course.devScore(state.average());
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

  private double step(List<S> batch, SideBySide threads) {
    SplittableRandom random = random(Purpose.STEP, progress.step());
    state.optimizer().zero_grad();
    int shards = Math.min(course.shards(), batch.size());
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
          Tensor loss = course.loss(state.current(), samples, noise).div(new Scalar(batchSize));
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
        Batches.sorted(course.devSamples(), course::length, recipe.optimizer().batch())) {
      total +=
          Torch.withoutGradients(
              () -> course.loss(state.average(), batch, Noise.NONE).item_double());
    }
    return total;
  }

  private List<List<S>> batches(int epoch) {
    SplittableRandom random = random(Purpose.EPOCH, epoch);
    return Batches.shuffled(
        course.samples(random), course::length, recipe.optimizer().batch(), random);
  }

  private SplittableRandom random(Purpose purpose, long number) {
    long run =
        new SplittableRandom(((long) recipe.seed() << 32) + (course.name() + purpose).hashCode())
            .nextLong();
    return new SplittableRandom(new SplittableRandom(run + number).nextLong());
  }

  /** Saves the steps since the last checkpoint, which an interrupted thread could not. */
  private CancellationException stop(SideBySide threads) {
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
    report.line(course.name() + ": " + String.format(Locale.ROOT, format, values));
  }
}
