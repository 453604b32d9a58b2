package org.nestner.importer;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.SplittableRandom;
import org.nestner.NestnerException;
import org.nestner.testing.Trial;

/** Damages a file in seeded ways, and checks that its reader either copes or refuses clearly. */
public final class Mutations {
  private static final byte[] EXTREMES = {0, 1, 0x7F, (byte) 0x80, (byte) 0xFF};

  private Mutations() {}

  /** Builds a file around the damaged bytes, and reads it. */
  public interface Reader {
    void read(byte[] damaged) throws IOException;
  }

  /** Tries mutants of some bytes, damaged within their first {@code reach}. */
  public static void check(byte[] original, int reach, int trials, Reader reader)
      throws IOException {
    reader.read(original);
    SplittableRandom random = new SplittableRandom(Trial.SEED);
    int refused = 0;
    for (int trial = 0; trial < trials * Integer.getInteger("tests.effort", 1); trial++) {
      try {
        reader.read(mutant(original, Math.min(reach, original.length), random));
      } catch (NestnerException e) {
        assertThat(e.getMessage()).startsWith("Cannot ").endsWith(".").doesNotContain("Exception");
        refused++;
      } catch (RuntimeException | OutOfMemoryError | StackOverflowError e) {
        throw new AssertionError("Trial " + trial + "; repeat with -Dtests.seed=" + Trial.SEED, e);
      }
    }
    assertThat(refused).isPositive();
  }

  /** Writes a new file, because truncating an old one makes some file systems wait for the disk. */
  public static Path write(Path file, byte[] content) throws IOException {
    Files.deleteIfExists(file);
    return Files.write(file, content);
  }

  private static byte[] mutant(byte[] original, int reach, SplittableRandom random) {
    byte[] bytes = original.clone();
    int at = random.nextInt(reach);
    switch (random.nextInt(8)) {
      case 0 -> bytes = Arrays.copyOf(bytes, random.nextInt(bytes.length));
      case 1 -> System.arraycopy(original, at + 1, bytes, at, bytes.length - at - 1);
      case 2 -> Arrays.fill(bytes, at, Math.min(bytes.length, at + 4), (byte) 0xFF);
      case 3 -> bytes[at] = EXTREMES[random.nextInt(EXTREMES.length)];
      case 4 -> bytes[at] = original[random.nextInt(reach)];
      case 5 -> bytes[at] = (byte) (bytes[at] + (random.nextBoolean() ? 1 : -1));
      default -> bytes[at] = (byte) (bytes[at] ^ (1 << random.nextInt(Byte.SIZE)));
    }
    return bytes;
  }
}
