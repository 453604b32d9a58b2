package org.nestner.corpus.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.nestner.corpus.Annotation;
import org.nestner.corpus.Document;
import org.nestner.corpus.internal.write.BratWriter;
import org.nestner.corpus.internal.write.ConllWriter;
import org.nestner.corpus.internal.write.TreeWriter;

class RoundTripTest {

  private static final List<String> WORDS =
      List.of(
          "Ada",
          "IL-2",
          "O",
          "B-x",
          "#",
          "# id = 1",
          "1",
          "2",
          "-DOCSTART-",
          "😀",
          "e\u0301",
          "北京",
          ".",
          "\"",
          "_",
          "a b",
          "\u00AD",
          "\u0085",
          "");
  private static final List<String> GAPS =
      List.of(" ", " ", " ", "", "  ", "\n", "\r\n", ". ", "\t", "\uFEFF", "\0");

  @TempDir Path folder;

  private static <T> T pick(List<T> choices, Random random) {
    return choices.get(random.nextInt(choices.size()));
  }

  private static Document random(Random random) {
    List<String> words =
        Stream.generate(() -> pick(WORDS, random)).limit(random.nextInt(8)).toList();
    String text =
        words.stream().map(word -> pick(GAPS, random) + word).collect(Collectors.joining());
    boolean isText = random.nextBoolean();
    int length = isText ? text.codePointCount(0, text.length()) : words.size();
    IntUnaryOperator offset = isText ? at -> text.offsetByCodePoints(0, at) : at -> at;
    List<Annotation> annotations = new ArrayList<>();
    for (int i = length == 0 ? 0 : random.nextInt(5); i > 0; i--) {
      int start = random.nextInt(length);
      annotations.add(
          new Annotation(
              offset.applyAsInt(start),
              offset.applyAsInt(start + 1 + random.nextInt(length - start)),
              pick(List.of("PER", "NP", "a-b#c"), random)));
    }
    return (isText ? Document.ofText(text) : Document.ofTokens(words)).withAnnotations(annotations);
  }

  @ParameterizedTest
  @EnumSource
  void textAlwaysComesBackAndMentionsDoOrAreCounted(Written format) throws IOException {
    int whole = 0;
    for (int seed = 0; seed < 400; seed++) {
      Random random = new Random(seed * 7919L);
      List<Document> documents = Stream.generate(() -> random(random)).limit(1 + seed % 3).toList();

      Corpus back = format.andReadBack(documents, folder);

      assertThat(back.texts())
          .as("seed %d", seed)
          .isEqualTo(new Corpus(documents, List.of()).texts());
      assertThat(back.warnings())
          .as("seed %d", seed)
          .allMatch(warning -> warning.contains("cannot hold"));
      assertThat(Written.essence(back.documents()).equals(Written.essence(documents)))
          .as("seed %d: %s", seed, documents)
          .isEqualTo(back.warnings().isEmpty());
      whole += back.warnings().isEmpty() ? 1 : 0;
    }
    assertThat(whole).isGreaterThan(format == Written.JSONL ? 399 : 150);
  }

  @Test
  void conllHasAColumnForEachLayerOnEveryLineAndKeepsTheSpacing() throws IOException {
    StringWriter out = new StringWriter();
    try (ConllWriter writer = new ConllWriter(out, new Warnings())) {
      writer.write(Document.ofTokens(List.of("Flat")));
      writer.write(
          Document.ofText("antiIL2 gene.\nNo.")
              .withId("a")
              .withAnnotations(
                  List.of(new Annotation(4, 7, "protein"), new Annotation(0, 12, "DNA"))));
      writer.finish();
    }

    assertThat(out.toString())
        .isEqualTo(
            """
            Flat\tO\tO

            # id = a
            # raw_part = 1/2
            # raw_text = "antiIL2 gene.\\n"
            anti\tB-DNA\tO
            IL2\tI-DNA\tB-protein
            gene\tI-DNA\tO
            .\tO\tO

            # raw_part = 2/2
            # raw_text = "No."
            No\tO\tO
            .\tO\tO

            """);
  }

  @Test
  void bratCountsCodePointsAndCutsAMentionAtItsLineBreak() throws IOException {
    Warnings warnings = new Warnings();
    BratWriter writer = new BratWriter(folder, warnings);

    writer.write(
        Document.ofText("😀 New\nYork")
            .withId("../a b")
            .withAnnotations(List.of(new Annotation(3, 11, "big city"))));
    writer.finish();
    writer.close();

    assertThat(folder.resolve("0000001-a_b.ann")).hasContent("T1\tbig_city 2 5;6 10\tNew York\n");
    assertThat(folder.resolve("annotation.conf")).content().contains("\nbig_city\n", "<OVERLAP>");
    assertThat(warnings.lines())
        .singleElement()
        .asString()
        .contains("label brat cannot hold", ": 1 (");
  }

  @Test
  void treeOfTheGreatestDepthIsDrawn() throws IOException {
    int depth = 1000;
    StringWriter out = new StringWriter();

    new TreeWriter(out)
        .write(
            Document.ofText("a")
                .withAnnotations(Collections.nCopies(depth, new Annotation(0, 1, "x"))));

    assertThat(out.toString())
        .hasLineCount(1 + depth)
        .endsWith("   ".repeat(depth - 1) + "└─ a  [x]\n");
  }
}
