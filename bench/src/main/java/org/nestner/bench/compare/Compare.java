package org.nestner.bench.compare;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.nestner.Precision;
import org.nestner.bench.Rig;
import org.nestner.bench.Sentences;
import org.nestner.bench.peer.OnnxGraphs;
import org.nestner.internal.Names;
import org.nestner.internal.simd.Level;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The command behind {@code bench/compare}. */
@Command(
    name = "bench/compare",
    description =
        "Races nestner against ONNX Runtime and PyTorch. A ratio above 1 means that nestner is"
            + " faster. With --english, races spaCy and CoreNLP instead.")
public final class Compare implements Runnable {
  @Option(names = "--json", description = "Print one object a line.")
  private boolean json;

  @Option(
      names = "--quick",
      description = "Only the genia rows: three minutes, once the peers are installed.")
  private boolean quick;

  @Option(
      names = "--network",
      split = ",",
      description = "Of genia, flair, minilm, bert, distilbert and modernbert.")
  private List<Subject> subjects = List.of(Subject.values());

  @Option(names = "--precision", split = ",", description = "Of fp32 and int8.")
  private List<Precision> precisions = List.of(Precision.FP32, Precision.INT8);

  @Option(names = "--no-pytorch", description = "Leave PyTorch out, and do not install it.")
  private boolean withoutPyTorch;

  @Option(names = "--rounds", description = "The fewest turns a side takes in a race; 5.")
  private int rounds = 5;

  @Option(names = "--seconds", description = "How long a side races at least; 10, or 3 if quick.")
  private @Nullable Double seconds;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Print this.")
  @SuppressWarnings("unused")
  private boolean help;

  public static void main(String[] args) {
    System.exit(
        new CommandLine(new Compare()).setCaseInsensitiveEnumValuesAllowed(true).execute(args));
  }

  @Override
  public void run() {
    if (precisions.contains(Precision.FP16) || rounds < 1) {
      throw new CommandLine.ParameterException(
          new CommandLine(this), "--precision takes fp32 and int8, and --rounds at least 1");
    }
    Race.Length length =
        new Race.Length(
            quick ? Math.min(3, rounds) : rounds, seconds != null ? seconds : quick ? 3 : 10);
    System.err.printf(
        "simd level %s, %s threads, Java %s, ONNX Runtime %s; %s%n",
        Names.of(Level.chosen()),
        Rig.THREADS,
        Runtime.version(),
        OnnxGraphs.version(),
        Sentences.BIOMEDICAL.source());
    for (Subject subject : quick ? List.of(Subject.GENIA) : subjects) {
      Scales.MATRIX.export(subject);
      precisions.forEach(precision -> compare(subject, precision, length));
    }
  }

  private void compare(Subject subject, Precision precision, Race.Length length) {
    boolean atDefaults = subject == Subject.GENIA && precision == Precision.INT8;
    try (Side ours = Side.nestner(subject, precision, Rig.THREADS)) {
      ObjectNode row = Match.againstOnnx(ours, precision, length);
      print(atDefaults ? row.setAll(Steadiness.measure(precision, length)) : row);
      if (!withoutPyTorch && (precision == Precision.FP32 || atDefaults)) {
        print(Match.againstPyTorch(ours, precision, length));
      }
    }
  }

  private void print(ObjectNode row) {
    System.out.println(json ? row.toString() : RowText.of(row));
  }
}
