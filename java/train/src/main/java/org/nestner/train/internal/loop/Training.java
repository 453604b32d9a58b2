package org.nestner.train.internal.loop;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.nestner.internal.model.ModelFolderWriter;
import org.nestner.internal.nesting.Policies;
import org.nestner.internal.network.NetworkConfig;
import org.nestner.train.internal.torch.Parameters;

/** Trains one kind of network. Its constructor refuses bad settings, before anything is written. */
public interface Training {
  /**
   * A trained network.
   *
   * @param policies null if it has one tagger
   * @param facts what the model's provenance should say about the run
   */
  record Trained(
      NetworkConfig network, @Nullable Policies policies, ObjectNode facts, double devF1) {}

  /** Replaces the random weights that a tagger starts with. */
  interface Preset {
    Preset NONE = (parameters, tagger) -> {};

    /** The model has {@code tagger} before the name of each of these parameters. */
    void apply(Parameters parameters, String tagger);
  }

  /** Stands for any pretrained weights, which a resumed run must find unchanged. */
  default Optional<String> startingPoint() {
    return Optional.empty();
  }

  /** Trains, or goes on from the checkpoints, and hands tensors and vocabularies to the writer. */
  Trained train(CheckpointFolder checkpoints, Preset preset, ModelFolderWriter writer);
}
