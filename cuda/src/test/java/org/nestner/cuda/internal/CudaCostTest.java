package org.nestner.cuda.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.nestner.cuda.internal.DriverDouble.Counter.ALLOCATIONS;
import static org.nestner.cuda.internal.DriverDouble.Counter.DOWNLOADS;
import static org.nestner.cuda.internal.DriverDouble.Counter.LAUNCHES;
import static org.nestner.cuda.internal.DriverDouble.Counter.LIVE_BYTES;
import static org.nestner.cuda.internal.DriverDouble.Counter.UPLOADS;
import static org.nestner.cuda.internal.DriverDouble.Counter.WAITS;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.nestner.Backend;
import org.nestner.Mention;
import org.nestner.NestnerException;
import org.nestner.Options;
import org.nestner.Precision;
import org.nestner.Recognizer;
import org.nestner.cuda.internal.kit.RandomBert;
import org.nestner.internal.backend.Device;
import org.nestner.internal.backend.Lstm;
import org.nestner.internal.backend.Matrix;
import org.nestner.internal.backend.Sequences;
import org.nestner.internal.backend.Tensor;
import org.nestner.internal.backend.Workspace;
import org.nestner.internal.engine.ModelConfig;
import org.nestner.internal.model.ModelFolder;
import org.nestner.internal.nesting.History;
import org.nestner.internal.nesting.Pass;
import org.nestner.internal.nesting.Scheme;
import org.nestner.internal.network.WordBatch;
import org.nestner.internal.network.crf.CrfNetwork;
import org.nestner.testing.RandomModel;

/** What makes the backend fast, as far as it can be counted without a clock. */
@OnTheDouble
class CudaCostTest {
  private static final int HIDDEN = 256;
  private static final long WEIGHT_BYTES = 2L * Lstm.GATES * HIDDEN * HIDDEN * Short.BYTES;

  @TempDir static Path folder;
  private static Path model;

  @BeforeAll
  static void writeModel() {
    model =
        new RandomModel(Scheme.BIOES, HIDDEN, 2, Precision.FP32, 1)
            .writeTo(folder.resolve("model"));
  }

  @ParameterizedTest
  @ValueSource(ints = {80, 90})
  void passCostsTheSameCallsAtAnyLength(int capability) {
    DriverDouble.setGpu(capability, DriverDouble.MULTIPROCESSORS);
    try (ModelFolder files = ModelFolder.open(model);
        Device device = CudaProvider.open(Settings.from(Map.of()));
        Workspace workspace = device.newWorkspace()) {
      CrfNetwork network =
          (CrfNetwork) ModelConfig.read(files.config()).load(files, device, Precision.FP16);
      for (int length : new int[] {1, 5, 40}) {
        WordBatch batch = WordBatch.of(List.of(Collections.nCopies(length, "gene")));
        CrfNetwork.Tagger tagger = network.encode(workspace, batch).prepare(0, workspace);
        workspace.await();
        Pass pass = Pass.of(batch.sentences(), List.of(new History()), new int[] {0});

        Map<DriverDouble.Counter, Long> calls =
            DriverDouble.count(
                () -> workspace.crf(tagger.emissions(pass), tagger.crf(), pass.sentences()));

        // A gather, an LSTM and a product for each layer, and two launches for the CRF.
        assertThat(
                List.of(
                    calls.get(LAUNCHES),
                    calls.get(UPLOADS),
                    calls.get(DOWNLOADS),
                    calls.get(WAITS)))
            .as("launches, uploads, downloads and waits at length %s", length)
            .containsExactly(7L, 2L, 1L, 1L);
        workspace.reset();
      }
    }
  }

