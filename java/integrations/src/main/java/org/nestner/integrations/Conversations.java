package org.nestner.integrations;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.time.Duration;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.nestner.redact.Mapping;

/**
 * Keeps a {@link Mapping} for each conversation with a language model, in bounded memory.
 * Thread-safe.
 *
 * <p>A conversation that is dropped goes on with new pseudonyms. No reply is restored wrongly,
 * because each request is redacted whole, history included.
 */
public final class Conversations {
  private static final long DEFAULT_MAX_CHARACTERS = 10_000_000;

  /** Spring AI and LangChain4j give this id to all callers who name no conversation. */
  private static final String SHARED_ID = "default";

  private final Cache<Object, Mapping> mappings;

  /** Keeps ten million characters of mappings, each for an hour after its last use. */
  public Conversations() {
    this(DEFAULT_MAX_CHARACTERS, Duration.ofHours(1));
  }

  /**
   * Sets the limits.
   *
   * @param maxCharacters the size of all mappings together, {@linkplain Mapping#toJson as JSON}
   * @param maxIdle how long a mapping is kept after its last use
   */
  public Conversations(long maxCharacters, Duration maxIdle) {
    mappings =
        Caffeine.newBuilder()
            .maximumWeight(maxCharacters)
            .weigher((Object id, Mapping mapping) -> mapping.toJson().length())
            .expireAfterAccess(maxIdle)
            .executor(Runnable::run)
            .build();
  }

  /**
   * Runs an action that may add to a conversation's mapping.
   *
   * @param id null or {@code "default"} gets a new mapping, which is not kept
   */
  public <T> T withMapping(@Nullable Object id, Function<Mapping, T> action) {
    if (id == null || id.equals(SHARED_ID)) {
      return action.apply(new Mapping());
    }
    Mapping mapping = requireNonNull(mappings.get(id, unused -> new Mapping()));
    try {
      return action.apply(mapping);
    } finally {
      // The cache weighs an entry only when it is written.
      mappings.asMap().replace(id, mapping, mapping);
    }
  }

  /** Drops a conversation's mapping, and with it the personal data that it holds. */
  public void forget(Object id) {
    mappings.invalidate(id);
  }
}
