package org.nestner.internal.tokenizer;

import java.util.function.Consumer;
import java.util.function.IntPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.nestner.internal.json.JsonObject;
import org.nestner.internal.text.Spaces;

/** The {@code pre_tokenizer} of a tokenizer: it cuts text into words, which no piece crosses. */
interface PreTokenizer {
  PreTokenizer NONE = (text, words) -> words.accept(text);

  /** Passes on the words, none empty, of a text that is not empty. */
  void split(AlignedText text, Consumer<AlignedText> words);

  /** With {@code givenWords}, each text is one of a caller's words, and so follows a space. */
  static PreTokenizer read(JsonObject json, boolean givenWords) {
    return switch (json.string("type")) {
      case "Sequence" ->
          json.objects("pretokenizers").stream()
              .map(step -> read(step, givenWords))
              .reduce(NONE, PreTokenizer::then);
      case "BertPreTokenizer" -> atSpaces(Characters::isPunctuation);
      case "WhitespaceSplit" -> atSpaces(codePoint -> false);
      case "Punctuation" -> punctuation(json);
      case "Whitespace" -> matching("\\w+|[^\\w\\s]+");
      case "ByteLevel" -> ByteLevel.read(json, givenWords);
      case "Metaspace" -> Metaspace.read(json);
      default ->
          throw Settings.unsupportedType(
              json,
              "BertPreTokenizer, ByteLevel, Metaspace, Punctuation, Whitespace, WhitespaceSplit and"
                  + " Sequence");
    };
  }

  /** Keeps the matches of an expression, and drops what lies between them. */
  static PreTokenizer matching(String expression) {
    Pattern word = Pattern.compile(expression, Pattern.UNICODE_CHARACTER_CLASS);
    return (text, words) -> {
      for (Matcher match = word.matcher(text.text()); match.find(); ) {
        words.accept(text.slice(match.start(), match.end()));
      }
    };
  }

  private static PreTokenizer punctuation(JsonObject json) {
    if (!Settings.text(json, "behavior", "Isolated").equals("Isolated")) {
      throw json.invalid("behavior", "must be Isolated");
    }
    return matching("[\\p{P}!-/:-@\\[-`{-~]|[^\\p{P}!-/:-@\\[-`{-~]+");
  }

  private PreTokenizer then(PreTokenizer next) {
    return (text, words) -> split(text, part -> next.split(part, words));
  }

  private static PreTokenizer atSpaces(IntPredicate standsAlone) {
    return (text, words) -> {
      int start = 0;
      for (int at = 0, next; at < text.length(); at = next) {
        int codePoint = text.text().codePointAt(at);
        next = at + Character.charCount(codePoint);
        boolean isWord = standsAlone.test(codePoint);
        if (isWord || Spaces.isUnicodeSpace(codePoint)) {
          if (start < at) {
            words.accept(text.slice(start, at));
          }
          if (isWord) {
            words.accept(text.slice(at, next));
          }
          start = next;
        }
      }
      if (start < text.length()) {
        words.accept(text.slice(start, text.length()));
      }
    };
  }
}
