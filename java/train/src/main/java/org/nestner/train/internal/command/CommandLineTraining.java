package org.nestner.train.internal.command;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import org.nestner.cli.internal.training.TrainingService;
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
  public void train(Request request, Console console) {
    Trainer trainer =
        sources(request)
            .keepLabels(request.keepLabels())
            .resume(request.resume())
            .listener(
                new TrainingListener() {
                  @Override
                  public void message(String line) {
                    console.line(line);
                  }

                  @Override
                  public void progress(long steps, long totalSteps) {
                    console.progress(steps, totalSteps);
                  }
                });
    trainer = given(trainer, request.recipe(), Trainer::recipe);
    trainer = given(trainer, request.epochs(), Trainer::epochs);
    trainer = given(trainer, request.from(), Trainer::from);
    trainer = given(trainer, request.seed(), Trainer::seed);
    trainer = given(trainer, request.encoder(), Trainer::encoder);
    trainer =
        given(
            trainer,
            request.architecture(),
            (own, name) -> own.architecture(Architecture.valueOf(name.name())));
    trainer = given(trainer, request.order(), (own, name) -> own.order(Order.valueOf(name.name())));
    given(trainer, console.terminal(), Trainer::downloadProgress).writeTo(request.out());
  }

  private static Trainer sources(Request request) {
    Teaching teaching = request.teaching();
    Path train = request.train();
    Path dev = request.dev();
    if (train == null) {
      String teacher = requireNonNull(teaching).teacher();
      return dev == null
          ? Trainer.taughtBy(teacher, teaching.unlabelled(), teaching.reading())
          : Trainer.taughtBy(teacher, teaching.unlabelled(), dev, teaching.reading());
    }
    Trainer trainer =
        dev == null
            ? Trainer.holdingOut(train, request.reading())
            : Trainer.of(train, dev, request.reading());
    return teaching == null
        ? trainer
        : trainer.teacher(teaching.teacher(), teaching.unlabelled(), teaching.reading());
  }

  private static <V> Trainer given(
      Trainer trainer, @Nullable V value, BiFunction<Trainer, V, Trainer> setting) {
    return value == null ? trainer : setting.apply(trainer, value);
  }
}
