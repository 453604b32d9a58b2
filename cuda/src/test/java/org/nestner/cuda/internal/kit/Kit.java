package org.nestner.cuda.internal.kit;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;
import org.junit.platform.launcher.listeners.SummaryGeneratingListener;
import org.junit.platform.launcher.listeners.TestExecutionSummary;
import org.nestner.NestnerException;
import org.nestner.Precision;
import org.nestner.cuda.internal.CudaProvider;
import org.nestner.internal.backend.Device;
import org.nestner.internal.backend.Workers;
import org.nestner.internal.json.Json;
import org.nestner.internal.json.JsonObject;

/**
 * The steps of the GPU kit's {@code run} script. Each prints its part of the report.
 *
 * <pre>
 * device
 * tests CLASS...
 * agreement MODEL SENTENCES
 * benchmark MODEL SENTENCES WORKLOAD-OUT
 * </pre>
 */
public final class Kit {
  private static final int EMULATED_AGREEMENT_SENTENCES = 20;
  private static final int EMULATED_BENCHMARK_SENTENCES = 2;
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

  private static boolean agree(Path model, List<List<String>> sentences) {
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
    return found.differing() <= found.sentences() / SENTENCES_FOR_ONE_DIFFERENCE;
  }

  private boolean benchmark(Path model, List<List<String>> sentences, Path workloadFile)
      throws IOException {
    Timings timings = Timings.measure(model, sentences, emulated);
    ObjectNode workload = Json.object();
    if (emulated) {
      System.out.println("No timings: the device is emulated.");
    } else {
      System.out.printf(
          Locale.ROOT,
          "nestner: %.3f ms for one sentence, %.0f words a second in batches%n",
          timings.sentenceMillis(),
          timings.wordsPerSecond());
      workload.putArray("timings").add(timings.sentenceMillis()).add(timings.wordsPerSecond());
    }
    Optional<ArrayNode> recorded = PeerWorkload.record(device, model, sentences);
    if (recorded.isPresent()) {
      Files.writeString(workloadFile, workload.set("sentences", recorded.get()).toString());
    }
    return true;
  }

  private List<List<String>> sentences(String file, int mostIfEmulated) throws IOException {
    List<List<String>> sentences = new ArrayList<>();
    for (String line : Files.readAllLines(Path.of(file))) {
      sentences.add(
          JsonObject.parse(
                  line.getBytes(UTF_8), problem -> new NestnerException(file + ": " + problem))
              .strings("tokens"));
    }
    return emulated ? sentences.stream().limit(mostIfEmulated).toList() : sentences;
  }
}
