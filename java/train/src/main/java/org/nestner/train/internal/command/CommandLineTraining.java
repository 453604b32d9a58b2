package org.nestner.train.internal.command;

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
        Trainer.of(request.train(), request.dev(), request.reading())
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

  private static <V> Trainer given(
      Trainer trainer, @Nullable V value, BiFunction<Trainer, V, Trainer> setting) {
    return value == null ? trainer : setting.apply(trainer, value);
  }
}
