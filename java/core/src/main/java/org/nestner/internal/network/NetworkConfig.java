package org.nestner.internal.network;

import com.fasterxml.jackson.databind.node.ObjectNode;
import org.nestner.Policy;

/** The {@code network} object of a model's config. */
public interface NetworkConfig {
  /** An upper bound for any width or count in a config, which keeps their products in an int. */
  int LARGEST_SIZE = 1 << 16;

  /** How many taggers the network has: 1 or 2. */
  int taggers();

  /** Whether a call may ask for this policy. */
  default boolean hasPolicy(Policy policy) {
    return taggers() > 1 || policy == Policy.UNION;
  }

  /** Whether it has no labels of its own, and looks for those that each call names. */
  default boolean takesAnyLabel() {
    return false;
  }

  /** The architecture and its sizes in a few words, for reports. */
  String description();

  ObjectNode toJson();

  /** Reads the weights onto a device. */
  Network load(LayerLoader layers, int labels);
}
