package org.nestner.internal.tokenizer;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;
import org.nestner.internal.json.JsonObject;
import org.nestner.internal.text.Spaces;

/** Strings such as {@code [SEP]} that are one piece wherever they occur. */
final class AddedTokens {
  private record Token(
      int id, String content, boolean wholeWord, boolean takesLeftSpace, boolean takesRightSpace) {}

  private final Map<Character, List<Token>> longestFirstByInitial = new HashMap<>();
  private int largestId;

  /** Takes the entries that are matched after normalisation, or else those matched before it. */
  AddedTokens(List<JsonObject> entries, boolean normalized, Normalization normalization) {
    for (JsonObject entry : entries) {
      if (Settings.flag(entry, "normalized", false) == normalized) {
        add(
            new Token(
                entry.integer("id", 0, Settings.LARGEST_ID),
                normalization.apply(AlignedText.of(entry.string("content"))).text(),
                Settings.flag(entry, "single_word", false),
                Settings.flag(entry, "lstrip", false),
                Settings.flag(entry, "rstrip", false)));
      }
    }
    Comparator<Token> longestFirst = Comparator.comparingInt(token -> -token.content().length());
    longestFirstByInitial.values().forEach(tokens -> tokens.sort(longestFirst));
  }

  int largestId() {
    return largestId;
  }

  /** Passes on, in order, each token with its id and each stretch of text between tokens. */
  void split(AlignedText text, ObjIntConsumer<AlignedText> tokens, Consumer<AlignedText> rest) {
    String chars = text.text();
    int done = 0;
    for (int at = 0; at < chars.length(); at = Math.max(at + 1, done)) {
      Token token = tokenAt(chars, at);
      if (token == null) {
        continue;
      }
      int from = at;
      int to = at + token.content().length();
      while (token.takesLeftSpace()
          && from > done
          && Spaces.isUnicodeSpace(chars.charAt(from - 1))) {
        from--;
      }
      while (token.takesRightSpace()
          && to < chars.length()
          && Spaces.isUnicodeSpace(chars.charAt(to))) {
        to++;
      }
      if (done < from) {
        rest.accept(text.slice(done, from));
      }
      tokens.accept(text.slice(from, to), token.id());
      done = to;
    }
    if (done < chars.length()) {
      rest.accept(text.slice(done, chars.length()));
    }
  }

  private void add(Token token) {
    largestId = Math.max(largestId, token.id());
    if (!token.content().isEmpty()) {
      longestFirstByInitial
          .computeIfAbsent(token.content().charAt(0), initial -> new ArrayList<>())
          .add(token);
    }
  }

  private @Nullable Token tokenAt(String text, int at) {
    for (Token token : longestFirstByInitial.getOrDefault(text.charAt(at), List.of())) {
      if (text.startsWith(token.content(), at)) {
        int end = at + token.content().length();
        boolean isInsideWord =
            (at > 0 && Characters.isWordPart(text.codePointBefore(at)))
                || (end < text.length() && Characters.isWordPart(text.codePointAt(end)));
        return token.wholeWord() && isInsideWord ? null : token;
      }
    }
    return null;
  }
}
