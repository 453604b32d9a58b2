package org.nestner.train.internal.loop;

import com.fasterxml.jackson.databind.node.ObjectNode;
import org.jspecify.annotations.Nullable;
import org.nestner.internal.model.ModelFolderWriter;
import org.nestner.internal.nesting.Policies;
import org.nestner.internal.network.NetworkConfig;

/** Trains one kind of network. */
public interface Training {
  /**
   * A trained network.
   *
   * @param policies null if it has one tagger
   * @param facts what the model's provenance should say about the run
   */
  record Trained(
      NetworkConfig network, @Nullable Policies policies, ObjectNode facts, double devF1) {}

  /** Stands for any pretrained weights, which a resumed run must find unchanged. */
  String fingerprint();

  /** Trains, or goes on from the checkpoints, and hands tensors and vocabularies to the writer. */
  Trained train(CheckpointFolder checkpoints, ModelFolderWriter writer);
}
