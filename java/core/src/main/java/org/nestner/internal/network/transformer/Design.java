package org.nestner.internal.network.transformer;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.nestner.internal.Names;
import org.nestner.internal.backend.Activation;
import org.nestner.internal.backend.Attention;
import org.nestner.internal.backend.Matrix;
import org.nestner.internal.backend.RowLists;
import org.nestner.internal.backend.Sequences;
import org.nestner.internal.backend.Workspace;
import org.nestner.internal.json.JsonObject;
import org.nestner.internal.network.NetworkConfig;

/**
 * How an encoder differs from BERT, whose design is the default of every part.
 *
 * @param embeddingWidth if not 0, the embeddings have this width, and are projected after their
 *     norm
 * @param absolutePositions whether a table of positions is added to the embeddings
 * @param preNorm whether each block normalises its input, rather than its sum with that input. The
 *     first block then has the embeddings' norm, and a last one follows the top layer.
 * @param gated whether the activated expansion is multiplied by a second one
 * @param convolution if not null, it reads the first layer's input, and is added to its output
 */
public record Design(
    int embeddingWidth,
    boolean absolutePositions,
    boolean preNorm,
    boolean gated,
    @Nullable Rotary rotary,
    @Nullable Relative relative,
    @Nullable Convolution convolution) {
  public static final Design BERT = new Design(0, true, false, false, null, null, null);

  /**
   * ModernBERT's rotary positions. One layer in {@code globalEvery}, from the first on, sees the
   * whole window, and the others {@code reach} pieces each way.
   */
  public record Rotary(double globalBase, double localBase, int globalEvery, int reach) {
    static Rotary read(JsonObject json) {
      return new Rotary(
          json.number("globalBase", 1, 1e30),
          json.number("localBase", 1, 1e30),
          json.integer("globalEvery", 1, Integer.MAX_VALUE),
          json.integer("reach", 0, Attention.EVERYWHERE));
    }

    public boolean isGlobal(int layer) {
      return layer % globalEvery == 0;
    }

    /** The table of {@link Workspace#rotate}. The angles are rounded as PyTorch rounds them. */
    public Matrix angles(boolean global, int positions, int headWidth) {
      Matrix table = Matrix.zeros(positions, headWidth);
      for (int pair = 0; pair < headWidth / 2; pair++) {
        float frequency =
            1 / (float) Math.pow(global ? globalBase : localBase, 2f * pair / headWidth);
        for (int position = 0; position < positions; position++) {
          table.values()[position * headWidth + pair] = (float) Math.cos(position * frequency);
          table.values()[position * headWidth + headWidth / 2 + pair] =
              (float) Math.sin(position * frequency);
        }
      }
      return table;
    }
  }

  /**
   * DeBERTa's disentangled attention.
   *
   * @param span the table of distances has twice this many rows
   * @param farthest if not 0, distances beyond half the span share rows, logarithmically up to this
   * @param normalised whether the table passes through a layer norm
   * @param sharedWeights whether the content's weights project the table, and not weights of its
   *     own
   * @param positionQueries whether a key meets the query of its distance
   * @param positionKeys whether a query meets the key of its distance
   */
  public record Relative(
      int span,
      int farthest,
      boolean normalised,
      boolean sharedWeights,
      boolean positionQueries,
      boolean positionKeys) {
    static Relative read(JsonObject json) {
      return new Relative(
          json.integer("span", 1, NetworkConfig.LARGEST_SIZE),
          json.integer("farthest", 0, NetworkConfig.LARGEST_SIZE),
          json.bool("normalised"),
          json.bool("sharedWeights"),
          json.bool("positionQueries"),
          json.bool("positionKeys"));
    }

    /** The table's row for {@code query - key}. */
    public int row(int distance) {
      int middle = span / 2;
      int size = Math.abs(distance);
      if (farthest > 0 && size > middle) {
        // In floats, since a bucket's edge must fall where PyTorch's does.
        float share =
            (float) Math.log((float) size / middle)
                / (float) Math.log((float) ((farthest - 1.0) / middle));
        size = (int) Math.min(2.0 * span, Math.ceil(share * (middle - 1)) + middle);
      }
      return Math.max(0, Math.min(2 * span - 1, span + Integer.signum(distance) * size));
    }
  }

  /** A convolution over {@code pieces} neighbours, an odd number. */
  public record Convolution(int pieces, Activation activation) {
    static Convolution read(JsonObject json) {
      int pieces = json.integer("pieces", 1, 63);
      if (pieces % 2 == 0) {
        throw json.invalid("pieces", "must be odd");
      }
      return new Convolution(pieces, json.choice("activation", Activation.class));
    }

    /** For each of the parts that stand side by side, each row's neighbour, if it has that one. */
    public List<RowLists> neighbours(Sequences windows) {
      List<RowLists> parts = new ArrayList<>();
      for (int shift = -(pieces / 2); shift <= pieces / 2; shift++) {
        int[] offsets = new int[windows.rows() + 1];
        int[] indices = new int[windows.rows()];
        int count = 0;
        for (int window = 0; window < windows.count(); window++) {
          for (int row = windows.start(window); row < windows.end(window); row++) {
            if (row + shift >= windows.start(window) && row + shift < windows.end(window)) {
              indices[count++] = row + shift;
            }
            offsets[row + 1] = count;
          }
        }
        parts.add(new RowLists(offsets, Arrays.copyOf(indices, count), false));
      }
      return parts;
    }
  }

  static Design read(JsonObject json) {
    return new Design(
        json.has("embeddingWidth")
            ? json.integer("embeddingWidth", 1, NetworkConfig.LARGEST_SIZE)
            : 0,
        !json.has("absolutePositions") || json.bool("absolutePositions"),
        json.has("preNorm") && json.bool("preNorm"),
        json.has("gated") && json.bool("gated"),
        json.has("rotary") ? Rotary.read(json.object("rotary")) : null,
        json.has("relative") ? Relative.read(json.object("relative")) : null,
        json.has("convolution") ? Convolution.read(json.object("convolution")) : null);
  }

  /**
   * What the scores of a head are multiplied by: each term that they have counts as its width
   * again.
   */
  public float attentionScale(int headWidth) {
    int terms =
        relative == null
            ? 1
            : 1 + (relative.positionQueries() ? 1 : 0) + (relative.positionKeys() ? 1 : 0);
    return 1 / (float) Math.sqrt((double) terms * headWidth);
  }

  public int reach(int layer) {
    return rotary == null || rotary.isGlobal(layer) ? Attention.EVERYWHERE : rotary.reach();
  }

  /** Adds what is not the default to an encoder's config. */
  void addTo(ObjectNode json) {
    if (embeddingWidth > 0) {
      json.put("embeddingWidth", embeddingWidth);
    }
    if (!absolutePositions) {
      json.put("absolutePositions", false);
    }
    if (preNorm) {
      json.put("preNorm", true);
    }
    if (gated) {
      json.put("gated", true);
    }
    if (rotary != null) {
      json.putObject("rotary")
          .put("globalBase", rotary.globalBase())
          .put("localBase", rotary.localBase())
          .put("globalEvery", rotary.globalEvery())
          .put("reach", rotary.reach());
    }
    if (relative != null) {
      json.putObject("relative")
          .put("span", relative.span())
          .put("farthest", relative.farthest())
          .put("normalised", relative.normalised())
          .put("sharedWeights", relative.sharedWeights())
          .put("positionQueries", relative.positionQueries())
          .put("positionKeys", relative.positionKeys());
    }
    if (convolution != null) {
      json.putObject("convolution")
          .put("pieces", convolution.pieces())
          .put("activation", Names.of(convolution.activation()));
    }
  }
}
