package org.nestner.cli.internal;

import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.nestner.NestnerException;
import org.nestner.corpus.CorpusReader;
import org.nestner.corpus.Document;
import org.nestner.io.internal.Printable;

/** Pairs a system's documents with gold ones, by position, as both are read. */
final class PredictionFile implements AutoCloseable {
  private static final Pattern READING_OPTION =
      Pattern.compile(
          "--(encoding|offsets|trust-offsets|tag-columns|token-column|input-format|text-field|mentions-field)");

  private final CorpusReader documents;
  private final Iterator<Document> unread;
  private long goldCount;
  private long ownCount;
  private @Nullable String firstMismatch;

  PredictionFile(CorpusReader documents) {
    this.documents = documents;
    unread = documents.iterator();
  }

  /** The predictions for the next gold document; nothing if {@link #finish} is going to fail. */
  Optional<Document> next(Document gold) {
    goldCount++;
    Document predicted = read();
    if (predicted == null || firstMismatch != null) {
      return Optional.empty();
    }
    if (!gold.saysTheSameAs(predicted)) {
      // Not thrown yet, since a missing document is the likelier cause, as the counts will show.
      String problem = "%s: its text or tokens differ from those of %s.";
      firstMismatch = Printable.of(problem.formatted(predicted.origin(), gold.origin()));
      return Optional.empty();
    }
    return Optional.of(predicted);
  }

  /** Fails unless every document had a partner that says the same. */
  void finish() {
    while (read() != null) {
      // Only the count matters now.
    }
    if (goldCount != ownCount) {
      throw new NestnerException(
          "The gold data has %s documents, but the predictions have %s. They are paired by position."
                  .formatted(goldCount, ownCount)
              + (firstMismatch == null ? "" : " The first pair that differs: " + firstMismatch));
    }
    if (firstMismatch != null) {
      throw new NestnerException(firstMismatch);
    }
  }

  List<String> warnings() {
    // predict keeps a line's gold list before its own, so here the two are meant to differ.
    return documents.warnings().stream()
        .filter(warning -> !warning.contains("read by \"entities\""))
        .toList();
  }

  @Override
  public void close() {
    documents.close();
  }

  private @Nullable Document read() {
    try {
      if (!unread.hasNext()) {
        return null;
      }
    } catch (NestnerException e) {
      throw READING_OPTION.matcher(String.valueOf(e.getMessage())).find()
          ? new NestnerException(
              e.getMessage() + " Reading options reach predictions only with --read-alike.", e)
          : e;
    }
    ownCount++;
    return unread.next();
  }
}
