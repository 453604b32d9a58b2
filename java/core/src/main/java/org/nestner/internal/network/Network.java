package org.nestner.internal.network;

import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.nestner.internal.backend.Crf;
import org.nestner.internal.backend.Device;
import org.nestner.internal.backend.Tensor;
import org.nestner.internal.backend.Workspace;
import org.nestner.internal.nesting.Pass;
import org.nestner.internal.nesting.TagSet;
import org.nestner.internal.text.Splitter;

/** A network on a device. Immutable, so any number of workspaces may run it at once. */
public interface Network {
  TagSet tags();

  /** The most passes that make sense, or empty to iterate until nothing is new. */
  default OptionalInt passLimit() {
    return OptionalInt.empty();
  }

  /** The splitter, if the network brings it: see {@link Splitter#TOKENIZER}. */
  default Optional<Splitter> ownSplitter() {
    return Optional.empty();
  }

  /** The number of words that makes an efficient batch. */
  default int batchWords(Device device) {
    return device.batchWords();
  }

  /** Empties any cache of earlier words. Results never depend on it. */
  default void forgetWords() {}

  /** The parts in which a sentence is read. */
  List<Window> windows(List<String> words);

  /** The same for running text, where a network may do better with less than it can take. */
  default List<Window> windowsOfProse(List<String> words) {
    return windows(words);
  }

  /** Whether it has an entry for a whole word. */
  boolean knows(String word);

  /**
   * Computes what all taggers share. Its tensors last until the workspace is reset, and are ready
   * to be read from other workspaces.
   */
  Encoding encode(Workspace workspace, WordBatch batch);

  /** A batch, as far as the taggers share it. */
  interface Encoding {
    /** Computes, once, whatever in one tagger does not depend on earlier passes. */
    Tagger prepare(int tagger, Workspace workspace);
  }

  /** One tagger, ready to make passes over one batch. */
  interface Tagger {
    /** The tag scores, one row for each word of the pass. The caller closes them. */
    Tensor emissions(Pass pass);

    Crf crf();

    /** After the last pass, lets the workspace reuse the memory of what was prepared. */
    default void finish() {}
  }
}
