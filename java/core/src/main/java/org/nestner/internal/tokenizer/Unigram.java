package org.nestner.internal.tokenizer;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import org.nestner.internal.json.JsonObject;

/** SentencePiece's unigram model: the cut whose pieces have the highest total score. */
final class Unigram implements PieceModel {
  /** An unknown character scores this much below the rarest piece. */
  private static final double UNKNOWN_PENALTY = 10;

  private final Map<String, Integer> ids;
  private final double[] scores;
  private final int unknown;
  private final double unknownScore;
  private final int longestPiece;

  Unigram(JsonObject json) {
    JsonNode entries = json.raw("vocab");
    if (!entries.isArray() || entries.isEmpty()) {
      throw json.invalid("vocab", "must list pieces with their scores");
    }
    ids = new HashMap<>(2 * entries.size());
    scores = new double[entries.size()];
    for (int id = 0; id < scores.length; id++) {
      JsonNode entry = entries.get(id);
      scores[id] = entry.path(1).isNumber() ? entry.path(1).doubleValue() : Double.NaN;
      if (!entry.path(0).isTextual() || !Double.isFinite(scores[id])) {
        throw json.invalid(
            "vocab", "must list pieces with scores, but entry " + id + " is not one");
      }
      ids.put(entry.path(0).textValue(), id);
    }
    unknown = json.integer("unk_id", 0, scores.length - 1);
    unknownScore = Arrays.stream(scores).min().orElseThrow() - UNKNOWN_PENALTY;
    longestPiece = ids.keySet().stream().mapToInt(String::length).max().orElseThrow();
  }

  @Override
  public int largestId() {
    return scores.length - 1;
  }

  @Override
  public void cut(String word, Sink sink) {
    Lattice lattice = new Lattice(word.length());
    for (int from = 0, next; from < word.length(); from = next) {
      next = word.offsetByCodePoints(from, 1);
      for (int to = next; to <= Math.min(word.length(), from + longestPiece); to++) {
        Integer id = ids.get(word.substring(from, to));
        if (id != null) {
          lattice.offer(from, to, id, scores[id]);
        }
      }
      if (!ids.containsKey(word.substring(from, next))) {
        lattice.offer(from, next, unknown, unknownScore);
      }
    }
    lattice.bestPath(unknown).forEach(piece -> sink.piece(piece.id(), piece.start(), piece.end()));
  }

  /** For each prefix of a word, the score and the last piece of its best cut. */
  private static final class Lattice {
    private final double[] totals;
    private final int[] lastStarts;
    private final int[] lastIds;

    Lattice(int length) {
      totals = new double[length + 1];
      lastStarts = new int[length + 1];
      lastIds = new int[length + 1];
      Arrays.fill(lastStarts, -1);
    }

    void offer(int from, int to, int id, double score) {
      double total = totals[from] + score;
      if (lastStarts[to] < 0 || total > totals[to]) {
        totals[to] = total;
        lastStarts[to] = from;
        lastIds[to] = id;
      }
    }

    /** Neighbouring unknown characters become one piece. */
    Deque<Piece> bestPath(int unknown) {
      Deque<Piece> path = new ArrayDeque<>();
      for (int to = totals.length - 1; to > 0; to = lastStarts[to]) {
        boolean fuses = lastIds[to] == unknown && !path.isEmpty() && path.peek().id() == unknown;
        path.push(new Piece(lastIds[to], lastStarts[to], fuses ? path.pop().end() : to, 0));
      }
      return path;
    }
  }
}
