package org.nestner.train;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.fasterxml.jackson.databind.node.TextNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.nestner.Recognizer;
import org.nestner.corpus.Annotation;
import org.nestner.corpus.Document;

class TrainerTest {
  private static final List<Document> DOCUMENTS =
      IntStream.range(0, 40)
          .mapToObj(
              i ->
                  Document.ofText("the p" + i % 7 + " gene works")
                      .withAnnotations(
                          List.of(new Annotation(4, 11, "DNA"), new Annotation(4, 6, "protein"))))
          .toList();

  @TempDir Path folder;
  private Trainer trainer;

  @BeforeEach
  void describe() throws IOException {
    Path vectors =
        Files.writeString(
            folder.resolve("glove.txt"), "The 1 0 0\ngene 0 1 0\nGene 9 9 9\nworks 0 0 1\n");
    String recipe =
        """
        {"compact": {"hidden": 16, "summary": 16, "headHidden": 16, "variationalDropout": 0.1, "stopSampleShare": 1,
                     "embedders": [{"type": "vectors", "vectors": %s, "lowerCase": true}, {"type": "words", "width": 8}]},
         "optimizer": {"rate": 0.03, "batch": 8, "warmUpSteps": 5}}
        """
            .formatted(TextNode.valueOf(vectors.toString()));
    trainer =
        Trainer.of(DOCUMENTS, DOCUMENTS)
            .recipe(Files.writeString(folder.resolve("recipe.json"), recipe))
            .epochs(8);
  }

  @Test
  void learnsFromDocumentsAndReportsEveryStep() {
    List<String> lines = new ArrayList<>();
    List<Long> steps = new ArrayList<>();
    Path model = folder.resolve("model");
    trainer.listener(listener(lines::add, (done, total) -> steps.add(total - done))).writeTo(model);

    assertThat(lines)
        .anyMatch(line -> line.startsWith("the training set: 40 sentences, 80 mentions"));
    assertThat(steps).hasSize(40).startsWith(39L).endsWith(0L);
    assertThat(model.resolve("config.json"))
        .content(UTF_8)
        .contains("\"glove.txt\"")
        .doesNotContain(folder.getFileName().toString());
    assertThat(model.resolve("vectors-0.json"))
        .content(UTF_8)
        .contains("\"the\"", "\"gene\"")
        .doesNotContain("Gene");
    try (Recognizer ner = Recognizer.builder(model).build()) {
      assertThat(DOCUMENTS.get(0).recognizedBy(ner).annotations())
          .isEqualTo(DOCUMENTS.get(0).annotations());
    }
  }

  @Test
  void cancelledTrainingGoesOnFromItsVeryStep() {
    AtomicLong steps = new AtomicLong();
    Trainer cancelled =
        trainer
            .listener(listener(line -> {}, (done, total) -> steps.set(done)))
            .cancelWhen(() -> steps.get() == 7);
    List<String> lines = new ArrayList<>();
    trainer.writeTo(folder.resolve("straight"));

    assertThatThrownBy(() -> cancelled.writeTo(folder.resolve("resumed")))
        .isInstanceOf(CancellationException.class);
    assertThat(folder.resolve("resumed")).doesNotExist();
    trainer.resume(true).listener(lines::add).writeTo(folder.resolve("resumed"));

    assertThat(lines).contains("compact: resuming after step 7 of 40");
    assertThat(folder.resolve("resumed/model.safetensors"))
        .hasSameBinaryContentAs(folder.resolve("straight/model.safetensors"));
  }

  @Test
  void interruptCancelsAndIsKept() {
    Thread caller = Thread.currentThread();
    Trainer interrupting =
        trainer
            .listener(
                line -> {
                  if (line.contains("epoch 1 of")) {
                    caller.interrupt();
                  }
                })
            .epochs(10_000);
    Throwable thrown = catchThrowable(() -> interrupting.writeTo(folder.resolve("model")));

    assertThat(Thread.interrupted()).isTrue();
    assertThat(thrown).isInstanceOf(CancellationException.class);
  }

  @Test
  void encoderIsRefusedForAnotherArchitecture() {
    assertThatThrownBy(
            () ->
                trainer
                    .architecture(Architecture.COMPACT)
                    .encoder("bert")
                    .writeTo(folder.resolve("model")))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining("for a transformer");
  }

  private static TrainingListener listener(Consumer<String> lines, BiConsumer<Long, Long> steps) {
    return new TrainingListener() {
      @Override
      public void message(String line) {
        lines.accept(line);
      }

      @Override
      public void progress(long done, long total) {
        steps.accept(done, total);
      }
    };
  }
}
