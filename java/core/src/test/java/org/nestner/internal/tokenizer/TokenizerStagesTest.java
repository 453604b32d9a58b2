package org.nestner.internal.tokenizer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.nestner.ModelException;
import org.nestner.SentenceSplitting;
import org.nestner.internal.json.JsonObject;
import org.nestner.internal.text.Sentence;

/** The stages that no sample checkpoint has. The samples are in the importer's tests. */
class TokenizerStagesTest {
  private static final String FRAME =
      "'post_processor': {'type': 'BertProcessing', 'cls': ['c', 90], 'sep': ['s', 91]}";
  private static final String WORD_PIECE =
      """
      'model': {'unk_token': '?', 'max_input_chars_per_word': 9,
                'vocab': {'?': 0, 'a': 1, '##a': 2, 'f': 3, '##i': 4, 'e': 5, '-': 6}}
      """;

  @Test
  void normalisersKeepOffsetsInTheOriginal() {
    Tokenizer tokenizer =
        tokenizer(
            WORD_PIECE,
            """
            'pre_tokenizer': {'type': 'Whitespace'},
            'normalizer': {'type': 'Sequence', 'normalizers': [
              {'type': 'NFKD'}, {'type': 'StripAccents'}, {'type': 'Lowercase'},
              {'type': 'Replace', 'pattern': {'String': '..'}, 'content': '-'}]}
            """);

    assertThat(tokenizer.pieces("ﬁÀ É..a"))
        .containsExactly(
            new Piece(3, 0, 1, 0),
            new Piece(4, 0, 1, 0),
            new Piece(2, 1, 2, 0),
            new Piece(5, 3, 4, 1),
            new Piece(6, 5, 6, 2),
            new Piece(1, 6, 7, 3));
  }

  @Test
  void addedTokensHonourTheirFlags() {
    Tokenizer tokenizer =
        tokenizer(
            WORD_PIECE,
            """
            'pre_tokenizer': {'type': 'WhitespaceSplit'}, 'normalizer': {'type': 'Lowercase'},
            'added_tokens': [{'id': 7, 'content': '<', 'rstrip': true}, {'id': 8, 'content': '<<'},
                             {'id': 9, 'content': 'FI', 'normalized': true, 'single_word': true}]
            """);

    assertThat(tokenizer.pieces("<<<  Fi fia"))
        .extracting(Piece::id, Piece::end)
        .containsExactly(
            tuple(8, 2), tuple(7, 5), tuple(9, 7), tuple(3, 9), tuple(4, 10), tuple(2, 11));
    assertThat(tokenizer.largestId()).isEqualTo(91);
  }

  @Test
  void pairsAreMergedByRankAndThenFromTheLeft() {
    Tokenizer tokenizer =
        tokenizer(
            """
            'model': {'unk_token': '?', 'end_of_word_suffix': '$', 'merges': ['a b$', ['a', 'a']],
                      'vocab': {'?': 0, 'a': 1, 'b$': 2, 'aa': 3, 'ab$': 4}}
            """);

    assertThat(tokenizer.wordIds("aaaxaab")).containsExactly(3, 1, 0, 1, 4);
  }

  @ParameterizedTest
  @CsvSource({"always, 1 9 1", "first, 1 9 2", "never, 2 9 2"})
  void metaspaceMarksWhatItsSchemeSays(String scheme, String ids) {
    Tokenizer tokenizer =
        tokenizer(
            "'model': {'unk_id': 0, 'vocab': [['?', 0], ['_a', -1], ['a', -1]]}",
            "'added_tokens': [{'id': 9, 'content': '|'}]",
            "'pre_tokenizer': {'type': 'Metaspace', 'replacement': '_', 'prepend_scheme': '%s'}"
                .formatted(scheme));

    assertThat(tokenizer.pieces("a|a").stream().map(piece -> Integer.toString(piece.id())))
        .containsExactly(ids.split(" ", -1));
  }

  @Test
  void splitterKeepsADroppedAccentWithItsWord() {
    Tokenizer tokenizer =
        tokenizer(
            WORD_PIECE,
            "'normalizer': {'type': 'BertNormalizer'}, 'pre_tokenizer': {'type':"
                + " 'BertPreTokenizer'}");

    Sentence sentence =
        new TokenizerSplitter(tokenizer).split(" fia\u0301 e", SentenceSplitting.AUTO).get(0);

    assertThat(sentence.words()).containsExactly("3 4 2", "5");
    assertThat(sentence.starts()).containsExactly(1, 6);
    assertThat(sentence.ends()).containsExactly(5, 7);
  }

  @Test
  void unknownStageIsNamedWithThoseThatAreSupported() {
    assertThatThrownBy(() -> tokenizer(WORD_PIECE, "'pre_tokenizer': {'type': 'Digits'}"))
        .isInstanceOf(ModelException.class)
        .hasMessageContainingAll("\"pre_tokenizer.type\" is \"Digits\"", "Metaspace");
  }

  private static Tokenizer tokenizer(String... parts) {
    String json = "{" + FRAME + ", " + String.join(", ", parts) + "}";
    return new Tokenizer(
        JsonObject.parse(json.replace('\'', '"').getBytes(UTF_8), ModelException::new));
  }
}
