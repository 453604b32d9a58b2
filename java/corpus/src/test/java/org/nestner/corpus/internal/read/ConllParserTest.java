package org.nestner.corpus.internal.read;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.nestner.corpus.ReadOptions;
import org.nestner.corpus.internal.Corpus;
import org.nestner.corpus.internal.InputException;

class ConllParserTest {
  @TempDir Path folder;

  /** Writes rows that are given with "/" between lines and "," between columns. */
  private Path file(String name, String rows) {
    return Corpus.write(folder.resolve(name), rows.replace(',', '\t').replace('/', '\n') + "\n");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "New,B-LOC/York,I-LOC/Rome,B-LOC/and,O/Ada,B-PER",
        "New,I-LOC/York,I-LOC/Rome,B-LOC/and,O/Ada,I-PER",
        "New,B-LOC/York,E-LOC/Rome,S-LOC/and,O/Ada,S-PER",
        "New,B-LOC/York,L-LOC/Rome,U-LOC/and,O/Ada,U-PER",
        "New,B-LOC/York,E-LOC/Rome,S-LOC/and,_/Ada,S-PER",
        "New,B_LOC/York,I_LOC/Rome,B_LOC/and,O/Ada,B_PER",
        "New;B-LOC/York;I-LOC/Rome;B-LOC/and;O/Ada;B-PER",
        "\"New\",\"B-LOC\"/\"York\",\"I-LOC\"/\"Rome\",\"B-LOC\"/\"and\",\"O\"/\"Ada\",\"B-PER\"",
        "B-LOC,New/I-LOC,York/B-LOC,Rome/O,and/B-PER,Ada",
        "1.0,New,B-LOC/2.0,York,I-LOC/3E+00,Rome,B-LOC/4,and,O/5,Ada,B-PER",
        "token,tag/New,B-LOC,/York,I-LOC,/Rome,B-LOC,/and,O,/Ada,B-PER,",
        "#,a source,[2010],/1,New,B-LOC,O/2,York,I-LOC,O/3,Rome,B-LOC,O/4,and,O,O/5,Ada,O,B-PER",
        "1,New,B-LOC,x/2-3,YorkRome,_,x/2,York,I-LOC,x/3,Rome,B-LOC,x/4,and,O,x/5,Ada,B-PER,x",
        "-DOCSTART- -X- -X- O//New NNP B-NP B-LOC/York NNP I-NP I-LOC/Rome NNP B-NP B-LOC/and CC O"
            + " O/Ada NNP B-NP B-PER"
      })
  void everySchemeAndLayoutGivesTheSameMentions(String rows) {
    Corpus corpus = Corpus.read(file("train.txt", rows));

    assertThat(corpus.texts()).containsExactly("New York Rome and Ada");
    assertThat(corpus.mentions()).containsExactly("LOC:New York", "LOC:Rome", "PER:Ada");
    assertThat(corpus.warnings()).isEmpty();
  }

  @Test
  void joinedTagsNestAndATokenMayBeAHashOrHoldASpace() {
    Corpus corpus =
        Corpus.read(
            file(
                "a.iob",
                "-DOCSTART FILE one/#,,x,O/Jan,Jan,x,B-per#B-per-first/de"
                    + " Vries,V,x,I-per#B-per-last//Ola,Ola,x,B-per"));

    assertThat(corpus.documents().get(0).tokens()).contains(List.of("#", "Jan", "de Vries"));
    assertThat(corpus.mentions())
        .containsExactly("per:Jan de Vries", "per-first:Jan", "per-last:de Vries", "per:Ola");
    assertThat(corpus.documents())
        .extracting(each -> each.id().orElse(null))
        .containsExactly("one-0", "one-1");
  }

  @Test
  void joinedFilesMayDifferInTheirNumberOfLayers() {
    assertThat(Corpus.read(file("a.conll", "a,O,O/b,O,B-y/c,O,O//d,B-x//e,O,O,B-z")).mentions())
        .containsExactly("y:b", "x:d", "z:e");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "a,B-PER/b,PER/c,O | line 2 | \"PER\" in column 2 is not a tag",
        "a,O,O/b,O/c,O,O | line 2 | has 2 columns, but 3 are expected",
        "a/b,O/c,O | line 1 | has 1 column, but 2",
        "a,O/#,o/c,O | line 2 | is not a tag",
        "a,O/,O/c,O | line 2 | has no token",
        "a:O/b:O | a.conll: | no column holds tags",
        "# raw_text = \"a b\"/b,O | line 2 | not next in the sentence's raw_text",
        "# raw_text = a/a,O | line 2 | is damaged",
        "# raw_tokens = []/a,O | line 2 | has 0 tokens"
      })
  void badRowIsNamedByLineAndCause(String rows, String place, String cause) {
    assertThatThrownBy(() -> Corpus.read(file("a.conll", rows)))
        .isInstanceOf(InputException.class)
        .hasMessageContainingAll(place, cause);
  }

  @Test
  void textThatLacksASentenceIsAnError() {
    Path path =
        Corpus.write(folder.resolve("a.conll"), "# raw_part = 1/2\n# raw_text = \"a\"\na\tO\n");

    assertThatThrownBy(() -> Corpus.read(path)).hasMessageContaining("lacks its sentence 2");
  }

  @Test
  void skippingLeavesOutWholeSentencesAndCountsThem() {
    Corpus corpus =
        Corpus.read(
            file("a.conll", "a,B-x/b,O//c,B-x/d,?//e/f,O//g,B-y"), Corpus.GOLD.skipBadLines(true));

    assertThat(corpus.mentions()).containsExactly("x:a", "y:g");
    assertThat(corpus.warnings()).singleElement().asString().contains("skipped: 2", "line 5");
  }

  @Test
  void titleAndLostSentenceBreakAreWarnedOf() {
    Corpus corpus = Corpus.read(file("a.tsv", "Our corpus//1,a,O/2,b,O/1,c,B-x"));

    assertThat(corpus.texts()).containsExactly("a b c");
    assertThat(String.join("\n", corpus.warnings()))
        .contains("above the first sentence", "line 1", "not numbered", "line 5");
  }

  @Test
  void mentionThatABlankLineCutsIsWarnedOf() {
    Corpus corpus = Corpus.read(file("a.tsv", "New,B-LOC//York,I-LOC"));

    assertThat(corpus.mentions()).containsExactly("LOC:New", "LOC:York");
    assertThat(corpus.warnings())
        .singleElement()
        .asString()
        .contains("continue no mention", "line 3");
  }

  @Test
  void middleTagsOfBmesContinueAMention() {
    assertThat(Corpus.read(file("a.bmes", "王,B-PER/小,M-PER/明,E-PER/在,O/京,S-LOC")).mentions())
        .containsExactly("PER:王 小 明", "LOC:京");
  }

  @Test
  void columnsCanBeNamed() {
    ReadOptions options = Corpus.GOLD.tokenColumn(2).tagColumns(4);

    assertThat(Corpus.read(file("a", "doc,Ada,B-gold,B-guess"), options).mentions())
        .containsExactly("guess:Ada");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "activated B-cell",
        "blood type O",
        "human B-cell/mouse B-cell/naive B-cell",
        "name,age/Ada,36",
        "<p>Ada</p>"
      })
  void proseIsNotTakenForColumns(String rows) {
    assertThat(
            Corpus.read(file("notes", rows), ReadOptions.defaults().ignoreAnnotations())
                .documents())
        .singleElement()
        .matches(document -> document.tokens().isEmpty());
  }

  @Test
  void nameKeepsAFilePlainTextForPredictionButWithAWarning() {
    Corpus corpus =
        Corpus.read(file("test.txt", "Ada,B-PER"), ReadOptions.defaults().ignoreAnnotations());

    assertThat(corpus.texts()).containsExactly("Ada\tB-PER\n");
    assertThat(corpus.warnings()).singleElement().asString().contains("--input-format conll");
  }
}
