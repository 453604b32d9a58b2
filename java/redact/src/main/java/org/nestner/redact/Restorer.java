package org.nestner.redact;

/**
 * Restores one stream of text, such as a language model's reply, wherever its chunks are cut. Not
 * thread-safe.
 *
 * <pre>{@code
 * Restorer restorer = mapping.restorer();
 * chunks.forEach(chunk -> out.print(restorer.next(chunk)));
 * out.print(restorer.finish());
 * }</pre>
 */
public interface Restorer {
  /** Takes a chunk, and gives what is certain by now. It holds back what may start a pseudonym. */
  String next(String chunk);

  /** Gives what was held back. The restorer can then start another stream. */
  String finish();
}
