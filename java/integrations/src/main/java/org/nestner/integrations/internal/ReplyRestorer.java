package org.nestner.integrations.internal;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import java.util.regex.Pattern;
import org.nestner.redact.Mapping;
import org.nestner.redact.Restorer;

/** Restores a model's reply. One that opens as JSON, as structured output does, stays valid. */
public final class ReplyRestorer implements Restorer {
  /** No pseudonym can stand inside a match, so where the chunks are cut makes no difference. */
  private static final Pattern OPENS_AS_JSON =
      Pattern.compile("\\s*(```(json)?\\s*)?[\\[{][\\[{\\s]*\"");

  private static final int OPENING_LENGTH = 64;

  private final StringBuilder opening = new StringBuilder();
  private final Restorer restorer;

  public ReplyRestorer(Mapping mapping) {
    restorer =
        mapping.restorer(
            original -> OPENS_AS_JSON.matcher(opening).lookingAt() ? escape(original) : original);
  }

  public static String restore(String reply, Mapping mapping) {
    Restorer restorer = new ReplyRestorer(mapping);
    return restorer.next(reply) + restorer.finish();
  }

  /** Escapes an original for a JSON string. */
  public static String escape(String original) {
    return new String(JsonStringEncoder.getInstance().quoteAsString(original));
  }

  @Override
  public String next(String chunk) {
    opening.append(chunk, 0, Math.min(chunk.length(), OPENING_LENGTH - opening.length()));
    return restorer.next(chunk);
  }

  @Override
  public String finish() {
    String rest = restorer.finish();
    opening.setLength(0);
    return rest;
  }
}
