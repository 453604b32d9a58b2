package org.nestner.internal.tokenizer;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.nestner.SentenceSplitting;
import org.nestner.internal.text.Sentence;
import org.nestner.internal.text.Spaces;
import org.nestner.internal.text.Splitter;
import org.nestner.internal.text.WordScanner;

/**
 * Splits text as a Hugging Face pipeline does: into the tokenizer's own words, and not into
 * sentences.
 *
 * <p>A word's pieces depend on the spacing around it, which a list of words loses. So its look-up
 * form is the list of its ids, such as {@code "260 95"}. A word that is only white space is read
 * like any other, but has an empty range, and so is never the edge of a mention.
 */
public record TokenizerSplitter(Tokenizer tokenizer) implements Splitter {
  private static final Pattern LINE = Pattern.compile("\\V+");

  /** The ids that a word of this splitter stands for. */
  public static int[] ids(String form) {
    return Arrays.stream(form.split(" ", -1)).mapToInt(Integer::parseInt).toArray();
  }

  /** How many ids that is. */
  public static int pieces(String form) {
    return 1 + (int) form.chars().filter(c -> c == ' ').count();
  }

  @Override
  public List<Sentence> split(String text, SentenceSplitting mode) {
    if (mode != SentenceSplitting.LINES) {
      return sentence(text, 0).stream().toList();
    }
    return LINE.matcher(text)
        .results()
        .flatMap(line -> sentence(line.group(), line.start()).stream())
        .toList();
  }

  @Override
  public Optional<Sentence> split(List<String> words) {
    Sentence.Builder sentence = new Sentence.Builder();
    for (int i = 0; i < words.size(); i++) {
      int[] ids = tokenizer.wordIds(words.get(i));
      if (ids.length > 0) {
        boolean isBlank = words.get(i).codePoints().allMatch(TokenizerSplitter::isInvisible);
        sentence.add(form(IntStream.of(ids)), i, isBlank ? i : i + 1);
      }
    }
    return sentence.build();
  }

  private Optional<Sentence> sentence(String text, int offset) {
    Sentence.Builder sentence = new Sentence.Builder();
    List<Piece> pieces = tokenizer.pieces(text);
    for (int from = 0, to = 0; from < pieces.size(); from = to) {
      do {
        to++;
      } while (to < pieces.size() && continuesWord(text, pieces.get(to - 1), pieces.get(to)));
      int start = pieces.get(from).start();
      int limit = to < pieces.size() ? pieces.get(to).start() : text.length();
      int end = pieces.get(to - 1).end();
      // Normalising may drop a last accent, but it still belongs to its letter.
      while (end < limit && Characters.isMark(text.codePointAt(end))) {
        end = text.offsetByCodePoints(end, 1);
      }
      while (start < end && isInvisible(text.charAt(start))) {
        start++;
      }
      while (start < end && isInvisible(text.charAt(end - 1))) {
        end--;
      }
      String form = form(pieces.subList(from, to).stream().mapToInt(Piece::id));
      sentence.add(form, offset + start, offset + end);
    }
    return sentence.build();
  }

  /** A tokenizer that cuts only at spaces takes a whole Japanese sentence for one word. */
  private boolean continuesWord(String text, Piece before, Piece piece) {
    boolean isBesideUnspaced =
        piece.start() >= before.end()
            && piece.start() > 0
            && piece.start() < text.length()
            && (WordScanner.isWrittenWithoutSpaces(text.codePointBefore(piece.start()))
                || WordScanner.isWrittenWithoutSpaces(text.codePointAt(piece.start())));
    return piece.word() == before.word() && (tokenizer.marksWordParts() || !isBesideUnspaced);
  }

  private static String form(IntStream ids) {
    return ids.mapToObj(Integer::toString).collect(Collectors.joining(" "));
  }

  private static boolean isInvisible(int c) {
    return Spaces.isUnicodeSpace(c)
        || Character.isISOControl(c)
        || Character.getType(c) == Character.FORMAT;
  }
}