  /** With 16 multiprocessors there is room for two teams on sm_90 and one on sm_80. */
  @ParameterizedTest
  @CsvSource({
    "90, 132, 1, 30, 1",
    "90, 132, 16, 3, 1",
    "90, 16, 70, 2, 2",
    "80, 108, 1, 30, 1",
    "80, 16, 40, 2, 1"
  })
  void eachTeamReadsTheRecurrentWeightsOnce(
      int capability, int multiprocessors, int count, int length, int teams) {
    DriverDouble.setGpu(capability, multiprocessors);
    try (Device device = CudaProvider.open(Settings.from(Map.of()));
        Workspace workspace = device.newWorkspace()) {
      Matrix weights = Matrix.zeros(Lstm.GATES * HIDDEN, HIDDEN);
      Lstm lstm = device.lstm(List.of(weights, weights), Lstm.Directions.BOTH, Precision.FP16);
      Sequences sequences =
          Sequences.ofLengths(IntStream.generate(() -> length).limit(count).toArray());
      Tensor gates = workspace.upload(Matrix.zeros(sequences.rows(), 2 * weights.rows()));

      assertThat(
              DriverDouble.count(() -> workspace.download(workspace.lstm(gates, lstm, sequences))))
          .containsEntry(LAUNCHES, 1L);

      assertThat(DriverDouble.bytesReadFrom(((CudaLstm) lstm).weights()))
          .isEqualTo(teams * WEIGHT_BYTES);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {17, 128, 384, 768, 2048, 3072})
  void blocksNeverCollapseAsRowsGrow(int outputs) {
    Tiling tiling = new Tiling(DriverDouble.MULTIPROCESSORS, false);
    int reached = 0;
    for (int rows = 1; rows <= 20_000; rows++) {
      Grid grid = tiling.choose(rows, outputs, true).grid(rows, outputs);
      int busy = Math.min(DriverDouble.MULTIPROCESSORS, grid.x() * grid.y());
      assertThat(busy).isGreaterThanOrEqualTo(reached);
      reached = busy;
    }
    assertThat(reached).isEqualTo(DriverDouble.MULTIPROCESSORS);
  }

  @Test
  void batchIsOneWaveOfTheRecurrence() {
    try (ModelFolder files = ModelFolder.open(model);
        Device device = CudaProvider.open(Settings.from(Map.of()))) {
      ModelConfig.read(files.config()).load(files, device, Precision.FP16);
      assertThat(device.batchSentences()).isEqualTo(256);
    }
  }

  @Test
  void repeatedBertPassIsOneLaunchThatReadsTheNewWords() {
    Path bert = RandomBert.write(folder.resolve("bert"), 12, 16, List.of("a", "b", "c", "d"));
    try (Recognizer ner =
            Recognizer.builder(bert).backend(Backend.CUDA).precision(Precision.FP32).build();
        Recognizer cpu = Recognizer.builder(bert).backend(Backend.EJML).build()) {
      Runnable call = () -> ner.recognizeWords(List.of("a", "b", "c"));
      assertThat(DriverDouble.count(call).get(LAUNCHES)).isGreaterThan(80);
      call.run();
      call.run();
      List<String> other = List.of("d", "c", "a");
      List<Mention> found = new ArrayList<>();
      assertThat(DriverDouble.count(() -> found.addAll(ner.recognizeWords(other))))
          .containsEntry(LAUNCHES, 1L);
      assertThat(found)
          .isNotEmpty()
          .zipSatisfy(
              cpu.recognizeWords(other),
              (ours, theirs) -> assertThat(ours.score()).isCloseTo(theirs.score(), within(1e-4f)));
    }
  }

  @Test
  void repeatedCallAllocatesNothingAndCloseFreesEverything() {
    Path small = RandomModel.small().writeTo(folder.resolve("small"));
    // Another user of the context, whose end would free everything anyway.
    try (Gpu unused = DriverDouble.openGpu()) {
      try (Recognizer ner = Recognizer.builder(small).backend(Backend.CUDA).threads(1).build()) {
        Runnable call = () -> assertThat(ner.recognize(RandomModel.TEXTS.get(0))).isNotEmpty();
        assertThat(DriverDouble.count(call).get(ALLOCATIONS)).isPositive();
        assertThat(DriverDouble.count(call)).containsEntry(ALLOCATIONS, 0L);
      }
      assertThat(LIVE_BYTES.value()).isZero();
    }
  }

  @Test
  void callersWaitForTheOneBatchThatFitsUnderTheCeiling() {
    DriverDouble.setHardware(13000, 1, 90, DriverDouble.MULTIPROCESSORS, 10 << 20);
    Path small = RandomModel.small().writeTo(folder.resolve("crowded"));
    try (Recognizer ner = Recognizer.builder(small).backend(Backend.CUDA).threads(1).build()) {
      // Calls with equal options would run as one larger batch, which needs more memory.
      IntFunction<Runnable> call =
          caller -> {
            Options own = Options.defaults().minScore(1e-9 * caller);
            return () -> assertThat(ner.recognize(RandomModel.TEXTS.get(0), own)).isNotEmpty();
          };
      call.apply(0).run();
      Runnable crowd =
          () ->
              IntStream.range(0, 4)
                  .mapToObj(call)
                  .map(each -> CompletableFuture.runAsync(each, run -> new Thread(run).start()))
                  .toList()
                  .forEach(CompletableFuture::join);
      assertThat(DriverDouble.count(crowd)).containsEntry(ALLOCATIONS, 0L);
    }
  }

  @Test
  void workspaceGivesSpareMemoryBackToStayUnderTheCeiling() {
    try (Device device = CudaProvider.open(Settings.from(Map.of(Settings.MEMORY_VARIABLE, "3")));
        Workspace workspace = device.newWorkspace()) {
      for (int kibibytes = 512; kibibytes <= 2048; kibibytes *= 2) {
        workspace.upload(Matrix.zeros(kibibytes, 256)).close();
      }
      assertThat(LIVE_BYTES.value()).isEqualTo(2 << 20);
      assertThatThrownBy(() -> workspace.upload(Matrix.zeros(4096, 256)))
          .isInstanceOf(NestnerException.class)
          .hasMessageContaining("at least 4 MiB are needed, and 3 MiB may be used");
    }
  }
}
