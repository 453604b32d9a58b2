package org.nestner.corpus.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.nestner.corpus.Document;
import org.nestner.corpus.Evaluation;
import org.nestner.testing.TestFiles;

/** The published counts of public corpora, which are not ours to commit. */
class RealCorporaTest {
  @TempDir static Path folder;

  /** Reads a file, or "archive!member" of an archive. */
  private static Corpus read(String name) throws IOException, InterruptedException {
    String[] parts = name.split("!", -1);
    Path file = TestFiles.external("data/" + parts[0]);
    if (parts.length == 1) {
      return Corpus.read(file);
    }
    Process tar =
        new ProcessBuilder("tar", "-xf", file.toString(), "-C", folder.toString(), parts[1])
            .inheritIO()
            .start();
    assertThat(tar.waitFor()).isZero();
    return Corpus.read(folder.resolve(parts[1]));
  }

  @ParameterizedTest
  @CsvSource({
    "genia/GENIAcorpus3.02.xml.xz, 18546, 57096, 5, 4, outside the usual five",
    "germeval2014/NER-de-train.tsv.xz, 24000, 31545, 12, 2,",
    "germeval2014/NER-de-dev.tsv.xz, 2200, 2886, 12, 2,",
    "germeval2014/NER-de-test.tsv.xz, 5100, 6693, 12, 2,",
    "litbank/litbank-entities.tar.xz!litbank-entities/train/tsv, 5941, 9662, 6, 4,",
    "litbank/litbank-entities.tar.xz!litbank-entities/train/brat, 70, 9662, 6, 4,",
    "quaero/quaero.tar.xz!quaero/corpus/train, 844, 5689, 10, 4, its last: 40 (",
    "nkjp/nkjp-nested-simplified-v2.iob.xz, 85663, 83603, 14, 2,",
    "nne/nne-no-text.tar.xz!nne-no-text/02, 1989, 10463, 97, 5,"
  })
  void corpusReadsToItsCounts(
      String name, int documents, int mentions, int labels, int depth, String warning)
      throws Exception {
    Corpus corpus = read(name);
    Evaluation evaluation = new Evaluation();
    corpus
        .documents()
        .forEach(document -> evaluation.add(document, document.withMentions(List.of())));

    assertThat(
            List.of(
                corpus.documents().size(),
                corpus.mentions().size(),
                evaluation.byLabel().size(),
                evaluation.byDepth().lastKey()))
        .containsExactly(documents, mentions, labels, depth);
    assertThat(corpus.warnings())
        .hasSize(warning == null ? 0 : 1)
        .allMatch(line -> line.contains(warning));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "germeval2014/NER-de-dev.tsv.xz",
        "litbank/litbank-entities.tar.xz!litbank-entities/test/brat",
        "nne/nne-no-text.tar.xz!nne-no-text/24"
      })
  void corpusComesBackFromEveryFormat(String name) throws Exception {
    List<Document> documents = read(name).documents();

    for (Written format : Written.values()) {
      Corpus back = format.andReadBack(documents, folder);
      assertThat(back.warnings()).isEmpty();
      assertThat(Written.essence(back.documents())).isEqualTo(Written.essence(documents));
    }
  }
}
