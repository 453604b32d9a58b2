package org.nestner.internal.network;

import java.util.List;
import java.util.Optional;
import org.nestner.internal.backend.Device;
import org.nestner.internal.text.Splitter;

/**
 * Turns sentences into scored spans, on a device. How it decodes them is its own affair. Immutable,
 * so any number of threads may run it at once.
 */
public interface Network {
  /** The spans of each sentence of a batch, at word offsets and in any order. */
  List<List<ScoredSpan>> find(WordBatch batch, Decoding decoding, Workspaces workspaces);

  /** The parts in which a sentence is read. */
  List<Window> windows(List<String> words);

  /** The same for running text, where a network may do better with less than it can take. */
  default List<Window> windowsOfProse(List<String> words) {
    return windows(words);
  }

  /** Whether it learned from whole texts, and so is given a text's sentences as one sequence. */
  default boolean readsWholeTexts() {
    return false;
  }

  /** Whether it has an entry for a whole word. */
  boolean knows(String word);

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
}
