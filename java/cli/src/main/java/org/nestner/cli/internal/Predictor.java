package org.nestner.cli.internal;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.nestner.NestnerException;
import org.nestner.corpus.CorpusReader;
import org.nestner.corpus.Document;

/**
 * Runs a model over a stream of documents, in batches of bounded size and in order.
 *
 * @param <R> what the model gives for one document
 */
final class Predictor<R> implements AutoCloseable {
  private static final long BATCH_CHARACTERS = 200_000;
  private static final int BATCH_DOCUMENTS = 4096;

  private final Function<List<String>, List<R>> onTexts;
  private final Function<List<List<String>>, List<R>> onWords;
  private final Runnable release;
  private final List<Document> batch = new ArrayList<>();

  Predictor(
      Function<List<String>, List<R>> onTexts,
      Function<List<List<String>>, List<R>> onWords,
      Runnable release) {
    this.onTexts = onTexts;
    this.onWords = onWords;
    this.release = release;
  }

  /** One that also revises each result, given its text or its words. */
  Predictor<R> followedBy(BiFunction<String, R, R> inText, BiFunction<List<String>, R, R> inWords) {
    return new Predictor<>(revised(onTexts, inText), revised(onWords, inWords), release);
  }

  private static <T, R> Function<List<T>, List<R>> revised(
      Function<List<T>, List<R>> model, BiFunction<T, R, R> revision) {
    return inputs -> {
      Iterator<R> results = model.apply(inputs).iterator();
      return inputs.stream().map(input -> revision.apply(input, results.next())).toList();
    };
  }

  R inText(String text) {
    return onTexts.apply(List.of(text)).get(0);
  }

  /** If reading fails, the documents before the failure are still answered. */
  void run(CorpusReader documents, Sink<R> sink, Progress progress) {
    documents.onPause(() -> answer(sink, true, progress));
    long characters = 0;
    try {
      for (Document document : documents) {
        long size = document.size();
        if (size >= BATCH_CHARACTERS) {
          // It may well exhaust the memory, which must not cost the documents before it.
          answer(sink, false, progress);
        }
        characters = (batch.isEmpty() ? 0 : characters) + size;
        batch.add(document);
        if (characters >= BATCH_CHARACTERS || batch.size() >= BATCH_DOCUMENTS) {
          answer(sink, false, progress);
        }
      }
    } catch (NestnerException | OutOfMemoryError e) {
      answer(sink, false, progress);
      throw e;
    }
    answer(sink, false, progress);
  }

  @Override
  public void close() {
    release.run();
  }

  private void answer(Sink<R> sink, boolean isPaused, Progress progress) {
    List<Document> documents = List.copyOf(batch);
    batch.clear();
    List<String> texts = new ArrayList<>();
    List<List<String>> sentences = new ArrayList<>();
    for (Document document : documents) {
      document.tokens().ifPresentOrElse(sentences::add, () -> texts.add(document.text()));
    }
    Iterator<R> inTexts = onTexts.apply(texts).iterator();
    Iterator<R> inWords = onWords.apply(sentences).iterator();
    try {
      for (Document document : documents) {
        sink.accept(document, (document.tokens().isEmpty() ? inTexts : inWords).next());
      }
      sink.flush(isPaused);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    progress.advance();
  }
}
