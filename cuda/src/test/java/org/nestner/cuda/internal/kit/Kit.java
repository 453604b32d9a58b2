package org.nestner.cuda.internal.kit;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;
import org.junit.platform.launcher.listeners.SummaryGeneratingListener;
import org.junit.platform.launcher.listeners.TestExecutionSummary;
import org.nestner.Backend;
import org.nestner.NestnerException;
import org.nestner.Precision;
import org.nestner.Recognizer;
import org.nestner.SentenceSplitting;
import org.nestner.cuda.internal.CudaProvider;
import org.nestner.internal.backend.Device;
import org.nestner.internal.backend.Workers;
import org.nestner.internal.json.Json;
import org.nestner.internal.json.JsonObject;
import org.nestner.internal.text.StandardSplitter;

/**
 * The steps of the GPU kit's {@code run} script. Each prints its part of the report.
 *
 * <pre>
 * device
 * tests CLASS...
 * transformer MODEL-OUT SENTENCES
 * agreement MODEL SENTENCES
 * benchmark MODEL SENTENCES WORKLOAD-OUT
 * </pre>
 */
public final class Kit {
  private static final int EMULATED_AGREEMENT_SENTENCES = 2;
  private static final int EMULATED_BENCHMARK_SENTENCES = 1;
  private static final List<Integer> BATCHES = List.of(1, 4, 16, 64, 256, 1024, 4096);
  private static final List<Integer> EMULATED_BATCHES = List.of(1, 2);
  private static final Duration TIME_FOR_A_BATCH = Duration.ofMillis(700);
  // The pure-Java backend takes seconds for one sentence of a transformer.
  private static final long AGREEMENT_WEIGHT_BYTES = 2_000_000_000;
  // In fp16 a near tie may fall the other way.
  private static final int SENTENCES_FOR_ONE_DIFFERENCE = 100;

  private final Device device;
  private final boolean emulated;

  private Kit(Device device) {
    this.device = device;
    this.emulated = device.description().startsWith("emulated");
  }

  public static void main(String[] args) throws IOException {
    boolean passed = false;
    // An open device keeps the context alive, which would otherwise be rebuilt for every test.
    try (Workers workers = new Workers(1);
        Device device = new CudaProvider().open(workers)) {
      passed = new Kit(device).run(args[0], List.of(args).subList(1, args.length));
    } catch (NestnerException e) {
      System.out.println(e.getMessage());
    }
    System.exit(passed ? 0 : 1);
  }

  private boolean run(String step, List<String> args) throws IOException {
    return switch (step) {
      case "device" -> describe();
      case "transformer" ->
          writeTransformer(Path.of(args.get(0)), sentences(args.get(1), Integer.MAX_VALUE));
      case "tests" -> test(args);
      case "agreement" ->
          agree(Path.of(args.get(0)), sentences(args.get(1), EMULATED_AGREEMENT_SENTENCES));
      case "benchmark" ->
          benchmark(
              Path.of(args.get(0)),
              sentences(args.get(1), EMULATED_BENCHMARK_SENTENCES),
              Path.of(args.get(2)));
      default -> throw new IllegalArgumentException("There is no step named " + step);
    };
  }

  private boolean describe() throws IOException {
    System.out.println(device.description());
    Files.readAllLines(Path.of("/proc/self/maps")).stream()
        .filter(line -> line.contains("/libcuda"))
        .map(line -> "loaded " + line.substring(line.indexOf('/')))
        .distinct()
        .forEach(System.out::println);
    return true;
  }

  private boolean writeTransformer(Path folder, List<List<String>> sentences) {
    int layers = emulated ? 2 : 12;
    int width = emulated ? 32 : 768;
    RandomBert.write(folder, layers, width, sentences.stream().flatMap(List::stream).toList());
    System.out.println("BERT's design with random weights, " + layers + " x " + width);
    return true;
  }

