package org.nestner.internal.text.flair;

import java.util.List;
import org.nestner.NestnerException;
import java.util.Optional;
import org.nestner.internal.text.Sentence;
import org.nestner.SentenceSplitting;
import org.nestner.internal.text.Splitter;

/** Splits text as Flair does. */
public final class FlairSplitter implements Splitter {
  public static final String NAME = "flair";

  @Override
  public List<Sentence> split(String text, SentenceSplitting mode) {
    throw new NestnerException("Flair's splitter is not supported yet.");
  }

  @Override
  public Optional<Sentence> split(List<String> words) {
    throw new NestnerException("Flair's splitter is not supported yet.");
  }
}
