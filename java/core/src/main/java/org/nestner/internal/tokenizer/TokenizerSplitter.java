package org.nestner.internal.tokenizer;

import java.util.ArrayList;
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
 * sentences. Only a tidied {@link #sentence} is cut further, where {@link ProseWords} says.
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
      return words(text, 0, false).stream().toList();
    }
    return LINE.matcher(text)
        .results()
        .flatMap(line -> words(line.group(), line.start(), false).stream())
        .toList();
  }

  @Override
  public Optional<Sentence> sentence(String text, int from, int to) {
    return words(text.substring(from, to), from, true);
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

  private Optional<Sentence> words(String text, int offset, boolean isProse) {
    Sentence.Builder sentence = new Sentence.Builder();
    List<Piece> pieces =
        isProse && tokenizer.marksWordParts() ? piecesByScript(text) : tokenizer.pieces(text);
    for (int from = 0, to = 0; from < pieces.size(); from = to) {
      do {
        to++;
      } while (to < pieces.size()
          && continuesWord(text, pieces.get(to - 1), pieces.get(to), isProse));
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
      boolean isTail = from > 0 && pieces.get(from - 1).word() == pieces.get(from).word();
      // Where the tokenizer makes a stop a word, the model has learned what to do with it.
      if (isProse && (isTail || end - start > 1)) {
        end = ProseWords.endWithoutStops(text, start, end);
      }
      String form = form(pieces.subList(from, to).stream().mapToInt(Piece::id));
      sentence.add(form, offset + start, offset + end);
    }
    return sentence.build();
  }

  /**
   * WordPiece would spell the name after a kana as the rest of a word, so each run is cut apart.
   */
  private List<Piece> piecesByScript(String text) {
    List<Piece> pieces = new ArrayList<>();
    for (int from = 0, to; from < text.length(); from = to) {
      to = ProseWords.endOfScript(text, from);
      int words = pieces.isEmpty() ? 0 : pieces.get(pieces.size() - 1).word() + 1;
      for (Piece piece : tokenizer.pieces(text.substring(from, to))) {
        pieces.add(
            new Piece(piece.id(), from + piece.start(), from + piece.end(), words + piece.word()));
      }
    }
    return pieces;
  }

  /** A tokenizer that cuts only at spaces takes a whole Japanese sentence for one word. */
  private boolean continuesWord(String text, Piece before, Piece piece, boolean isProse) {
    boolean canCut =
        piece.start() >= before.end() && piece.start() > 0 && piece.start() < text.length();
    if (isProse && canCut && ProseWords.isBesidePunctuation(text, piece.start())) {
      return false;
    }
    boolean isBesideUnspaced =
        canCut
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
