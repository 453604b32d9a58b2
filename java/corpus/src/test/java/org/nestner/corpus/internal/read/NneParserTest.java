package org.nestner.corpus.internal.read;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.nestner.corpus.internal.Corpus;
import org.nestner.corpus.internal.InputException;

class NneParserTest {
  @TempDir Path folder;

  private Corpus read(String lines) {
    return Corpus.read(Corpus.write(folder.resolve("a.mrg"), lines.replace('/', '\n')));
  }

  @Test
  void endsAreInclusiveAndASentenceMayHaveNoMentionsOrStartWithAHash() {
    Corpus corpus = read("Yes ./UH .///# 5 million/# CD CD/1,2 CARDINAL|0,2 MONEY|0,0 UNIT//");

    assertThat(corpus.texts()).containsExactly("Yes .", "# 5 million");
    assertThat(corpus.mentions())
        .containsExactly("MONEY:# 5 million", "UNIT:#", "CARDINAL:5 million");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "a b/X Y/0,2 PER; line 3; includes the end",
        "a b/X Y/0-1 PER; line 3; is not a mention",
        "a b/X/0,1 PER; line 2; 1 word classes for 2 tokens",
        "a b/0,1 PER; line 2; word classes is missing",
        "a/X/0,0 PER/b/X; line 1; has 5 before the blank one"
      })
  void badSentenceIsNamedByLineAndCause(String lines, String place, String cause) {
    assertThatThrownBy(() -> read(lines))
        .isInstanceOf(InputException.class)
        .hasMessageContainingAll(place, cause);
  }
}
