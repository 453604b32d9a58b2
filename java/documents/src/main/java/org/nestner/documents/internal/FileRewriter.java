package org.nestner.documents.internal;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.BiConsumer;
import java.util.function.LongConsumer;
import org.apache.commons.io.function.IOSupplier;
import org.apache.commons.io.input.BoundedInputStream;
import org.apache.commons.io.output.CloseShieldOutputStream;
import org.jspecify.annotations.Nullable;
import org.nestner.UnreadableInputException;
import org.nestner.corpus.internal.Input;
import org.nestner.corpus.internal.InputException;
import org.nestner.corpus.internal.Warnings;
import org.nestner.corpus.internal.read.BadRecord;
import org.nestner.documents.internal.format.Chunk;
import org.nestner.documents.internal.format.Chunks;
import org.nestner.documents.internal.format.Context;
import org.nestner.documents.internal.format.FileFormat;
import org.nestner.documents.internal.format.Formats;
import org.nestner.documents.internal.format.Value;
import org.nestner.internal.FileErrors;
import org.nestner.io.internal.Compression;
import org.nestner.redact.Redaction;

/**
 * Streams files through a {@link Rewriting}, in batches of bounded size. It writes as it goes, so
 * its caller holds the output back until all has gone well.
 */
public final class FileRewriter implements AutoCloseable {
  private static final int BATCH_CHARACTERS = 1 << 16;

  /**
   * The models share a batch among the cores. Further batches fill the gaps between their calls.
   */
  private static final int BATCHES_AT_ONCE =
      (int)
          Math.max(
              1,
              Math.min(
                  Math.min(8, Runtime.getRuntime().availableProcessors()),
                  Runtime.getRuntime().maxMemory() >> 25));

  /**
   * How files are read.
   *
   * @param format null to go by each file's name and content
   * @param encoding null for UTF-8
   */
  public record Settings(
      @Nullable FileFormat format, @Nullable Charset encoding, boolean skipsBadRecords) {}

  private record Batch(List<Chunk> chunks, CompletableFuture<Rewriting.Result> result) {}

  private final Rewriting rewriting;
  private final Settings settings;
  private final Warnings warnings = new Warnings();
  private final ExecutorService workers;
  private @Nullable Report report;
  private LongConsumer progress = bytes -> {};
  private long bytesBefore;

  public FileRewriter(Rewriting rewriting, Settings settings) {
    this.rewriting = rewriting;
    this.settings = settings;
    workers = Executors.newFixedThreadPool(rewriting.isSequential() ? 1 : BATCHES_AT_ONCE);
  }

  public void reportTo(Report page) {
    report = page;
  }

  /** Sets who is told how many bytes of all the files have been read. */
  public void onProgress(LongConsumer listener) {
    progress = listener;
  }

  /** One sentence for each kind of thing that was removed or left out. */
  public List<String> warnings() {
    return warnings.lines();
  }

  /** Rewrites a file, or for the path {@code -} a stream. */
  public void rewrite(Path file, InputStream standardInput, OutputStream out) throws IOException {
    rewrite(Input.of(List.of(file), standardInput).get(0), out, (value, redaction) -> {});
  }

  /** Rewrites files and folders, with their names, into a folder that it makes. */
  public void rewriteInto(List<Path> paths, Path folder) throws IOException {
    List<Input> inputs = Input.of(paths, InputStream.nullInputStream());
    OutputFolder output = new OutputFolder(folder, rewriting);
    for (Input input : inputs) {
      // Of several folders, each keeps its own name.
      Path parent =
          input.folder() == null || paths.size() == 1
              ? null
              : input.folder().toRealPath().getFileName();
      OutputFolder.Entry entry =
          output.start(
              parent == null
                  ? Path.of(input.relativeName())
                  : parent.resolve(input.relativeName()));
      try {
        boolean isConverted;
        try (OutputStream file = Files.newOutputStream(entry.draft());
            OutputStream out = Compression.byName(Path.of(input.name()), file)) {
          isConverted = rewrite(input, out, entry::learn);
        }
        output.add(entry, isConverted);
      } catch (InputException e) {
        Files.delete(entry.draft());
        if (e instanceof Formats.BinaryFileException) {
          warnings.add("files of a kind that cannot be read, left out", input.name());
        } else {
          skip(e, "files that cannot be read, left out");
        }
      }
    }
    output.nameFiles(report);
  }

