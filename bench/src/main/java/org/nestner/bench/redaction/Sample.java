package org.nestner.bench.redaction;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.nestner.corpus.Annotation;
import org.nestner.corpus.CorpusReader;
import org.nestner.corpus.Document;
import org.nestner.redact.Span;

/** A text with its marked spans. */
record Sample(String text, List<Span> marked) {
  private static final Pattern MARK = Pattern.compile("⟦([^|]+)\\|([^⟧]*)⟧");
  private static final Pattern JOINS_LEFT = Pattern.compile("[.,;:!?)]+|n't|'[a-z]{1,2}");

  /** Reads the project's own texts, whose files explain their marks. */
  static List<Sample> readMarked(Path file) throws IOException {
    List<Sample> samples = new ArrayList<>();
    for (String source : Files.readString(file).strip().split("\n====\n", -1)) {
      StringBuilder text = new StringBuilder();
      List<Span> marked = new ArrayList<>();
      Matcher mark = MARK.matcher(source);
      while (mark.find()) {
        mark.appendReplacement(text, "$2");
        marked.add(
            new Span(text.length() - mark.group(2).length(), text.length(), mark.group(1), 1));
      }
      samples.add(new Sample(mark.appendTail(text).toString(), marked));
    }
    return samples.subList(1, samples.size());
  }

  /** Reads an annotated corpus. Tokens are joined as people would type them. */
  static List<Sample> readCorpus(Path file) {
    return CorpusReader.readAll(file).stream()
        .map(
            each ->
                each.tokens().map(tokens -> ofTokens(each, tokens)).orElseGet(() -> ofText(each)))
        .toList();
  }

  private static Sample ofText(Document document) {
    return new Sample(
        document.text(),
        document.annotations().stream()
            .map(each -> new Span(each.start(), each.end(), each.label(), 1))
            .toList());
  }

  private static Sample ofTokens(Document document, List<String> words) {
    StringBuilder text = new StringBuilder();
    List<Span> tokens = new ArrayList<>();
    for (String token : words) {
      text.append(tokens.isEmpty() || JOINS_LEFT.matcher(token).matches() ? "" : " ");
      tokens.add(new Span(text.length(), text.append(token).length(), "", 1));
    }
    List<Span> marked = new ArrayList<>();
    for (Annotation entity : document.annotations()) {
      int start = tokens.get(entity.start()).start();
      int end = tokens.get(entity.end() - 1).end();
      marked.add(new Span(start, end, entity.label(), 1));
    }
    return new Sample(text.toString(), marked);
  }
}
