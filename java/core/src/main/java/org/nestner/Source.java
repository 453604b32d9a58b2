package org.nestner;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * Finds spans without a network, as rules and detectors do. {@link Recognizer.Builder#source} runs
 * one beside the models. It must be thread-safe.
 */
public interface Source {
  /** What its mentions give as their {@link Mention#source}. */
  String name();

  /** Every label that it can give. */
  List<String> labels();

  /** The matches in one input, in any order, at UTF-16 offsets of {@link Text#original}. */
  List<Match> find(Text text);

  /** One input of a recognizer. */
  interface Text {
    /** The text as the caller gave it, or the caller's words joined by spaces. */
    String original();

    /**
     * Runs a search on the text as the models read it, with its typography folded and its wrapped
     * lines joined, and moves the matches to the original. A hyphen at the end of a line may or may
     * not belong to its word, so a text that has one is searched in both forms.
     */
    List<Match> findInTidied(Function<String, List<Match>> search);
  }

  /**
   * A span that a source found.
   *
   * @param score from 0 to 1
   * @param rule becomes {@link Mention#rule}
   */
  record Match(int start, int end, String label, float score, Optional<String> rule) {
    /** A match that no single rule is named for. */
    public Match(int start, int end, String label, float score) {
      this(start, end, label, score, Optional.empty());
    }

    /** The same match at other offsets. */
    public Match at(int newStart, int newEnd) {
      return new Match(newStart, newEnd, label, score, rule);
    }
  }
}
