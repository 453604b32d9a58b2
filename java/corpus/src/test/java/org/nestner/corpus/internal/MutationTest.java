package org.nestner.corpus.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.nestner.OffsetUnit;
import org.nestner.corpus.Document;
import org.nestner.corpus.Evaluation;
import org.nestner.corpus.ReadOptions;
import org.nestner.corpus.Score;
import org.nestner.corpus.internal.write.ConllWriter;
import org.nestner.corpus.internal.write.DocumentWriter;
import org.nestner.corpus.internal.write.HtmlWriter;
import org.nestner.corpus.internal.write.JsonLinesWriter;
import org.nestner.corpus.internal.write.TreeWriter;

/**
 * A damaged file gives a result that can be written and scored, or one line that names the file.
 */
class MutationTest {
  private static final int MUTANTS = Integer.getInteger("nestner.mutants", 500);
  private static final List<String> SNIPPETS =
      List.of(
          "\n",
          "\n\n",
          "\t",
          " ",
          "\r",
          "#",
          "|",
          ";",
          "\"",
          "<",
          ">",
          "&",
          "-",
          "0",
          "99999999999",
          "\0",
          "\uFEFF",
          "😀",
          "\u0301",
          "\033[2J",
          "B-",
          "O",
          "[",
          "{",
          "null",
          "-DOCSTART-");

  @TempDir Path folder;

  private static byte[] mutated(String text, Random random) {
    byte[] bytes = text.getBytes(UTF_8);
    for (int edits = random.nextInt(4); edits > 0 && bytes.length > 0; edits--) {
      int from = random.nextInt(bytes.length);
      int to = Math.min(bytes.length, from + random.nextInt(random.nextInt(8) == 0 ? 400 : 3));
      int copied = random.nextInt(bytes.length);
      ByteArrayOutputStream out = new ByteArrayOutputStream();
      out.write(bytes, 0, from);
      switch (random.nextInt(5)) {
        case 0 -> out.write(random.nextInt(256));
        case 1 -> out.write(bytes, copied, random.nextInt(bytes.length - copied));
        case 2, 3 -> out.writeBytes(SNIPPETS.get(random.nextInt(SNIPPETS.size())).getBytes(UTF_8));
        default -> {}
      }
      out.write(bytes, to, bytes.length - to);
      bytes = out.toByteArray();
    }
    return bytes;
  }

  @ParameterizedTest
  @EnumSource
  @Timeout(value = 1800, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void mutantGivesAResultOrOneMessage(Sample sample) throws IOException {
    int refused = 0;
    for (int seed = 0; seed < MUTANTS; seed++) {
      Random random = new Random(seed * 7919L);
      Path path = sample.save(folder, text -> mutated(text, random));
      try {
        use(
            Corpus.read(
                path,
                List.of(
                        ReadOptions.defaults().ignoreAnnotations(),
                        ReadOptions.defaults(),
                        Corpus.GOLD)
                    .get(seed % 3)
                    .skipBadLines(seed % 4 == 0)));
      } catch (InputException e) {
        refused++;
        assertThat(e.getMessage())
            .as("seed %d", seed)
            .startsWith(folder.toString())
            .doesNotContain("Exception")
            .doesNotContainPattern("\\p{Cc}");
      } catch (RuntimeException e) {
        throw new AssertionError("seed " + seed, e);
      }
    }
    assertThat(refused).isStrictlyBetween(0, MUTANTS);
  }

  private static void use(Corpus corpus) throws IOException {
    Writer out = Writer.nullWriter();
    try (ConllWriter conll = new ConllWriter(out, new Warnings())) {
      for (DocumentWriter writer :
          List.of(
              conll,
              new JsonLinesWriter(out, OffsetUnit.CODE_POINTS),
              new TreeWriter(out),
              new HtmlWriter(out))) {
        for (Document document : corpus.documents()) {
          writer.write(document);
        }
        writer.finish();
      }
    }
    for (Document document : corpus.documents()) {
      Score score = new Evaluation().add(document, document.asText());
      assertThat(score.correct()).isEqualTo(score.gold()).isEqualTo(score.predicted());
    }
  }
}
