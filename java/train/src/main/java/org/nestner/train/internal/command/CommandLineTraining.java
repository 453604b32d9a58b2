package org.nestner.train.internal.command;

import static java.util.Objects.requireNonNull;

import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.nestner.cli.internal.TrainCommand;
import org.nestner.cli.internal.TrainingService;
import org.nestner.train.Architecture;
import org.nestner.train.Order;
import org.nestner.train.Trainer;
import org.nestner.train.TrainingListener;

/**
 * The command line finds this where the trainer is on its class path, and so needs no PyTorch to
 * build or run.
 */
public final class CommandLineTraining implements TrainingService {
  @Override
  public void train(TrainCommand flags, Consumer<String> lines, BiConsumer<Long, Long> progress) {
    Trainer trainer =
        sources(flags)
            .reading(flags.reading())
            .widenMentions(flags.widenMentions)
            .resume(flags.resume)
            .listener(
                new TrainingListener() {
                  @Override
                  public void message(String line) {
                    lines.accept(line);
                  }

                  @Override
                  public void progress(long steps, long totalSteps) {
                    progress.accept(steps, totalSteps);
                  }
                });
    trainer = given(trainer, flags.labels, Trainer::labels);
    trainer = given(trainer, flags.dev, Trainer::dev);
    trainer = given(trainer, flags.recipe, Trainer::recipe);
    trainer = given(trainer, flags.epochs, Trainer::epochs);
    trainer = given(trainer, flags.from, Trainer::from);
    trainer = given(trainer, flags.keepLabels, Trainer::keepLabels);
    trainer = given(trainer, flags.seed, Trainer::seed);
    trainer = given(trainer, flags.encoder, Trainer::encoder);
    trainer =
        given(trainer, flags.choice("--architecture", Architecture.class), Trainer::architecture);
    trainer = given(trainer, flags.choice("--order", Order.class), Trainer::order);
    given(trainer, flags.terminal(), Trainer::downloadProgress).writeTo(flags.out);
  }

  private static Trainer sources(TrainCommand flags) {
    if (flags.teacher == null || flags.unlabelled == null) {
      return Trainer.of(requireNonNull(flags.train));
    }
    return flags.train == null
        ? Trainer.taughtBy(flags.teacher, flags.unlabelled, flags.reading())
        : Trainer.of(flags.train)
            .teacher(flags.teacher, flags.unlabelled, flags.readingOtherFiles());
  }

  private static <V> Trainer given(
      Trainer trainer, @Nullable V value, BiFunction<Trainer, V, Trainer> setting) {
    return value == null ? trainer : setting.apply(trainer, value);
  }
}
