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
    try {
      return find(List.of(document), options).get(0);
    } catch (UnreadableInputException e) {
      throw new NestnerException(message(document, e), e);
    }
  }

  List<Mention> find(Document document, Policy policy) {
    return find(List.of(document), options.policy(policy)).get(0);
  }

  /** If reading fails, the documents before the failure are still answered. */
  void run(CorpusReader documents, Sink<List<Mention>> sink, Progress progress) {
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

  @Override
  public void close() {
    recognizer.close();
  }

  private void answer(
      CorpusReader reader, Sink<List<Mention>> sink, boolean isPaused, Progress progress) {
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

  private void write(CorpusReader reader, List<Document> documents, Sink<List<Mention>> sink)
      throws IOException {
    Iterator<List<Mention>> found;
    try {
      found = find(documents, options).iterator();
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

  private List<List<Mention>> find(List<Document> documents, Options chosen) {
    List<String> texts = new ArrayList<>();
    List<List<String>> sentences = new ArrayList<>();
    for (Document document : documents) {
      document.tokens().ifPresentOrElse(sentences::add, () -> texts.add(document.text()));
    }
    Iterator<List<Mention>> inTexts = recognizer.recognizeAll(texts, chosen).iterator();
    Iterator<List<Mention>> inWords = recognizer.recognizeAllWords(sentences, chosen).iterator();
    return documents.stream()
        .map(document -> (document.tokens().isEmpty() ? inTexts : inWords).next())
        .toList();
  }

  private static String message(Document document, RuntimeException failure) {
    String problem =
        failure instanceof UnreadableInputException unreadable
            ? unreadable.problem() + "."
            : failure.getMessage();
    return Printable.of(document.origin() + ": " + problem);
  }
}
