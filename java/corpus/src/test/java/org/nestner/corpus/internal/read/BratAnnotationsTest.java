package org.nestner.corpus.internal.read;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.nestner.OffsetUnit;
import org.nestner.corpus.InputFormat;
import org.nestner.corpus.ReadOptions;
import org.nestner.corpus.internal.Corpus;

class BratAnnotationsTest {
  @TempDir Path folder;

  private Path document(String name, String text, String... lines) {
    Corpus.write(folder.resolve(name + ".txt"), text);
    Corpus.write(folder.resolve(name + ".ann"), String.join("\n", lines));
    return folder;
  }

  private Corpus read(OffsetUnit unit, boolean trust) {
    return Corpus.read(folder, Corpus.GOLD.offsets(unit).trustOffsets(trust));
  }

  @Test
  void discontinuousMentionCoversItsFragmentsAndIsCountedButAWrappedOneIsNot() {
    Corpus corpus =
        Corpus.read(
            document(
                "a",
                "left and right\nlung",
                "T1\tANAT 15 19;0 4\tlung left",
                "T2\tANAT 9 14;15 19\tright lung",
                "R1\tNear Arg1:T1 Arg2:T2",
                "*\tEquiv T1 T2"));

    assertThat(corpus.mentions()).containsExactly("ANAT:left and right\nlung", "ANAT:right\nlung");
    assertThat(corpus.warnings())
        .singleElement()
        .asString()
        .contains("discontinuous", ": 1 (", "a.ann, line 1");
  }

  @Test
  void offsetsMayCountCarriageReturnsOrAByteOrderMark() {
    document("a", "x\r\nAda", "T1\tPER 3 6\tAda");
    document("b", "x\nAda", "T1\tPER 3 6\tAda");
    document("c", "\uFEFFAda", "T1\tPER 1 4\tAda");

    Corpus corpus = Corpus.read(folder);

    assertThat(corpus.mentions()).containsExactly("PER:Ada", "PER:Ada", "PER:Ada");
    assertThat(corpus.warnings()).singleElement().asString().contains("carriage returns", "b.ann");
  }

  @Test
  void offsetsThatMissTheirTextNameTheOptionThatSettlesIt() {
    document("a", "😀 Ada sang", "T1\tPER 3 6\tAda");
    assertThatThrownBy(() -> Corpus.read(folder))
        .hasMessageContainingAll("a.ann, line 1", "\"da \"", "\"Ada\"", "--offsets utf-16");
    assertThat(read(OffsetUnit.UTF_16, false).mentions()).containsExactly("PER:Ada");

    document("a", "😀 Ada", "T1\tPER 5 8\tAda");
    assertThatThrownBy(() -> Corpus.read(folder))
        .hasMessageContainingAll("ends at 8", "--offsets utf-8");
    assertThat(read(OffsetUnit.UTF_8, false).mentions()).containsExactly("PER:Ada");

    document("a", "Ada sang", "T1\tPER 0 3\t[name]");
    assertThatThrownBy(() -> Corpus.read(folder)).hasMessageContaining("--trust-offsets");
    assertThat(read(OffsetUnit.CODE_POINTS, true).mentions()).containsExactly("PER:Ada");
  }

  @Test
  void skippingLeavesOutOnlyTheBadAnnotations() {
    document(
        "a",
        "Ada sang",
        "T1\tPER 0 3\tAda",
        "T2\tPER 3\tx",
        "T3\tPER 4 4\t",
        "T4\tPER 4 99\tsang",
        "T5\tPER 4 8\trang");

    Corpus corpus = Corpus.read(folder, Corpus.GOLD.skipBadLines(true));

    assertThat(corpus.mentions()).containsExactly("PER:Ada");
    assertThat(corpus.warnings()).singleElement().asString().contains("skipped: 4", "line 2");
  }

  @Test
  void textWithoutAnnotationsIsLeftOutUnlessAModelIsToReadIt() {
    document("in/a", "Ada", "T1\tPER 0 3\tAda");
    Corpus.write(folder.resolve("in/b.txt"), "not yet annotated");
    Corpus.write(folder.resolve("in/annotation.conf"), "[entities]");
    Corpus.write(folder.resolve("README.txt"), "About this corpus");

    Corpus annotated = Corpus.read(folder);

    assertThat(annotated.texts()).containsExactly("Ada");
    assertThat(Corpus.read(folder, ReadOptions.defaults().ignoreAnnotations()).texts())
        .containsExactly("Ada", "not yet annotated");
    assertThat(annotated.warnings())
        .singleElement()
        .asString()
        .contains("without an .ann file", "b.txt");
    assertThat(Corpus.read(folder.resolve("in/a.txt")).mentions()).containsExactly("PER:Ada");
  }

  @Test
  void corpusInTwoFormatsIsWarnedOfAndTheFlagPicksOne() {
    document("brat/a", "Ada", "T1\tPER 0 3\tAda");
    Corpus.write(folder.resolve("tsv/a.tsv"), "Ada\tB-NAME\n");

    assertThat(Corpus.read(folder).warnings()).singleElement().asString().contains("twice");
    assertThat(Corpus.read(folder, Corpus.GOLD.format(InputFormat.BRAT)).mentions())
        .containsExactly("PER:Ada");
    assertThat(Corpus.read(folder, Corpus.GOLD.format(InputFormat.CONLL)).mentions())
        .containsExactly("NAME:Ada");
  }

  @Test
  void annotationsWithoutTheirTextAreAnError() {
    Path alone = Corpus.write(folder.resolve("a.ann"), "");

    assertThatThrownBy(() -> Corpus.read(alone))
        .hasMessageContainingAll("its text is missing", "a.txt");
  }
}
