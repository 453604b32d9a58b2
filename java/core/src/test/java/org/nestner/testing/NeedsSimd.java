package org.nestner.testing;

import java.util.Optional;
import org.junit.jupiter.api.extension.ConditionEvaluationResult;
import org.junit.jupiter.api.extension.ExecutionCondition;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.nestner.Backend;
import org.nestner.BackendUnavailableException;
import org.nestner.internal.backend.Workers;
import org.nestner.internal.engine.Backends;

/** Skips tests in a build without a C++ compiler. In CI, a missing native library fails them. */
public final class NeedsSimd implements ExecutionCondition {
  /** Why the backend cannot run here, if it cannot. */
  public static Optional<String> problem() {
    try (Workers workers = new Workers(1)) {
      Backends.provider(Backend.SIMD).open(workers).close();
      return Optional.empty();
    } catch (BackendUnavailableException e) {
      if (System.getenv("CI") != null) {
        throw e;
      }
      return Optional.of("simd is unavailable: " + e.getMessage());
    }
  }

  @Override
  public ConditionEvaluationResult evaluateExecutionCondition(ExtensionContext context) {
    return problem()
        .map(ConditionEvaluationResult::disabled)
        .orElse(ConditionEvaluationResult.enabled("simd loads"));
  }
}