  /** The size of what {@link #onProgress} counts, or -1 if an input is a pipe. */
  public static long totalBytes(List<Path> paths) {
    List<Input> inputs = Input.of(paths, InputStream.nullInputStream());
    return inputs.stream().anyMatch(Input::isLive)
        ? -1
        : inputs.stream().mapToLong(input -> new File(input.name()).length()).sum();
  }

  @Override
  public void close() {
    workers.shutdownNow();
  }

  /** Returns whether the file came out as plain text in place of its own format. */
  private boolean rewrite(Input input, OutputStream out, BiConsumer<Value, Redaction> listener)
      throws IOException {
    Context context =
        new Context(input.description(), settings.encoding, rewriting.purpose(), warnings);
    try (BoundedInputStream in =
        BoundedInputStream.builder().setInputStream(reading(context, input.opener()::open)).get()) {
      Formats.Opened file =
          reading(context, () -> Formats.open(in, input.name(), settings.format, context));
      // One encoder serves the file, since some encodings have a state.
      try (Writer writer =
          new OutputStreamWriter(CloseShieldOutputStream.wrap(out), file.charset().newEncoder())) {
        Queue<Batch> running = new ArrayDeque<>();
        for (List<Chunk> chunks = nextBatch(file.chunks(), context);
            !chunks.isEmpty();
            chunks = nextBatch(file.chunks(), context)) {
          running.add(start(chunks));
          // Long records take the memory of many batches, so they run alone.
          while (running.size() > BATCHES_AT_ONCE
              || characters(running) > 2L * BATCHES_AT_ONCE * BATCH_CHARACTERS) {
            write(running.remove(), writer, listener);
            progress.accept(bytesBefore + in.getCount());
          }
        }
        for (Batch batch : running) {
          write(batch, writer, listener);
        }
      } catch (CharacterCodingException e) {
        throw Formats.unwritable(context.file(), file.charset());
      }
      bytesBefore += in.getCount();
      progress.accept(bytesBefore);
      return file.isConverted();
    }
  }

  private List<Chunk> nextBatch(Chunks chunks, Context context) {
    List<Chunk> batch = new ArrayList<>();
    for (long characters = 0; characters < BATCH_CHARACTERS; ) {
      try {
        Chunk chunk = chunks.next();
        if (chunk == null) {
          break;
        }
        batch.add(chunk);
        characters += chunk.length() + 1;
      } catch (BadRecord bad) {
        skip(bad, "bad records, left out");
      } catch (IOException e) {
        throw new InputException(context.file(), FileErrors.reason(e));
      }
    }
    return batch;
  }

  private void skip(InputException bad, String kind) {
    if (!settings.skipsBadRecords) {
      throw bad instanceof BadRecord ? bad.withAdvice("--skip-bad-lines goes on without it") : bad;
    }
    warnings.add(kind, bad.summary());
  }

  private Batch start(List<Chunk> chunks) {
    return new Batch(
        chunks,
        CompletableFuture.supplyAsync(
            () -> rewriting.rewrite(chunks.stream().map(Chunk::values).toList()), workers));
  }

  private void write(Batch batch, Writer out, BiConsumer<Value, Redaction> listener)
      throws IOException {
    Rewriting.Result result = resultOf(batch);
    result.redactions().forEach(listener);
    for (Chunk chunk : batch.chunks) {
      out.write(chunk.write(result::editsOf));
      if (report != null) {
        report.add(chunk.origin(), chunk.values(), result.redactions());
      }
    }
  }

  private static Rewriting.Result resultOf(Batch batch) {
    try {
      return batch.result.join();
    } catch (CompletionException e) {
      if (e.getCause() instanceof UnreadableInputException unreadable) {
        throw new InputException(
            batch.chunks.get(unreadable.index()).origin(), unreadable.problem());
      }
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e.getCause() instanceof RuntimeException failure ? failure : e;
    }
  }

  private static long characters(Queue<Batch> batches) {
    return batches.stream().flatMap(batch -> batch.chunks.stream()).mapToLong(Chunk::length).sum();
  }

  /** Keeps a failure of the input from being blamed on the output. */
  private static <T> T reading(Context context, IOSupplier<T> step) {
    try {
      return step.get();
    } catch (IOException e) {
      throw new InputException(context.file(), FileErrors.reason(e));
    }
  }
}
