package org.nestner.cuda.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledIfEnvironmentVariable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.nestner.Mention;
import org.nestner.Precision;
import org.nestner.Recognizer;
import org.nestner.corpus.Annotation;
import org.nestner.corpus.CorpusReader;
import org.nestner.corpus.Document;
import org.nestner.cuda.internal.kit.Agreement;
import org.nestner.testing.TestFiles;

/** The bundled models, against the pure-Java backend. */
@OnTheDouble
class BundledOnTheDoubleTest {
  private static final Path MODEL = TestFiles.root().resolve("weights/genia");

  @Test
  void threeSentencesGetTheSameNestedMentions() {
    List<String> texts =
        List.of(
            "IL-2 gene expression in T cells.",
            "Mutation of the NF-kappa B binding site silenced the IL-6 promoter.",
            "We cloned the GATA-1 gene from CD4 positive T cell lines.");
    expectAgreement(texts.size(), ner -> ner.recognizeAll(texts));
  }

  @ParameterizedTest
  @ValueSource(strings = {"english", "genia", "germeval", "biomedical"})
  void fp32GivesTheSameMentions(String name) throws IOException {
    String text =
        Files.readAllLines(TestFiles.root().resolve("cuda/src/kit/sentences/" + name + ".txt"))
            .get(0);
    Agreement agreement =
        Agreement.measure(
            MODEL.resolveSibling(name), Precision.FP32, 1e-4, ner -> List.of(ner.recognize(text)));
    assertThat(agreement.mentions()).isPositive();
    assertThat(agreement.differing()).isZero();
  }

  @Test
  @DisabledIfEnvironmentVariable(named = "CI", matches = ".*", disabledReason = "slow")
  void twentyCorpusSentencesGetTheSameNestedMentions() {
    List<List<String>> sentences =
        CorpusReader.readAll(TestFiles.external("data/genia/test.jsonl.xz")).stream()
            .filter(BundledOnTheDoubleTest::hasNesting)
            .limit(20)
            .map(document -> document.tokens().orElseThrow())
            .toList();
    expectAgreement(20, ner -> ner.recognizeAllWords(sentences));
  }

  private static boolean hasNesting(Document document) {
    List<Annotation> gold = document.annotations();
    return gold.stream().anyMatch(outer -> gold.stream().anyMatch(outer::strictlyCovers));
  }

  private static void expectAgreement(
      int sentences, Function<Recognizer, List<List<Mention>>> call) {
    Agreement agreement = Agreement.measure(MODEL, Precision.FP16, Agreement.FP16_TOLERANCE, call);
    System.out.println(agreement);
    assertThat(agreement.sentences()).isEqualTo(sentences);
    assertThat(agreement.nested()).isPositive();
    assertThat(agreement.differing()).isZero();
  }
}
