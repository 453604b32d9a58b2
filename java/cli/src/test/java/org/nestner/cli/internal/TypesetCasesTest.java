package org.nestner.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.StringJoiner;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.nestner.Mention;
import org.nestner.Recognizer;
import org.nestner.corpus.CorpusReader;
import org.nestner.corpus.Document;
import org.nestner.corpus.ReadOptions;
import org.nestner.testing.NeedsSimd;

/**
 * Texts from PDFs, mail and word processors. {@code -Dnestner.download=true} adds those of BERT.
 */
@ExtendWith(NeedsSimd.class)
class TypesetCasesTest {
  private static final Path CASES = Path.of("src/test/resources/typeset");
  private static final Map<String, Recognizer> LOADED = new HashMap<>();
  @TempDir static Path folder;

  @AfterAll
  static void close() {
    LOADED.values().forEach(Recognizer::close);
  }

  private static Recognizer load(String model) {
    if (!model.equals("bert")) {
      return Recognizer.builder(model).build();
    }
    assumeTrue(
        Boolean.getBoolean("nestner.download"),
        "it downloads 430 MB, with -Dnestner.download=true");
    assertThat(Run.of("import", "dslim/bert-base-NER", "--out", folder.resolve(model)).status())
        .isZero();
    return Recognizer.builder(folder.resolve(model)).build();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          abbreviations | germeval | ORG Müller GmbH & Co. KG;LOC Ulm;PER Joh. Seb. Bach;LOC Leipzig
          curly-quotes | germeval | PER Sean O’Brien;OTH Die Zeit;ORG McDonald’s;LOC L’Aquila
          german-ordinal | germeval | ORG 1. FC Köln;LOC Köln;ORG 1. FC Union Berlin;LOC Berlin;ORG 1. FC Nürnberg;LOC Nürnberg
          hyphen-line-end | genia | protein glucocorticoid receptor;DNA immunoglobulin enhancer;cell_type human fibroblasts;cell_type mono-/cytes
          ligatures-germeval | germeval | PER Steﬃ Hoﬀmann;LOC Oﬀenbach;LOC Schaﬀhausen
          name-over-crlf | germeval | PER Tom//Reed
          narrow-column | germeval | PER Anna/Berger;LOC Bad Homburg
          non-breaking-hyphen | germeval | PER Hans\u2011Peter Vogt;LOC Nordrhein\u2011Westfalen;LOC Rheinland\u2011Pfalz
          soft-hyphen-line-end | germeval | LOC Branden\u00AD/burg;PER Katharina Oberländer
          unicode-hyphen | germeval | PER Karl\u2010Heinz Brandt;LOC Baden\u2010Württemberg;LOC Sachsen\u2010Anhalt
          wide-column | genia | protein glucocorticoid/receptor
          ligatures-bert | bert | PER Jeﬀ Griﬃn;LOC Sheﬃeld;LOC Springﬁeld;ORG Pﬁzer;LOC Cardiﬀ
          lines-merged-bert | bert | PER Anna Berger;PER Tom Reed;PER Lena Vogt;LOC London;LOC Paris;LOC Berlin;PER Anna;PER Tom
          long-text-bert | bert | PER Tom Reed;PER Tom Reed
          nfd-bert | bert | PER Bjo\u0308rn A\u030Akesson;ORG Citroe\u0308n;LOC Malmo\u0308
          soft-hyphen-line-end-bert | bert | LOC Copen\u00AD/hagen;PER Katherine Holloway
          """)
  void findsTheNamesInTheUsersOwnCharacters(String name, String model, String expected) {
    Recognizer ner = LOADED.computeIfAbsent(model, TypesetCasesTest::load);
    StringJoiner found = new StringJoiner(";");
    try (CorpusReader texts =
        CorpusReader.open(
            CASES.resolve(name + ".jsonl"), ReadOptions.defaults().ignoreAnnotations())) {
      for (Document document : texts) {
        for (Mention mention : ner.recognize(document.text())) {
          assertThat(mention.text())
              .isEqualTo(document.text().substring(mention.start(), mention.end()));
          found.add(mention.label() + " " + mention.text().replaceAll("[\r\n]", "/"));
        }
      }
    }
    assertThat(found.toString()).isEqualTo(expected);
  }
}
