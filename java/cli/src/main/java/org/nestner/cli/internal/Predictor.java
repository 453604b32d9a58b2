package org.nestner.cli.internal;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.UnaryOperator;
import org.nestner.Mention;
import org.nestner.Options;
import org.nestner.Policy;
import org.nestner.Recognizer;
import org.nestner.corpus.CorpusReader;
import org.nestner.corpus.Document;

/** Runs a recognizer over documents. */
final class Predictor implements AutoCloseable {
  private final Recognizer recognizer;
  private Options options;

  Predictor(Recognizer recognizer, Options options) {
    this.recognizer = recognizer;
    this.options = options;
  }

  boolean takesAnyLabel() {
    return recognizer.takesAnyLabel();
  }

  List<String> labels() {
    return recognizer.labels();
  }

  void change(UnaryOperator<Options> change) {
    options = change.apply(options);
  }

  List<Mention> find(Document document) {
    return batches().run(document);
  }

  List<Mention> find(Document document, Policy policy) {
    return find(List.of(document), options.policy(policy)).get(0);
  }

  void run(CorpusReader documents, Sink<List<Mention>> sink, Progress progress) {
    batches().run(documents, sink, progress);
  }

  @Override
  public void close() {
    recognizer.close();
  }

  private Batches<List<Mention>> batches() {
    return new Batches<>(documents -> find(documents, options));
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
}
