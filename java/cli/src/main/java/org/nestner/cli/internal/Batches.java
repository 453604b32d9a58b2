package org.nestner.cli.internal;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import org.nestner.NestnerException;
import org.nestner.UnreadableInputException;
import org.nestner.corpus.CorpusReader;
import org.nestner.corpus.Document;
import org.nestner.io.internal.Printable;

/** Runs a stream of documents through a model, in batches of bounded size and in order. */
final class Batches<R> {
  private static final long BATCH_CHARACTERS = 200_000;
  private static final int BATCH_DOCUMENTS = 4096;

  private final Function<List<Document>, List<R>> model;
  private final List<Document> batch = new ArrayList<>();

  Batches(Function<List<Document>, List<R>> model) {
    this.model = model;
  }

  R run(Document document) {
    try {
      return model.apply(List.of(document)).get(0);
    } catch (UnreadableInputException e) {
      throw new NestnerException(message(document, e), e);
    }
  }

  /** If reading fails, the documents before the failure are still answered. */
  void run(CorpusReader documents, Sink<R> sink, Progress progress) {
    documents.onPause(() -> answer(documents, sink, true, progress));
    if (documents.totalBytes().isEmpty()) {
      // Whoever writes to a pipe may wait for a reply to each request.
      documents.onSkip(
          message -> {
            answer(documents, sink, false, progress);
            try {
              sink.skip(message);
            } catch (IOException e) {
              throw new UncheckedIOException(e);
            }
          });
    }
    long characters = 0;
    try {
      for (Document document : documents) {
        long size = document.size();
        if (size >= BATCH_CHARACTERS) {
          // It may well exhaust the memory, which must not cost the documents before it.
          answer(documents, sink, false, progress);
        }
        characters = (batch.isEmpty() ? 0 : characters) + size;
        batch.add(document);
        if (characters >= BATCH_CHARACTERS || batch.size() >= BATCH_DOCUMENTS) {
          answer(documents, sink, false, progress);
        }
      }
    } catch (NestnerException | OutOfMemoryError e) {
      answer(documents, sink, false, progress);
      throw e;
    }
    answer(documents, sink, false, progress);
  }

  private void answer(CorpusReader reader, Sink<R> sink, boolean isPaused, Progress progress) {
    List<Document> documents = List.copyOf(batch);
    batch.clear();
    try {
      write(reader, documents, sink);
      sink.flush(isPaused);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    progress.advance();
  }

  private void write(CorpusReader reader, List<Document> documents, Sink<R> sink)
      throws IOException {
    Iterator<R> found;
    try {
      found = model.apply(documents).iterator();
    } catch (UnreadableInputException | NestnerException e) {
      if (documents.size() > 1) {
        // Halving finds the documents that fail, and answers the others in order.
        write(reader, documents.subList(0, documents.size() / 2), sink);
        write(reader, documents.subList(documents.size() / 2, documents.size()), sink);
      } else if (documents.size() == 1 && e instanceof UnreadableInputException unreadable) {
        reader.skip(documents.get(0), unreadable.problem());
        sink.skip(documents.get(0), message(documents.get(0), e));
      } else {
        throw documents.isEmpty() ? e : new NestnerException(message(documents.get(0), e), e);
      }
      return;
    }
    for (Document document : documents) {
      sink.accept(document, found.next());
    }
  }

  private static String message(Document document, RuntimeException failure) {
    String problem =
        failure instanceof UnreadableInputException unreadable
            ? unreadable.problem() + "."
            : failure.getMessage();
    return Printable.of(document.origin() + ": " + problem);
  }
}
