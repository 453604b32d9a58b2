package org.nestner.cli.internal;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import org.nestner.Mention;
import org.nestner.Options;
import org.nestner.Recognizer;
import org.nestner.corpus.internal.Content;
import org.nestner.corpus.internal.Document;
import org.nestner.corpus.internal.DocumentReader;
import org.nestner.corpus.internal.InputException;

/** Runs a recognizer over a stream of documents, in batches of bounded size and in order. */
final class Predictor implements AutoCloseable {
  private static final long BATCH_CHARACTERS = 200_000;
  private static final int BATCH_DOCUMENTS = 4096;

  /** Receives each document's mentions. */
  interface Results {
    void accept(Document document, List<Mention> mentions) throws IOException;

    /** Called when everything read so far has been answered and more input is awaited. */
    default void flush() throws IOException {}
  }

  private final Recognizer recognizer;
  private final Options options;

  Predictor(Recognizer recognizer, Options options) {
    this.recognizer = recognizer;
    this.options = options;
  }

  /** If the source fails, the documents before the failure are still answered. */
  void run(Consumer<DocumentReader.Sink> source, Results results) {
    Batch batch = new Batch(results);
    try {
      source.accept(batch);
    } catch (InputException e) {
      batch.inputWouldBlock();
      throw e;
    }
    batch.inputWouldBlock();
  }

  @Override
  public void close() {
    recognizer.close();
  }

  private final class Batch implements DocumentReader.Sink {
    private final Results results;
    private final List<Document> documents = new ArrayList<>();
    private long characters;

    Batch(Results results) {
      this.results = results;
    }

    @Override
    public void accept(Document document) {
      documents.add(document);
      characters += document.fields().stream().mapToLong(field -> field.source().length()).sum();
      if (characters >= BATCH_CHARACTERS || documents.size() >= BATCH_DOCUMENTS) {
        inputWouldBlock();
      }
    }

    @Override
    public void inputWouldBlock() {
      List<String> texts = new ArrayList<>();
      List<List<String>> sentences = new ArrayList<>();
      for (Document document : documents) {
        if (document.content() instanceof Content.Text text) {
          texts.add(text.text());
        } else {
          sentences.add(((Content.Tokens) document.content()).tokens());
        }
      }
      Iterator<List<Mention>> inTexts = recognizer.recognizeAll(texts, options).iterator();
      Iterator<List<Mention>> inWords = recognizer.recognizeAllWords(sentences, options).iterator();
      try {
        for (Document document : documents) {
          results.accept(
              document, (document.content() instanceof Content.Text ? inTexts : inWords).next());
        }
        results.flush();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      documents.clear();
      characters = 0;
    }
  }
}
