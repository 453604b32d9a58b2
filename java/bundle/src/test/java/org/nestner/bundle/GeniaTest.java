package org.nestner.bundle;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.nestner.Backend;
import org.nestner.Mention;
import org.nestner.Recognizer;
import org.nestner.testing.NeedsSimd;

/** The default model. */
class GeniaTest {
  private static final String TEXT =
      "IL-2 gene expression requires NF-kappa B activation in human T cells.";

  @Test
  void findsAProteinInsideAGene() {
    try (Recognizer ner = Recognizer.builder("genia").build()) {
      assertThat(ner.labels()).containsExactly("DNA", "RNA", "cell_line", "cell_type", "protein");
      assertThat(ner.recognize(TEXT))
          .extracting(
              Mention::text,
              Mention::label,
              mention -> mention.parent().map(Mention::text).orElse(""))
          .contains(
              tuple("IL-2 gene", "DNA", ""),
              tuple("IL-2", "protein", "IL-2 gene"),
              tuple("NF-kappa B", "protein", ""));
    }
  }

  @Test
  @ExtendWith(NeedsSimd.class)
  void runsInInt8OnTheFastPathAndCarriesTheCorpusLicence() {
    try (Recognizer ner = Recognizer.builder("genia").backend(Backend.SIMD).build()) {
      assertThat(ner.backendReport()).startsWith("simd").contains("int8");
    }
    assertThat(Recognizer.class.getResource("/org/nestner/models/genia/LICENSE")).isNotNull();
  }
}
