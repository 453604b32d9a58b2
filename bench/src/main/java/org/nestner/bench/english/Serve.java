package org.nestner.bench.english;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import org.nestner.OffsetUnit;

/** Answers the requests of {@code bench/english/contenders.py}, which has the protocol. */
public final class Serve {
  private Serve() {}

  /**
   * The arguments are {@code nestner MODEL [LABEL...]}, {@code opennlp MODEL} or {@code corenlp
   * SETUP}.
   */
  public static void main(String[] args) throws IOException {
    Finder finder =
        switch (args[0]) {
          case "nestner" -> Finder.nestner(args[1], List.of(args).subList(2, args.length));
          case "opennlp" -> OpenNlp.open(Path.of(args[1]));
          default -> args[1].equals("crf") ? CoreNlp.crf() : CoreNlp.pipeline();
        };
    BufferedReader in = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    PrintWriter out = new PrintWriter(System.out, false, UTF_8);
    for (String count = in.readLine(); count != null; count = in.readLine()) {
      List<String> texts = in.lines().limit(Integer.parseInt(count)).toList();
      long started = System.nanoTime();
      List<List<Finder.Found>> found = finder.find(texts);
      out.println((double) (System.nanoTime() - started) / 1e9);
      for (int i = 0; i < texts.size(); i++) {
        out.println(line(OffsetUnit.CODE_POINTS.fromUtf16(texts.get(i)), found.get(i)));
      }
      out.flush();
    }
  }

  private static String line(IntUnaryOperator offsets, List<Finder.Found> mentions) {
    return mentions.stream()
        .map(
            m ->
                offsets.applyAsInt(m.start()) + " " + offsets.applyAsInt(m.end()) + " " + m.label())
        .collect(Collectors.joining("\t"));
  }
}
