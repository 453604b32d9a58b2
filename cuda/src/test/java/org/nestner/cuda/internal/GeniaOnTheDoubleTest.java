package org.nestner.cuda.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledIfEnvironmentVariable;
import org.nestner.Mention;
import org.nestner.Precision;
import org.nestner.Recognizer;
import org.nestner.corpus.Annotation;
import org.nestner.corpus.CorpusReader;
import org.nestner.corpus.Document;
import org.nestner.cuda.internal.kit.Agreement;
import org.nestner.testing.TestFiles;

/** The bundled model in fp16, against the pure-Java backend. */
@OnTheDouble
class GeniaOnTheDoubleTest {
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

  @Test
  @DisabledIfEnvironmentVariable(named = "CI", matches = ".*", disabledReason = "slow")
  void twentyCorpusSentencesGetTheSameNestedMentions() {
    List<List<String>> sentences =
        CorpusReader.readAll(TestFiles.external("data/genia/test.jsonl.xz")).stream()
            .filter(GeniaOnTheDoubleTest::hasNesting)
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
