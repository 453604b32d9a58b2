package org.nestner.internal.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class HalfTest {
  @Test
  void everyFiniteHalfSurvivesARoundTrip() {
    assertThat(IntStream.range(0, 1 << 16).filter(bits -> (bits & 0x7C00) != 0x7C00))
        .allMatch(bits -> Half.fromFloat(Half.toFloat(bits.shortValue())) == bits.shortValue());
  }

  @Test
  void knownValues() {
    assertThat(Half.toFloat((short) 0xC100)).isEqualTo(-2.5f);
    assertThat(Half.toFloat((short) 1)).isEqualTo(0x1p-24f);
    assertThat(Half.toFloat((short) 0x7E00)).isNaN();
    assertThat(Half.fromFloat(1 + 0x1p-11f)).as("a tie goes to even").isEqualTo((short) 0x3C00);
    assertThat(Half.fromFloat(70_000)).isEqualTo((short) 0x7C00);
  }
}
