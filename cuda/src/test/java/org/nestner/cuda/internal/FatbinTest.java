package org.nestner.cuda.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.nestner.testing.TestFiles;

/** Checks what nvcc built, which the double never runs. Skipped in a build without nvcc. */
class FatbinTest {
  private static final Path TARGET = TestFiles.root().resolve("cuda/target");
  private static final Path FATBIN =
      TARGET.resolve("classes/org/nestner/cuda/internal/kernels.fatbin");
  private static final int[] CAPABILITIES = {75, 80, 89, 90};

  private record Signature(int threads, List<Integer> parameterSizes) {}

  @BeforeAll
  static void requireFatbin() {
    assumeTrue(Files.exists(FATBIN), "this build had no nvcc");
  }

  @Test
  void noKernelSpillsOrUsesAStack() throws IOException {
    List<String> reports =
        Files.readAllLines(TARGET.resolve("ptxas.log")).stream()
            .filter(line -> line.contains("spill"))
            .map(String::strip)
            .toList();
    assertThat(reports)
        .hasSize(IntStream.of(CAPABILITIES).map(capability -> launchedOn(capability).size()).sum())
        .containsOnly("0 bytes stack frame, 0 bytes spill stores, 0 bytes spill loads");
  }

  @Test
  void kernelsAreTheOnesThatJavaLaunches() {
    for (int capability : CAPABILITIES) {
      String dump = cuobjdump("--dump-elf", "--gpu-architecture", "sm_" + capability);
      assertThat(signatures(dump)).as("sm_%s", capability).isEqualTo(launchedOn(capability));
    }
  }

  @Test
  void laterGpusGetPtx() {
    assertThat(cuobjdump("--list-ptx")).contains("sm_90.ptx");
  }

  private static Map<String, Signature> launchedOn(int capability) {
    return Arrays.stream(Kernel.values())
        .filter(kernel -> kernel.existsOn(capability))
        .collect(
            Collectors.toMap(
                Kernel::entryPoint,
                kernel -> new Signature(kernel.threads(), kernel.parameterSizes())));
  }

  private static Map<String, Signature> signatures(String dump) {
    Map<String, Signature> signatures = new HashMap<>();
    Matcher section =
        Pattern.compile("(?ms)^\\.nv\\.info\\.(\\w+)$(.*?)(?=^\\.|\\z)").matcher(dump);
    while (section.find()) {
      SortedMap<Integer, Integer> sizes = new TreeMap<>();
      Pattern.compile("Ordinal\\s*:\\s*(\\w+)\\s+Offset\\s*:\\s*\\w+\\s+Size\\s*:\\s*(\\w+)")
          .matcher(section.group(2))
          .results()
          .forEach(
              match -> sizes.put(Integer.decode(match.group(1)), Integer.decode(match.group(2))));
      Matcher threads =
          Pattern.compile("(?s)EIATTR_MAX_THREADS.*?Value:\\s*(\\w+)").matcher(section.group(2));
      assertThat(threads.find()).as("launch bounds of %s", section.group(1)).isTrue();
      signatures.put(
          section.group(1),
          new Signature(Integer.decode(threads.group(1)), List.copyOf(sizes.values())));
    }
    return signatures;
  }

  private static String cuobjdump(String... options) {
    List<String> command = new ArrayList<>(List.of("cuobjdump"));
    Collections.addAll(command, options);
    command.add(FATBIN.toString());
    try (InputStream output =
        new ProcessBuilder(command).redirectErrorStream(true).start().getInputStream()) {
      return new String(output.readAllBytes(), UTF_8);
    } catch (IOException e) {
      return abort("cuobjdump is not on the path");
    }
  }
}
