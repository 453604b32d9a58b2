package org.nestner.internal.tokenizer;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.nestner.internal.Interrupts;
import org.nestner.internal.json.JsonObject;

/** A tokenizer, with the stages of its {@code tokenizer.json}. It is thread-safe. */
public final class Tokenizer {
  private final AddedTokens rawTokens;
  private final Normalization normalization;
  private final AddedTokens normalizedTokens;
  private final PreTokenizer forText;
  private final PreTokenizer forWord;
  private final PieceModel model;
  private final PostProcessor postProcessor;

  /** Refuses any stage that it does not have. Truncation and padding are ignored. */
  public Tokenizer(JsonObject json) {
    normalization =
        json.has("normalizer") ? Normalization.read(json.object("normalizer")) : Normalization.NONE;
    List<JsonObject> added = json.has("added_tokens") ? json.objects("added_tokens") : List.of();
    rawTokens = new AddedTokens(added, false, Normalization.NONE);
    normalizedTokens = new AddedTokens(added, true, normalization);
    forText = readPreTokenizer(json, false);
    forWord = readPreTokenizer(json, true);
    model = PieceModel.read(json.object("model"));
    postProcessor = new PostProcessor(json.object("post_processor"));
  }

  /** The pieces of running text, without the special tokens around them. */
  public List<Piece> pieces(String text) {
    return new Encoding(text, forText).run();
  }

  /** The ids of a word that the caller has split off. It is read as if it followed a space. */
  public int[] wordIds(String word) {
    return new Encoding(word, forWord).run().stream().mapToInt(Piece::id).toArray();
  }

  /** The ids that open a sequence, such as that of {@code [CLS]}. */
  public int[] before() {
    return postProcessor.before();
  }

  /** The ids that close a sequence. */
  public int[] after() {
    return postProcessor.after();
  }

  /** Whether a piece within a word is spelled differently from one that starts it. */
  boolean marksWordParts() {
    return model instanceof WordPiece;
  }

  /** The highest id that any text can get. */
  public int largestId() {
    return Stream.of(
            IntStream.of(model.largestId(), rawTokens.largestId(), normalizedTokens.largestId()),
            IntStream.of(before()),
            IntStream.of(after()))
        .flatMapToInt(ids -> ids)
        .max()
        .orElseThrow();
  }

  private static PreTokenizer readPreTokenizer(JsonObject json, boolean givenWords) {
    return json.has("pre_tokenizer")
        ? PreTokenizer.read(json.object("pre_tokenizer"), givenWords)
        : PreTokenizer.NONE;
  }

  /** One text on its way through the stages. */
  private final class Encoding {
    private final String text;
    private final PreTokenizer preTokenizer;
    private final List<Piece> pieces = new ArrayList<>();
    private int words;

    Encoding(String text, PreTokenizer preTokenizer) {
      this.text = text;
      this.preTokenizer = preTokenizer;
    }

    List<Piece> run() {
      rawTokens.split(AlignedText.of(text), this::addToken, this::addStretch);
      return pieces;
    }

    private void addStretch(AlignedText raw) {
      normalizedTokens.split(
          normalization.apply(raw),
          this::addToken,
          stretch -> preTokenizer.split(stretch, this::addWord));
    }

    private void addToken(AlignedText token, int id) {
      addPiece(token, id, 0, token.length());
      words++;
    }

    private void addWord(AlignedText word) {
      model.cut(word.text(), (id, from, to) -> addPiece(word, id, from, to));
      words++;
    }

    private void addPiece(AlignedText word, int id, int from, int to) {
      Interrupts.check();
      Piece piece = new Piece(id, word.originalStart(from), word.originalEnd(to - 1), words);
      String spelling = word.text().substring(from, to);
      pieces.add(postProcessor.trim(piece, spelling, text, pieces.isEmpty()));
    }
  }
}
