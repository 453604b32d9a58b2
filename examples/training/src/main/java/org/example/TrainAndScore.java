package org.example;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.nestner.Recognizer;
import org.nestner.corpus.CorpusReader;
import org.nestner.corpus.CorpusWriter;
import org.nestner.corpus.Document;
import org.nestner.corpus.Evaluation;
import org.nestner.corpus.OutputFormat;
import org.nestner.train.Trainer;

/** Reads a corpus, trains on most of it, scores the rest, and draws a prediction. */
public final class TrainAndScore {
  private TrainAndScore() {}

  /** Takes the folder that holds the corpus and the recipe, which by default is the working one. */
  public static void main(String[] args) throws IOException {
    Path folder = Path.of(args.length > 0 ? args[0] : "");
    Path model = Files.createTempDirectory("banks").resolve("model");
    List<Document> documents = CorpusReader.readAll(folder.resolve("banks.conll"));

    Trainer.of(documents.subList(0, 36), documents.subList(36, 42))
        .recipe(folder.resolve("recipe.json"))
        .listener(System.err::println)
        .writeTo(model);

    try (Recognizer ner = Recognizer.builder(model).build()) {
      Evaluation scores = new Evaluation();
      for (Document gold : documents.subList(42, documents.size())) {
        scores.add(gold, gold.recognizedBy(ner));
      }
      System.out.printf(Locale.ROOT, "F1 %.1f%n", 100 * scores.overall().f1());

      Document found = Document.ofText("We wrote to the Bank of Norway.").recognizedBy(ner);
      found
          .annotations()
          .forEach(name -> System.out.println(name.label() + ": " + found.text(name)));
      Path page = model.resolveSibling("names.html");
      CorpusWriter.writeAll(page, OutputFormat.HTML, List.of(found));
      System.out.println("Drew " + page);
    }
  }
}
