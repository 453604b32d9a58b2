package org.nestner.corpus.internal.score;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.nestner.NestnerException;
import org.nestner.corpus.internal.Document;
import org.nestner.corpus.internal.InputException;
import org.nestner.corpus.internal.read.DocumentStream;

/** Pairs a system's documents with gold ones, by position, as both are read. */
public final class PredictionFile implements AutoCloseable {
  private final DocumentStream documents;
  private long goldCount;
  private long ownCount;
  private @Nullable InputException firstMismatch;

  public PredictionFile(DocumentStream documents) {
    this.documents = documents;
  }

  /** The comparison for the next gold document; nothing if {@link #finish} is going to fail. */
  public Optional<Comparison> next(Document gold) {
    goldCount++;
    Document predicted = read();
    if (predicted == null || firstMismatch != null) {
      return Optional.empty();
    }
    Optional<Comparison> comparison = Comparison.between(gold, predicted);
    if (comparison.isEmpty()) {
      // Not thrown yet, since a missing document is the likelier cause, and the counts will show
      // it.
      firstMismatch =
          new InputException(
              predicted.origin(), "its text or tokens differ from those of " + gold.origin());
    }
    return comparison;
  }

  /** Fails unless every document had a partner that says the same. */
  public void finish() {
    while (read() != null) {
      // Only the count matters now.
    }
    if (goldCount != ownCount) {
      throw new NestnerException(
          "The gold data has %s documents, but the predictions have %s. They are paired by position."
                  .formatted(goldCount, ownCount)
              + (firstMismatch == null
                  ? ""
                  : " The first pair that differs: " + firstMismatch.getMessage()));
    }
    if (firstMismatch != null) {
      throw firstMismatch;
    }
  }

  @Override
  public void close() {
    documents.close();
  }

  private @Nullable Document read() {
    Document document;
    try {
      document = documents.next();
    } catch (InputException e) {
      boolean advisesAnOption =
          e.summary()
              .matches(
                  "(?s).*--(encoding|offsets|trust-offsets|tag-columns|token-column|input-format).*");
      throw advisesAnOption
          ? e.withAdvice("Reading options reach predictions only with --read-alike")
          : e;
    }
    ownCount += document == null ? 0 : 1;
    return document;
  }
}
