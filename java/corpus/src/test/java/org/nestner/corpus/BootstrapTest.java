package org.nestner.corpus;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import org.junit.jupiter.api.Test;

class BootstrapTest {
  private static final Score RIGHT = new Score(1, 1, 1);
  private static final Score WRONG = new Score(0, 1, 1);

  private static Bootstrap of(int firstWins, int secondWins, int ties) {
    Bootstrap bootstrap = new Bootstrap();
    for (int i = 0; i < firstWins + secondWins + ties; i++) {
      boolean secondWon = i >= firstWins && i < firstWins + secondWins;
      bootstrap.add(secondWon ? WRONG : RIGHT, i < firstWins ? WRONG : RIGHT);
    }
    return bootstrap;
  }

  @Test
  void equalSystemsDoNotDiffer() {
    Bootstrap.Result result = of(0, 0, 50).run(200, 1);

    assertThat(List.of(result.difference(), result.low(), result.high(), result.pValue()))
        .containsExactly(0.0, 0.0, 0.0, 1.0);
  }

  /**
   * With one mention a document, the difference is a mean of 1, 0 and -1. Here it is 0.02 with a
   * standard error of 0.00998, and a normal curve with a continuity correction gives p = 0.051.
   */
  @Test
  void intervalAndPValueMatchTheNormalApproximation() {
    Bootstrap.Result result = of(60, 40, 900).run(10_000, 1);

    assertThat(result.difference()).isCloseTo(0.02, within(1e-12));
    assertThat(result.low()).isCloseTo(0.02 - 1.96 * 0.00998, within(0.0015));
    assertThat(result.high()).isCloseTo(0.02 + 1.96 * 0.00998, within(0.0015));
    assertThat(result.pValue()).isCloseTo(0.051, within(0.007));
  }

  @Test
  void seedRepeatsARun() {
    assertThat(of(9, 5, 30).run(500, 7))
        .isEqualTo(of(9, 5, 30).run(500, 7))
        .isNotEqualTo(of(9, 5, 30).run(500, 8));
  }
}
