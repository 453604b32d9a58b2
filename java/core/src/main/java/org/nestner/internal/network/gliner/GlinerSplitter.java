package org.nestner.internal.network.gliner;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.nestner.SentenceSplitting;
import org.nestner.internal.text.Sentence;
import org.nestner.internal.text.Spaces;
import org.nestner.internal.text.Splitter;
import org.nestner.internal.tokenizer.Tokenizer;

/**
 * GLiNER's words: {@code \w+(?:[-_]\w+)*|\S}, as Python reads that. A word that the tokenizer
 * drops, such as the selector after an emoji, is left out. It cuts a text only into lines, on
 * request.
 */
record GlinerSplitter(Tokenizer tokenizer) implements Splitter {
  @Override
  public List<Sentence> split(String text, SentenceSplitting mode) {
    List<Sentence> sentences = new ArrayList<>();
    for (int from = 0, to; from < text.length(); from = to + 1) {
      to = mode == SentenceSplitting.LINES ? from : text.length();
      while (to < text.length() && !Spaces.isLineBreak(text.charAt(to))) {
        to++;
      }
      sentence(text, from, to).ifPresent(sentences::add);
    }
    return sentences;
  }

  @Override
  public Optional<Sentence> sentence(String text, int from, int to) {
    Sentence.Builder sentence = new Sentence.Builder();
    for (int at = from, end; at < to; at = end) {
      int first = text.codePointAt(at);
      end = isInWord(first) ? endOfWord(text, at, to) : at + Character.charCount(first);
      String word = text.substring(at, end);
      if (!Spaces.isSpace(first) && ((first > ' ' && first < 0x7F) || hasPieces(word))) {
        sentence.add(word, at, end);
      }
    }
    return sentence.build();
  }

  @Override
  public Optional<Sentence> split(List<String> words) {
    Sentence.Builder sentence = new Sentence.Builder();
    for (int i = 0; i < words.size(); i++) {
      if (!words.get(i).isBlank() && hasPieces(words.get(i))) {
        sentence.add(words.get(i), i, i + 1);
      }
    }
    return sentence.build();
  }

  private boolean hasPieces(String word) {
    return tokenizer.wordIds(word).length > 0;
  }

  private static int endOfWord(String text, int from, int to) {
    int at = from;
    while (at < to) {
      int c = text.codePointAt(at);
      if (!isInWord(c) && !(c == '-' && at + 1 < to && isInWord(text.codePointAt(at + 1)))) {
        break;
      }
      at += Character.charCount(c);
    }
    return at;
  }

  private static boolean isInWord(int c) {
    int type = Character.getType(c);
    return c == '_'
        || Character.isLetterOrDigit(c)
        || type == Character.LETTER_NUMBER
        || type == Character.OTHER_NUMBER;
  }
}
