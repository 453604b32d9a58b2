package org.nestner.internal.tokenizer;

import java.util.function.Consumer;
import org.nestner.internal.json.JsonObject;

/** SentencePiece's words: a space becomes a visible marker, which begins the next word. */
record Metaspace(String marker, Prepend prepend, boolean splits) implements PreTokenizer {

  /** Which stretches of text get a marker in front. */
  enum Prepend {
    ALWAYS,
    FIRST,
    NEVER
  }

  static Metaspace read(JsonObject json) {
    String marker = json.string("replacement");
    if (marker.codePointCount(0, marker.length()) != 1) {
      throw json.invalid("replacement", "must be one character");
    }
    Prepend prepend =
        json.has("prepend_scheme") ? json.choice("prepend_scheme", Prepend.class) : Prepend.ALWAYS;
    return new Metaspace(
        marker,
        Settings.flag(json, "add_prefix_space", true) ? prepend : Prepend.NEVER,
        Settings.flag(json, "split", true));
  }

  @Override
  public void split(AlignedText text, Consumer<AlignedText> words) {
    AlignedText marked = text.map((c, out) -> out.accept(c == ' ' ? marker.codePointAt(0) : c));
    boolean wantsMarker =
        prepend == Prepend.ALWAYS || (prepend == Prepend.FIRST && text.originalStart(0) == 0);
    if (wantsMarker && !marked.text().startsWith(marker)) {
      marked = marked.prepend(marker);
    }
    for (int start = 0, end; start < marked.length(); start = end) {
      int next = splits ? marked.text().indexOf(marker, start + 1) : -1;
      end = next < 0 ? marked.length() : next;
      words.accept(marked.slice(start, end));
    }
  }
}
