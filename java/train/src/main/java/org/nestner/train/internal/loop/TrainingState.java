package org.nestner.train.internal.loop;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.function.ToDoubleFunction;
import org.bytedeco.pytorch.Adam;
import org.bytedeco.pytorch.AdamOptions;
import org.bytedeco.pytorch.InputArchive;
import org.bytedeco.pytorch.Optimizer;
import org.bytedeco.pytorch.OptimizerParamGroup;
import org.bytedeco.pytorch.OutputArchive;
import org.bytedeco.pytorch.SGD;
import org.bytedeco.pytorch.SGDOptions;
import org.bytedeco.pytorch.Tensor;
import org.bytedeco.pytorch.TensorVector;
import org.nestner.NestnerException;
import org.nestner.internal.Draft;
import org.nestner.train.internal.recipe.OptimizerRecipe;
import org.nestner.train.internal.torch.Parameters;
import org.nestner.train.internal.torch.Torch;

/**
 * Everything that changes while one tagger trains, and so everything that its checkpoint holds.
 *
 * @param average the moving average of the weights, which is what dev scores measure
 * @param best the average as it was after the best epoch
 * @param rateShares for each of the optimiser's groups, its share of the scheduled rate
 */
record TrainingState(
    Parameters current,
    Parameters average,
    Parameters best,
    Optimizer optimizer,
    List<Double> rateShares,
    Progress progress) {

  static TrainingState start(
      Parameters initial,
      ToDoubleFunction<String> rateShare,
      OptimizerRecipe recipe,
      Progress progress) {
    List<Double> shares =
        initial.names().stream().map(rateShare::applyAsDouble).distinct().toList();
    List<TensorVector> groups =
        shares.stream()
            .map(share -> initial.only(name -> rateShare.applyAsDouble(name) == share).all())
            .toList();
    Optimizer optimizer =
        switch (recipe.type()) {
          case ADAM -> new Adam(groups.get(0), new AdamOptions(recipe.rate()));
          case SGD -> new SGD(groups.get(0), new SGDOptions(recipe.rate()));
        };
    groups.stream().skip(1).map(OptimizerParamGroup::new).forEach(optimizer::add_param_group);
    return new TrainingState(initial, initial.copy(), initial.copy(), optimizer, shares, progress);
  }

  /** Gives each group its rate for the next step. */
  void scheduleRates() {
    for (int i = 0; i < rateShares.size(); i++) {
      optimizer.param_groups().get(i).options().set_lr(progress.rate() * rateShares.get(i));
    }
  }

  /** Replaces the file in one step, so that a kill leaves the old checkpoint or the new. */
  void save(Path file) {
    try (Draft draft = new Draft(file)) {
      Torch.scoped(() -> writeArchive(draft.path()));
      try (FileChannel channel = FileChannel.open(draft.path(), StandardOpenOption.WRITE)) {
        channel.force(true);
      }
      draft.commit();
    } catch (IOException | RuntimeException e) {
      throw new NestnerException("Cannot write the checkpoint " + file + ". Is the disk full?", e);
    }
  }

  void restore(Path file) {
    try {
      progress.restore(Torch.scoped(() -> readArchive(file)));
    } catch (RuntimeException e) {
      throw new NestnerException(
          "The checkpoint " + file + " is damaged. Remove it to train that tagger afresh.", e);
    }
  }

  private Path writeArchive(Path file) {
    OutputArchive archive = new OutputArchive();
    current.save(archive, "current");
    average.save(archive, "average");
    best.save(archive, "best");
    archive.write("progress", Torch.of(progress.save()), true);
    OutputArchive moments = new OutputArchive(archive.compilation_unit());
    optimizer.save(moments);
    archive.write("optimizer", moments);
    archive.save_to(file.toString());
    return file;
  }

  private double[] readArchive(Path file) {
    InputArchive archive = new InputArchive();
    archive.load_from(file.toString());
    current.restore(archive, "current");
    average.restore(archive, "average");
    best.restore(archive, "best");
    InputArchive moments = new InputArchive();
    archive.read("optimizer", moments);
    optimizer.load(moments);
    Tensor saved = new Tensor();
    archive.read("progress", saved, true);
    double[] values = new double[(int) saved.numel()];
    saved.data_ptr_double().get(values);
    return values;
  }
}
