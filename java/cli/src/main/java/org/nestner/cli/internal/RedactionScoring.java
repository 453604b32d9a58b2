package org.nestner.cli.internal;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.nestner.NestnerException;
import org.nestner.corpus.CorpusReader;
import org.nestner.corpus.Document;
import org.nestner.io.internal.Printable;
import org.nestner.redact.RedactionScorer;
import org.nestner.redact.RedactionScorer.Share;
import org.nestner.redact.Redactor;
import org.nestner.redact.Span;
import picocli.CommandLine.Model.CommandSpec;

/**
 * {@code evaluate --redaction}: the personal items that are hidden, and the ordinary words lost.
 */
final class RedactionScoring {
  /** What data sets call the marked spans that are no personal items. They count neither way. */
  private static final Set<String> NOT_PERSONAL =
      Set.of(
          """
          AGE CARDINAL DATE DATE_TIME DOMAIN_NAME EVENT FAC GPE HARMLESS LANGUAGE LAW LOC LOCATION \
          MISC MONEY NORP NRP ORDINAL ORG ORGANIZATION OTH PERCENT PRODUCT QUANTITY TIME TITLE \
          WORK_OF_ART\
          """
              .split(" ", -1));

  private final @Nullable List<String> personal;
  private final SortedMap<String, Share> hidden = new TreeMap<>();
  private final SortedSet<String> passedOver = new TreeSet<>();
  private Share lost = new Share(0, 0);
  private long documents;

  /** {@code personal} is null for every label that is not known to be something else. */
  RedactionScoring(@Nullable List<String> personal) {
    this.personal = personal;
  }

  void scoreRedactor(
      CorpusReader gold, EngineOptions engine, CommandSpec command, Progress progress) {
    try (Redactor redactor = Redactors.build(engine.redactor(), null, command)) {
      Redactors.batches(redactor)
          .run(gold, (document, redaction) -> add(document, redaction.text()), progress);
    }
  }

  /** Scores another tool's texts, which come in the gold documents' order. */
  void scoreFile(CorpusReader gold, CorpusReader redacted, Progress progress) {
    Iterator<Document> texts = redacted.iterator();
    for (Document document : gold) {
      if (!texts.hasNext()) {
        throw new NestnerException(
            Printable.of("--predicted ends before " + document.origin() + "."));
      }
      add(document, texts.next().text());
      progress.advance();
    }
    if (texts.hasNext()) {
      throw new NestnerException("--predicted has more documents than GOLD.");
    }
  }

  void requireItems(Path gold) {
    if (hidden.isEmpty()) {
      throw new NestnerException(
          Printable.of(
              gold + ": it marks no personal items. --personal names the labels that are."));
    }
  }

  String asText() {
    int width = Math.max(19, hidden.keySet().stream().mapToInt(String::length).max().orElse(0));
    String row = "%-" + width + "s %8s %8s %8s\n";
    StringBuilder text =
        new StringBuilder(row.formatted("personal items", "hidden %", "hidden", "total"));
    hidden.forEach((label, share) -> text.append(row(row, Printable.of(label), share)));
    text.append(row(row, "all", all())).append('\n');
    text.append(row.formatted("", "lost %", "lost", "total"))
        .append(row(row, "ordinary words", lost));
    if (!passedOver.isEmpty()) {
      text.append("\nCounted neither way: ")
          .append(Printable.of(String.join(", ", passedOver)))
          .append(".\n");
    }
    return text.toString();
  }

  String asJson() {
    ObjectNode json = JsonNodeFactory.instance.objectNode().put("documents", documents);
    put(json, "hidden", all());
    ObjectNode byLabel = json.putObject("hiddenByLabel");
    hidden.forEach((label, share) -> put(byLabel, label, share));
    put(json, "ordinaryWordsLost", lost);
    return json + "\n";
  }

  private void add(Document gold, String redacted) {
    Document document = gold.asText();
    List<Span> marked =
        document.annotations().stream()
            .map(each -> new Span(each.start(), each.end(), each.label(), 1))
            .toList();
    Map<Boolean, List<String>> labels =
        marked.stream().map(Span::label).collect(Collectors.partitioningBy(this::isPersonal));
    passedOver.addAll(labels.getOrDefault(false, List.of()));
    // Which labels a file has is not known before its end, so each document gets a scorer.
    RedactionScorer scorer = new RedactionScorer(labels.getOrDefault(true, List.of()));
    scorer.add(document.text(), marked, redacted);
    scorer
        .hiddenByLabel()
        .forEach((label, share) -> hidden.merge(label, share, RedactionScoring::sum));
    lost = sum(lost, scorer.ordinaryWordsLost());
    documents++;
  }

  private boolean isPersonal(String label) {
    return personal == null
        ? !NOT_PERSONAL.contains(label.toUpperCase(Locale.ROOT))
        : personal.stream().anyMatch(each -> each.strip().equalsIgnoreCase(label));
  }

  private Share all() {
    return hidden.values().stream().reduce(new Share(0, 0), RedactionScoring::sum);
  }

  private static Share sum(Share one, Share other) {
    return new Share(one.count() + other.count(), one.total() + other.total());
  }

  private static String row(String format, String name, Share share) {
    return format.formatted(
        name, String.format(Locale.ROOT, "%.1f", share.percent()), share.count(), share.total());
  }

  private static void put(ObjectNode json, String name, Share share) {
    json.putObject(name)
        .put("share", share.percent() / 100)
        .put("count", share.count())
        .put("total", share.total());
  }
}
