package org.nestner.train;

/** The networks that can be trained. */
public enum Architecture {
  /** Two BiLSTM taggers, of which one works outside-in and the other inside-out. */
  BILSTM,
  /**
   * One BiLSTM trunk with a light head for each direction: several times cheaper than {@link
   * #BILSTM}.
   */
  COMPACT,
  /** One BiLSTM trunk and a span classifier, which find all mentions in one pass: the fastest. */
  SPAN,
  /** A pretrained encoder, fine-tuned into one iterative tagger. */
  TRANSFORMER
}
