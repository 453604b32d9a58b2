package org.nestner.cli.internal;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.UnaryOperator;
import org.nestner.Mention;
import org.nestner.NestnerException;
import org.nestner.Options;
import org.nestner.Policy;
import org.nestner.Recognizer;
import org.nestner.UnreadableInputException;
import org.nestner.corpus.CorpusReader;
import org.nestner.corpus.Document;
import org.nestner.io.internal.Printable;

/** Runs a recognizer over a stream of documents, in batches of bounded size and in order. */
final class Predictor implements AutoCloseable {
  private static final long BATCH_CHARACTERS = 200_000;
  private static final int BATCH_DOCUMENTS = 4096;

  private final Recognizer recognizer;
  private final List<Document> batch = new ArrayList<>();
  private Options options;

  Predictor(Recognizer recognizer, Options options) {
    this.recognizer = recognizer;
    this.options = options;
  }

  List<String> labels() {
    return recognizer.labels();
  }

  void change(UnaryOperator<Options> change) {
    options = change.apply(options);
  }

  List<Mention> find(Document document) {
    return find(List.of(document), options).get(0);
  }

  List<Mention> find(Document document, Policy policy) {
    return find(List.of(document), options.policy(policy)).get(0);
  }

  /** If reading fails, the documents before the failure are still answered. */
  void run(CorpusReader documents, Sink<List<Mention>> sink, Progress progress) {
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
    recognizer.close();
  }

  private void answer(Sink<List<Mention>> sink, boolean isPaused, Progress progress) {
    List<Document> documents = List.copyOf(batch);
    batch.clear();
    try {
      write(documents, sink);
      sink.flush(isPaused);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    progress.advance();
  }

  private void write(List<Document> documents, Sink<List<Mention>> sink) throws IOException {
    Iterator<List<Mention>> found;
    try {
      found = find(documents, options).iterator();
    } catch (NestnerException e) {
      if (documents.size() == 1) {
        throw e;
      }
      // The documents before the one that fails are still answered.
      write(documents.subList(0, documents.size() / 2), sink);
      write(documents.subList(documents.size() / 2, documents.size()), sink);
      return;
    }
    for (Document document : documents) {
      sink.accept(document, found.next());
    }
  }

  private List<List<Mention>> find(List<Document> documents, Options chosen) {
    List<String> texts = new ArrayList<>();
    List<List<String>> sentences = new ArrayList<>();
    for (Document document : documents) {
      document.tokens().ifPresentOrElse(sentences::add, () -> texts.add(document.text()));
    }
    try {
      Iterator<List<Mention>> inTexts = recognizer.recognizeAll(texts, chosen).iterator();
      Iterator<List<Mention>> inWords = recognizer.recognizeAllWords(sentences, chosen).iterator();
      return documents.stream()
          .map(document -> (document.tokens().isEmpty() ? inTexts : inWords).next())
          .toList();
    } catch (UnreadableInputException e) {
      throw new NestnerException(
          Printable.of(documents.get(0).origin() + ": " + e.problem() + "."), e);
    }
  }
}
