package org.nestner.train.internal.frozen;

import static java.util.Objects.requireNonNull;

import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import org.nestner.NestnerException;
import org.nestner.internal.FileErrors;
import org.nestner.internal.backend.Matrix;
import org.nestner.internal.backend.Sequences;
import org.nestner.internal.network.WordBatch;

/**
 * The vectors of sentences, in a file that vanishes with the process: for two large language models
 * they take 16 kB a word. Once it is filled, any number of threads may read it.
 */
public final class FeatureStore implements AutoCloseable {
  private record Extent(long firstRow, int rows) {}

  private final Path folder;
  private final int width;
  private final ToIntFunction<List<String>> rowsOf;
  private final FileChannel file;
  private final Map<List<String>, Extent> extents = new HashMap<>();
  private long rows;

  /** A store in which a sentence has as many rows as {@code rowsOf} says. */
  public FeatureStore(Path folder, int width, ToIntFunction<List<String>> rowsOf) {
    this.folder = folder;
    this.width = width;
    this.rowsOf = rowsOf;
    try {
      file =
          FileChannel.open(
              Files.createTempFile(folder, "features", null),
              StandardOpenOption.READ,
              StandardOpenOption.WRITE,
              StandardOpenOption.DELETE_ON_CLOSE);
    } catch (IOException e) {
      throw failure(e);
    }
  }

  /** Adds the rows of some sentences, end to end. */
  void add(List<List<String>> sentences, Matrix vectors) {
    ByteBuffer bytes = buffer(vectors.rows());
    bytes.asFloatBuffer().put(vectors.values());
    try {
      while (bytes.hasRemaining()) {
        file.write(bytes);
      }
    } catch (IOException e) {
      throw failure(e);
    }
    for (List<String> sentence : sentences) {
      Extent extent = new Extent(rows, rowsOf.applyAsInt(sentence));
      extents.put(sentence, extent);
      rows += extent.rows();
    }
  }

  public Matrix read(WordBatch batch) {
    Sequences sentences = batch.sentences();
    List<Extent> wanted =
        IntStream.range(0, sentences.count())
            .mapToObj(i -> batch.words().subList(sentences.start(i), sentences.end(i)))
            .map(words -> requireNonNull(extents.get(words), "the sentence was not prepared"))
            .toList();
    Matrix vectors = Matrix.zeros(wanted.stream().mapToInt(Extent::rows).sum(), width);
    ByteBuffer bytes = buffer(vectors.rows());
    try {
      for (Extent extent : wanted) {
        long shift = extent.firstRow() * width * Float.BYTES - bytes.position();
        bytes.limit(bytes.position() + extent.rows() * width * Float.BYTES);
        while (bytes.hasRemaining()) {
          if (file.read(bytes, shift + bytes.position()) < 0) {
            throw new EOFException();
          }
        }
      }
    } catch (IOException e) {
      throw failure(e);
    }
    bytes.flip().asFloatBuffer().get(vectors.values());
    return vectors;
  }

  @Override
  public void close() {
    try {
      file.close();
    } catch (IOException e) {
      throw failure(e);
    }
  }

  private ByteBuffer buffer(int count) {
    return ByteBuffer.allocate(Math.multiplyExact(count, width * Float.BYTES))
        .order(ByteOrder.nativeOrder());
  }

  private NestnerException failure(IOException cause) {
    return new NestnerException(
        "Cannot keep the frozen features in " + folder + ": " + FileErrors.reason(cause) + ".",
        cause);
  }
}
