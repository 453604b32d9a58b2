package org.nestner.train.internal.embed;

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
import org.nestner.NestnerException;
import org.nestner.internal.FileErrors;
import org.nestner.internal.backend.Matrix;
import org.nestner.internal.backend.Sequences;
import org.nestner.internal.network.WordBatch;

/**
 * The vectors of sentences, in a file that vanishes with the process: for two large language models
 * they take 16 kB a word. Once it is filled, any number of threads may read it.
 */
final class FeatureStore implements AutoCloseable {
  private final Path folder;
  private final int width;
  private final FileChannel file;
  private final Map<List<String>, Long> firstRows = new HashMap<>();
  private long rows;

  FeatureStore(Path folder, int width) {
    this.folder = folder;
    this.width = width;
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

  /** Adds one row for each word of some sentences. */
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
      firstRows.put(sentence, rows);
      rows += sentence.size();
    }
  }

  Matrix read(WordBatch batch) {
    Sequences sentences = batch.sentences();
    ByteBuffer bytes = buffer(sentences.rows());
    try {
      for (int i = 0; i < sentences.count(); i++) {
        List<String> words = batch.words().subList(sentences.start(i), sentences.end(i));
        long firstRow = requireNonNull(firstRows.get(words), "the sentence was not prepared");
        long shift = (firstRow - sentences.start(i)) * width * Float.BYTES;
        bytes.limit(sentences.end(i) * width * Float.BYTES);
        while (bytes.hasRemaining()) {
          if (file.read(bytes, shift + bytes.position()) < 0) {
            throw new EOFException();
          }
        }
      }
    } catch (IOException e) {
      throw failure(e);
    }
    Matrix vectors = Matrix.zeros(sentences.rows(), width);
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
