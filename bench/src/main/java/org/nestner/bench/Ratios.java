package org.nestner.bench;

import java.util.List;
import java.util.Locale;
import org.ejml.data.FMatrixRMaj;
import org.ejml.dense.row.CommonOps_FDRM;
import org.nestner.Precision;
import org.nestner.Recognizer;
import org.nestner.bench.limit.ModelWork;
import org.nestner.internal.Names;
import org.nestner.internal.simd.Level;
import org.nestner.internal.simd.Probes;

/** Prints the headline ratios, each as a median with its quartiles. */
public final class Ratios {
  private static final int INPUTS = 512;
  private static final int OUTPUTS = 2048;
  private static final long PEAK_ROUNDS = 200_000;

  private final double seconds;
  private final int threads = Runtime.getRuntime().availableProcessors();
  private final List<String> few = Sentences.BIOMEDICAL.take(16);
  private final List<String> many = Sentences.BIOMEDICAL.take(128);

  private Ratios(double seconds) {
    this.seconds = seconds;
  }

  /** The argument is about how many seconds each comparison takes. */
  public static void main(String[] args) {
    Ratios ratios = new Ratios(args.length > 0 ? Double.parseDouble(args[0]) : 10);
    System.out.printf(
        "simd level %s, %s threads, Java %s%n",
        Names.of(Level.chosen()), ratios.threads, Runtime.version());
    ratios.productAgainstPeak(Rig.SENTENCE);
    ratios.productAgainstPeak(32 * Rig.SENTENCE);
    try (Recognizer ejml = RecognizerBenchmark.open("genia", "ejml-fp32", 1)) {
      ratios.ejmlAgainstBareProduct(ejml);
    }
    try (Recognizer simd = RecognizerBenchmark.open("genia", "simd-int8", ratios.threads);
        Recognizer ejml = RecognizerBenchmark.open("genia", "ejml-fp32", ratios.threads)) {
      ratios.warmUp(simd);
      ratios.simdAgainstEjml(simd, ejml);
    }
  }

  /** Until the JIT has finished, its threads take a core from the side that is being timed. */
  private void warmUp(Recognizer recognizer) {
    for (int second = 0; second < seconds; second++) {
      recognizer.warmUp();
      recognizer.recognizeAll(many);
    }
  }

  private void productAgainstPeak(int rows) {
    Level level = Level.chosen();
    double peak = Probes.multiplyAdds(level, Precision.FP32, PEAK_ROUNDS);
    double product = (double) rows * INPUTS * OUTPUTS;
    try (Rig rig = new Rig("simd-fp32")) {
      Duel duel =
          Duel.run(
              rig.product(rows, INPUTS, OUTPUTS),
              () -> Probes.multiplyAdds(level, Precision.FP32, PEAK_ROUNDS),
              seconds);
      print(
          "fp32 product " + rows + " x 512 x 2048, of the FMA peak",
          duel.ratio(100 * product / peak, "%.0f%%"),
          rates(duel, product, peak));
    }
  }

  private void ejmlAgainstBareProduct(Recognizer ejml) {
    FMatrixRMaj input = new FMatrixRMaj(Rig.SENTENCE, INPUTS);
    FMatrixRMaj weights = new FMatrixRMaj(INPUTS, OUTPUTS);
    FMatrixRMaj output = new FMatrixRMaj(Rig.SENTENCE, OUTPUTS);
    input.fill(0.5f);
    weights.fill(0.5f);
    double bare = (double) Rig.SENTENCE * INPUTS * OUTPUTS;
    double work = ModelWork.multiplyAdds("genia", few);
    Duel duel =
        Duel.run(
            () -> few.forEach(ejml::recognize),
            () -> CommonOps_FDRM.mult(input, weights, output),
            seconds);
    print(
        "ejml end to end, of a bare EJML product",
        duel.ratio(100 * work / bare, "%.0f%%"),
        rates(duel, work, bare));
  }

  private void simdAgainstEjml(Recognizer simd, Recognizer ejml) {
    Duel single =
        Duel.run(() -> few.forEach(simd::recognize), () -> few.forEach(ejml::recognize), seconds);
    print(
        "simd int8 against ejml, one sentence",
        single.ratio(1, "%.1fx"),
        String.format(
            Locale.ROOT,
            "%.2f and %.1f ms for %d words",
            1e3 * single.first() / few.size(),
            1e3 * single.second() / few.size(),
            Sentences.words(few) / few.size()));
    Duel batch =
        Duel.run(() -> simd.recognizeAll(many), () -> ejml.recognizeAll(many), 2 * seconds);
    int words = Sentences.words(many);
    print(
        "simd int8 against ejml, batches",
        batch.ratio(1, "%.1fx"),
        String.format(
            Locale.ROOT,
            "%.0f and %.0f words a second",
            words / batch.first(),
            words / batch.second()));
  }

  private static String rates(Duel duel, double firstWork, double secondWork) {
    return String.format(
        Locale.ROOT,
        "%.1f and %.1f GFLOPS",
        2e-9 * firstWork / duel.first(),
        2e-9 * secondWork / duel.second());
  }

  private static void print(String what, String ratio, String detail) {
    System.out.printf("%-48s %-26s %s%n", what, ratio, detail);
  }
}
