package org.nestner.internal.tokenizer;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.nestner.internal.json.JsonObject;

/** Takes the longest entry that fits, again and again. A word that gets stuck is unknown. */
final class WordPiece implements PieceModel {
  private final Map<String, Integer> ids;
  private final String continuation;
  private final int unknown;
  private final int longestWord;
  private final int longestPiece;

  WordPiece(JsonObject json) {
    ids = Settings.vocabulary(json);
    continuation = Settings.text(json, "continuing_subword_prefix", "##");
    Integer unknownId = ids.get(json.string("unk_token"));
    if (unknownId == null) {
      throw json.invalid("unk_token", "is not in the vocabulary");
    }
    unknown = unknownId;
    longestWord = json.integer("max_input_chars_per_word", 0, Integer.MAX_VALUE);
    longestPiece = ids.keySet().stream().mapToInt(String::length).max().orElseThrow();
  }

  @Override
  public int largestId() {
    return Collections.max(ids.values());
  }

  @Override
  public void cut(String word, Sink sink) {
    List<Piece> pieces =
        word.codePointCount(0, word.length()) > longestWord ? List.of() : longestFirst(word);
    if (pieces.isEmpty()) {
      sink.piece(unknown, 0, word.length());
    }
    pieces.forEach(piece -> sink.piece(piece.id(), piece.start(), piece.end()));
  }

  private List<Piece> longestFirst(String word) {
    List<Piece> pieces = new ArrayList<>();
    for (int from = 0; from < word.length(); ) {
      Piece piece = longestAt(word, from);
      if (piece == null) {
        return List.of();
      }
      pieces.add(piece);
      from = piece.end();
    }
    return pieces;
  }

  private @Nullable Piece longestAt(String word, int from) {
    for (int to = Math.min(word.length(), from + longestPiece); to > from; to--) {
      String part = word.substring(from, to);
      Integer id = ids.get(from == 0 ? part : continuation + part);
      if (id != null) {
        return new Piece(id, from, to, 0);
      }
    }
    return null;
  }
}
