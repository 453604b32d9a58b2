package org.nestner.server.internal.presidio;

import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.Supplier;
import org.nestner.NestnerException;
import org.nestner.Source;
import org.nestner.corpus.Rule;
import org.nestner.corpus.Rules;
import org.nestner.server.internal.http.Members;
import org.nestner.server.internal.http.Refusal;

/** Compiles the regexes of one request, as rules on RE2, and bounds what they cost. */
final class Patterns {
  /** Python's re.IGNORECASE, re.MULTILINE, re.DOTALL and re.UNICODE, which is always on. */
  private static final int IGNORECASE = 2;

  private static final int MULTILINE = 8;
  private static final int DOTALL = 16;
  private static final int UNICODE = 32;

  private static final int MAX_INSTRUCTIONS = 4000;
  private static final long MAX_STEPS = 100_000_000;
  private static final int MAX_MATCHES = 100_000;
  private static final int MAX_SECONDS = 10;

  private final long characters;
  private int instructions;
  private int matches;

  Patterns(List<String> texts) {
    characters = texts.stream().mapToLong(String::length).sum();
  }

  static int flags(Members object, String name) {
    int flags = object.integer(name).orElse(IGNORECASE | MULTILINE | DOTALL);
    if ((flags & ~(IGNORECASE | MULTILINE | DOTALL | UNICODE)) != 0) {
      throw object.mustBe(name, "a sum of 2 (IGNORECASE), 8 (MULTILINE), 16 (DOTALL) and 32");
    }
    return flags;
  }

  /** Python's regexes are searched in the text as it is written. */
  Function<String, List<Source.Match>> regex(String type, String regex, int flags) {
    String inline =
        ((flags & DOTALL) != 0 ? "(?s)" : "") + ((flags & MULTILINE) != 0 ? "" : "(?-m)");
    Rules rules = Rules.of(List.of(withCase(Rule.regex(type, inline + regex), flags)));
    instructions += com.google.re2j.Pattern.compile(regex).programSize();
    if (instructions > MAX_INSTRUCTIONS || instructions * characters > MAX_STEPS) {
      throw Refusal.tooLarge(
          "The regexes may have %d instructions, and %d when multiplied by the characters of the texts, but have at least %d for %d characters."
              .formatted(MAX_INSTRUCTIONS, MAX_STEPS, instructions, characters));
    }
    return text -> counted(rules.find(new Verbatim(text)));
  }

  /** Phrases are found as whole words, in a time that does not grow with their number. */
  Function<String, List<Source.Match>> phrases(String type, List<String> phrases, int flags) {
    Rules rules =
        Rules.of(phrases.stream().map(each -> withCase(Rule.phrase(type, each), flags)).toList());
    return text ->
        counted(
            rules.find(text).stream()
                .map(found -> new Source.Match(found.start(), found.end(), type, 1))
                .toList());
  }

  /** Stops searches that read the text many times over, which their size does not show. */
  static <T> T withinTimeLimit(Supplier<T> searches) {
    Thread worker = Thread.currentThread();
    CompletableFuture<Boolean> timedOut = new CompletableFuture<>();
    CompletableFuture<Void> alarm =
        timedOut
            .completeOnTimeout(true, MAX_SECONDS, TimeUnit.SECONDS)
            .thenAccept(
                isLate -> {
                  if (isLate) {
                    worker.interrupt();
                  }
                });
    try {
      return searches.get();
    } catch (CancellationException e) {
      throw Refusal.tooLarge("The patterns took more than %d seconds.".formatted(MAX_SECONDS));
    } catch (NestnerException e) {
      throw Refusal.tooLarge(String.valueOf(e.getMessage()));
    } finally {
      timedOut.complete(false);
      alarm.join();
      // An alarm that rang at the last moment must not reach the next request.
      Thread.interrupted();
    }
  }

  static void requireTimeLeft() {
    if (Thread.currentThread().isInterrupted()) {
      throw new CancellationException();
    }
  }

  private List<Source.Match> counted(List<Source.Match> found) {
    requireTimeLeft();
    matches += found.size();
    if (matches > MAX_MATCHES) {
      throw Refusal.tooLarge("The patterns match more than %d times.".formatted(MAX_MATCHES));
    }
    return found;
  }

  private static Rule withCase(Rule rule, int flags) {
    return (flags & IGNORECASE) != 0 ? rule.ignoreCase() : rule;
  }

  private record Verbatim(String original) implements Source.Text {
    @Override
    public List<Source.Match> findInTidied(Function<String, List<Source.Match>> search) {
      return search.apply(original);
    }
  }
}
