package org.nestner.internal.backend;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * How rows attend to each other.
 *
 * @param scale what the scores are multiplied by before the softmax
 * @param reach a query sees the keys that are at most this many rows away
 * @param relative if not null, a row for each distance {@code query - key}, with distance 0 in the
 *     middle. A row holds all heads' position queries and then their position keys, and a score
 *     gains {@code positionQuery * key + query * positionKey}.
 */
public record Attention(int heads, float scale, int reach, @Nullable Tensor relative) {
  public static final int EVERYWHERE = 1 << 30;

  public Attention {
    Shapes.requirePositive("heads", heads);
    Objects.checkIndex(reach, EVERYWHERE + 1);
  }

  /** {@code softmax(Q * K^T / sqrt(head width)) * V}, over whole sequences. */
  public static Attention plain(int heads, int width) {
    return new Attention(heads, 1 / (float) Math.sqrt((double) width / heads), EVERYWHERE, null);
  }
}
