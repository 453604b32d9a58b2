package org.nestner.internal.engine;

import java.util.List;
import org.nestner.BackendUnavailableException;
import org.nestner.Mention;
import org.nestner.NestnerException;
import org.nestner.Options;
import org.nestner.Policy;
import org.nestner.internal.text.Input;

/** Compares a model's answer on a device with its answer on the CPU. */
final class ProbeCheck {
  /** Every bundled model finds something here. */
  private static final String PROBE =
      "Anna Weber of the Bank of England in Berlin studied IL-2 gene expression in T cells.";

  /** Less certain mentions come and go with rounding. */
  private static final float CERTAIN = 0.9f;

  private static final float TOLERANCE = 0.1f;

  private ProbeCheck() {}

  /** Throws {@link BackendUnavailableException} unless they agree. */
  static void run(Model candidate, Model onCpu) {
    List<Mention> expected = answer(onCpu);
    List<Mention> found;
    try {
      found = answer(candidate);
    } catch (NestnerException e) {
      throw new BackendUnavailableException(
          "it failed on a probe sentence (%s)"
              .formatted(String.valueOf(e.getMessage()).replaceFirst("\\.$", "")),
          e);
    }
    if (!confirms(found, expected) || !confirms(expected, found)) {
      throw new BackendUnavailableException(
          "on a probe sentence it found %s, and the CPU %s".formatted(found, expected));
    }
  }

  private static List<Mention> answer(Model model) {
    Options options = Options.defaults().policy(Policy.UNION).labels(List.of("person", "place"));
    return model.find(List.of(Input.ofText(PROBE, options, model::knows)), options).get(0);
  }

  private static boolean confirms(List<Mention> witness, List<Mention> claimed) {
    return claimed.stream()
        .filter(mention -> mention.score() >= CERTAIN)
        .allMatch(mention -> witness.stream().anyMatch(other -> agree(mention, other)));
  }

  private static boolean agree(Mention a, Mention b) {
    return a.start() == b.start()
        && a.end() == b.end()
        && a.label().equals(b.label())
        && Math.abs(a.score() - b.score()) <= TOLERANCE;
  }
}
