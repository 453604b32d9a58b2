package org.nestner.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.nestner.Mention;
import org.nestner.Recognizer;

class BiomedicalChemicalsTest {
  @Test
  void classesOfCompoundsAreChemicalsAndVariantsCodonsAndGenesAreNot() {
    String text =
        "The c.1234G>A variant and the R132H mutation of IDH1 lower cholesterol, estrogen and fatty"
            + " acids. A TGA stop codon in CYP2D6 alters the response to tamoxifen. Carriers of"
            + " rs12345 had higher levels of lipids and glucocorticoids.";

    try (Recognizer ner = Recognizer.builder("biomedical").build()) {
      assertThat(ner.recognize(text))
          .filteredOn(mention -> mention.label().equals("chemical"))
          .map(Mention::text)
          .containsExactly(
              "cholesterol", "estrogen", "fatty acids", "tamoxifen", "lipids", "glucocorticoids");
    }
  }
}