  private static boolean test(List<String> classes) {
    LauncherDiscoveryRequestBuilder request = LauncherDiscoveryRequestBuilder.request();
    for (String name : classes) {
      request.selectors(
          DiscoverySelectors.selectClass(CudaProvider.class.getPackageName() + "." + name));
    }
    SummaryGeneratingListener listener = new SummaryGeneratingListener();
    LauncherFactory.create().execute(request.build(), listener);
    TestExecutionSummary summary = listener.getSummary();
    summary.printFailuresTo(new PrintWriter(new OutputStreamWriter(System.out, UTF_8), true), 3);
    long passed = summary.getTestsSucceededCount();
    System.out.println(passed + " of " + summary.getTestsFoundCount() + " cases passed");
    return passed > 0
        && passed == summary.getTestsFoundCount()
        && summary.getTotalFailureCount() == 0;
  }

  private static boolean agree(Path model, List<List<String>> all) throws IOException {
    List<List<String>> sentences =
        all.stream()
            .limit(AGREEMENT_WEIGHT_BYTES / Files.size(model.resolve("model.safetensors")))
            .toList();
    Agreement found =
        Agreement.measure(
            model,
            Precision.FP16,
            Agreement.FP16_TOLERANCE,
            ner -> ner.recognizeAllWords(sentences));
    System.out.printf(
        Locale.ROOT,
        "%d of %d sentences differ from ejml (%d mentions, %d nested); largest score gap %.5f%n",
        found.differing(),
        found.sentences(),
        found.mentions(),
        found.nested(),
        found.largestGap());
    return found.mentions() > 0
        && found.differing() <= found.sentences() / SENTENCES_FOR_ONE_DIFFERENCE;
  }

  private boolean benchmark(Path model, List<List<String>> sentences, Path workloadFile)
      throws IOException {
    List<Integer> batches = emulated ? EMULATED_BATCHES : BATCHES;
    List<Timings> timings = new ArrayList<>();
    try (Recognizer ner =
        Recognizer.builder(model).backend(Backend.CUDA).precision(Precision.FP16).build()) {
      // The first round lets the JIT finish and the GPU's clock rise.
      for (int round = emulated ? 1 : 0; round < 2; round++) {
        timings.clear();
        for (int batch : batches) {
          timings.add(
              Timings.measure(ner, sentences, batch, emulated ? Duration.ZERO : TIME_FOR_A_BATCH));
        }
      }
    }
    System.out.println("Different sentences: " + sentences.size());
    for (int i = 0; i < batches.size(); i++) {
      String figures =
          String.format(
              Locale.ROOT,
              "%9.3f ms a call, %9.0f words a second",
              timings.get(i).callMillis(),
              timings.get(i).wordsPerSecond());
      System.out.println(
          "batch " + batches.get(i) + ": " + (emulated ? "ran, on an emulated device" : figures));
    }
    ObjectNode workload = Json.object();
    if (!emulated) {
      workload
          .putArray("timings")
          .add(timings.get(0).callMillis())
          .add(timings.get(timings.size() - 1).wordsPerSecond());
    }
    Optional<ArrayNode> recorded = PeerWorkload.record(device, model, sentences);
    if (recorded.isPresent()) {
      Files.writeString(workloadFile, workload.set("sentences", recorded.get()).toString());
    }
    return true;
  }

  /** A file has a sentence on each line: as text, or as JSON with {@code tokens}. */
  private List<List<String>> sentences(String file, int mostIfEmulated) throws IOException {
    List<List<String>> sentences = new ArrayList<>();
    for (String line : Files.readAllLines(Path.of(file))) {
      if (line.startsWith("{")) {
        sentences.add(
            JsonObject.parse(
                    line.getBytes(UTF_8), problem -> new NestnerException(file + ": " + problem))
                .strings("tokens"));
      } else {
        new StandardSplitter()
            .split(line, SentenceSplitting.NONE)
            .forEach(sentence -> sentences.add(sentence.words()));
      }
    }
    return emulated ? sentences.stream().limit(mostIfEmulated).toList() : sentences;
  }
}
