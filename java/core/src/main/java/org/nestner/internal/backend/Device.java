package org.nestner.internal.backend;

import java.util.List;
import org.nestner.Precision;

/**
 * An opened backend. It owns immutable weights, which any number of workspaces may read at once,
 * and frees them on {@link #close}. Weights are loaded from one thread.
 */
public abstract class Device implements AutoCloseable {
  /** The hardware in a few words, for reports. */
  public abstract String description();

  /** The number of words that makes an efficient batch. */
  public abstract int batchWords();

  /** The same for a transformer, whose rows are wide, and which has no recurrence to keep full. */
  public int transformerBatchWords() {
    return batchWords();
  }

  /** The most sentences that a batch should have, after the weights are loaded. */
  public int batchSentences() {
    return Integer.MAX_VALUE;
  }

  /** Whether each workspace is a queue that runs beside the others, and not just memory. */
  public boolean queuesWork() {
    return false;
  }

  /** The most batches that its memory holds at once, after the weights are loaded. */
  public int concurrentBatches() {
    return Integer.MAX_VALUE;
  }

  /** The size of a table of results that is quicker to read again than to compute, or 0. */
  public long cacheBytes() {
    return 0;
  }

  /** Creates a workspace, which must be closed before this device is. */
  public abstract Workspace newWorkspace();

  /** Uploads a table or a vector. It lives as long as the device, and only a copy changes it. */
  public abstract Tensor constant(Matrix values);

  /** Packs the {@code [outputs, inputs]} weights of a linear layer. */
  public final Dense dense(Matrix weights, float[] bias, Precision precision) {
    Shapes.requireEqual("bias length", bias.length, weights.rows());
    return packDense(weights, bias, precision);
  }

  /**
   * Packs the recurrent weights of an LSTM layer.
   *
   * @param recurrent one {@code [4 * hidden, hidden]} matrix a direction, forward first, with the
   *     gates in PyTorch's order: input, forget, cell, output
   */
  public final Lstm lstm(List<Matrix> recurrent, Lstm.Directions directions, Precision precision) {
    Shapes.requireEqual("recurrent matrices", recurrent.size(), directions.count());
    int hidden = recurrent.get(0).columns();
    for (Matrix weights : recurrent) {
      Shapes.requireEqual("recurrent rows", weights.rows(), (long) Lstm.GATES * hidden);
      Shapes.requireEqual("recurrent columns", weights.columns(), hidden);
    }
    return packLstm(recurrent, directions, precision);
  }

  /** Uploads the scores of a linear-chain CRF. */
  public abstract Crf crf(CrfScores scores);

  /** Frees all weights. Closing twice is harmless. */
  @Override
  public abstract void close();

  protected abstract Dense packDense(Matrix weights, float[] bias, Precision precision);

  protected abstract Lstm packLstm(
      List<Matrix> recurrent, Lstm.Directions directions, Precision precision);
}
