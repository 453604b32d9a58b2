package org.nestner.corpus;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.function.Consumer;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.nestner.corpus.internal.Input;
import org.nestner.corpus.internal.Warnings;
import org.nestner.corpus.internal.read.DocumentStream;

/**
 * The documents of some files, one at a time, so that a corpus of any size takes little memory.
 *
 * <pre>{@code
 * try (CorpusReader reader = CorpusReader.open(Path.of("train.jsonl.gz"))) {
 *   for (Document document : reader) {
 *     System.out.println(document.annotations());
 *   }
 * }
 * }</pre>
 *
 * <p>A path is a file, which may be compressed with gzip or xz, or a folder, or {@code -} for
 * standard input. Input that cannot be read gives a {@link org.nestner.NestnerException} that names
 * its place and the cause, after the documents before it. A reader goes through its input once, and
 * is not thread-safe.
 */
public final class CorpusReader implements Iterable<Document>, AutoCloseable {
  private final Warnings warnings = new Warnings();
  private final DocumentStream documents;
  private final Iterator<Document> unread;

  private CorpusReader(List<Input> inputs, ReadOptions options) {
    documents = new DocumentStream(inputs, options, warnings);
    unread = Stream.generate(documents::next).takeWhile(Objects::nonNull).iterator();
  }

  /** Opens a file or a folder. */
  public static CorpusReader open(Path path) {
    return open(path, ReadOptions.defaults());
  }

  /** Like {@link #open(Path)}, with options. */
  public static CorpusReader open(Path path, ReadOptions options) {
    return open(List.of(path), options, System.in);
  }

  /** Opens a stream, which is closed at its end. */
  public static CorpusReader open(InputStream in, ReadOptions options) {
    return open(List.of(Path.of(Input.STANDARD)), options, in);
  }

  /**
   * Opens several paths, which are all checked before the first is read.
   *
   * @param standardInput what the path {@code -} stands for
   */
  public static CorpusReader open(
      List<Path> paths, ReadOptions options, InputStream standardInput) {
    for (Path path : paths) {
      if (!path.getFileSystem().equals(FileSystems.getDefault())) {
        throw new IllegalArgumentException(
            path + " is not on the default file system. Open it as a stream.");
      }
    }
    return new CorpusReader(Input.of(paths, standardInput), options);
  }

  /** All documents of a file or a folder. */
  public static List<Document> readAll(Path path) {
    try (CorpusReader reader = open(path)) {
      return reader.stream().toList();
    }
  }

  /** The documents that have not been read yet. */
  @Override
  public Iterator<Document> iterator() {
    return unread;
  }

  /** Like {@link #iterator}. Closing the stream closes this reader. */
  public Stream<Document> stream() {
    return StreamSupport.stream(
            Spliterators.spliteratorUnknownSize(iterator(), Spliterator.ORDERED), false)
        .onClose(this::close);
  }

  /**
   * One sentence for each kind of thing that has been changed or left out so far, with a count. If
   * they are not asked for, {@link #close} logs them.
   */
  public List<String> warnings() {
    return warnings.lines();
  }

  /**
   * Sets what to do before waiting on a pipe or a terminal, such as to answer what has been read.
   */
  public void onPause(Runnable action) {
    documents.beforeBlocking(requireNonNull(action, "action"));
  }

  /** Sets who is told, in its turn among the documents, of each bad record that is skipped. */
  public void onSkip(Consumer<String> listener) {
    documents.onSkip(requireNonNull(listener, "listener"));
  }

  /**
   * Treats a document that the caller cannot use as a bad record: it is counted among the warnings
   * under {@link ReadOptions#skipBadLines}, and else an error.
   *
   * @param problem a phrase without a final stop
   */
  public void skip(Document document, String problem) {
    documents.skip(document, problem);
  }

  /** How much of the files has been read, before decompression. */
  public long bytesRead() {
    return documents.bytesRead();
  }

  /** What {@link #bytesRead} will reach, or empty if an input is a pipe. */
  public OptionalLong totalBytes() {
    return documents.totalBytes();
  }

  /** Whether writing to a path would overwrite one of the inputs. */
  public boolean reads(Path path) throws IOException {
    return documents.reads(path);
  }

  @Override
  public void close() {
    documents.close();
    warnings.logUnread();
  }
}
