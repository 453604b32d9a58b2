package org.nestner.internal.tokenizer;

import org.nestner.internal.json.JsonObject;

/** The {@code model} of a tokenizer: it cuts one word into vocabulary entries. */
interface PieceModel {
  /** Receives pieces in order, with their offsets in the word. */
  interface Sink {
    void piece(int id, int from, int to);
  }

  void cut(String word, Sink sink);

  int largestId();

  static PieceModel read(JsonObject json) {
    if (Settings.flag(json, "byte_fallback", false)) {
      throw json.invalid("byte_fallback", "is not supported");
    }
    return switch (Settings.text(json, "type", impliedType(json))) {
      case "WordPiece" -> new WordPiece(json);
      case "BPE" -> new BytePairs(json);
      case "Unigram" -> new Unigram(json);
      default -> throw Settings.unsupportedType(json, "WordPiece, BPE and Unigram");
    };
  }

  /** Early files do not name their model. */
  private static String impliedType(JsonObject json) {
    if (json.has("merges")) {
      return "BPE";
    }
    return json.raw("vocab").isArray() ? "Unigram" : "WordPiece";
  }
}
