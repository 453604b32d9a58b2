package org.nestner.train.internal.loop;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ReminderTest {
  @Test
  void aLongWaitMakesOneReminderAndStartsANewPeriod() {
    Reminder reminder =
        new Reminder(
            Duration.ofNanos(10), LongStream.of(0, 9, 10, 11, 55, 56, 65).iterator()::nextLong);

    assertThat(Stream.generate(reminder::isDue).limit(6))
        .containsExactly(false, true, false, true, false, true);
  }
}
