package org.nestner.internal.network.embed;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.nestner.internal.model.Vocabulary;
import org.nestner.internal.network.WordBatch;

class UsualCasingTest {
  private final Casing casing =
      new UsualCasing(
          new Vocabulary(
              List.of(
                  "die", "in", "Die", "Berlin", "SPD", "GmbH", "Straße", "berlin", "Spd", "GMBH")));

  @ParameterizedTest
  @CsvSource({
    "die spd in berlin, Die SPD in Berlin",
    "DIE SPD IN BERLIN, Die SPD in Berlin",
    "„ die gmbh, „ Die GmbH",
    "IN DIE STRASSE, In die Straße",
    "IN DIE STRAßE, In die Straße",
    "1990 in quedlinburg, 1990 in Quedlinburg",
    "die SPD in berlin, die SPD in berlin",
    "12 . 5 %, 12 . 5 %",
    "'', ''",
    "𐐨 東京, 𐐨 東京"
  })
  void restoresOnlyASentenceInOneCase(String written, String read) {
    assertThat(casing.respell(words(written))).isEqualTo(words(read));
  }

  @Test
  void eachSentenceOfABatchIsJudgedAlone() {
    WordBatch batch = WordBatch.of(List.of(words("In berlin"), words("in berlin")));

    assertThat(casing.respell(batch).words()).containsExactly("In", "berlin", "In", "Berlin");
  }

  private static List<String> words(String sentence) {
    return List.of(sentence.split(" "));
  }
}
