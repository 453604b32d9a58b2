package org.nestner.internal.network;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.nestner.internal.nesting.Span;

class WindowTest {
  @Property(seed = "1", tries = 300)
  void mentionNoLongerThanTheOverlapBelongsWholeToExactlyOneWindow(
      @ForAll @IntRange(min = 1, max = 60) int length,
      @ForAll @IntRange(min = 1, max = 8) int overlap,
      @ForAll @IntRange(min = 1, max = 8) int stride) {
    List<Window> windows = Window.over(length, overlap + stride, overlap);

    for (int start = 0; start < length; start++) {
      for (int end = start + 1; end <= Math.min(length, start + overlap); end++) {
        int owners = 0;
        for (Window window : windows) {
          boolean whole = start >= window.from() && end <= window.to();
          owners +=
              whole && window.owns(new Span(start - window.from(), end - window.from(), 0)) ? 1 : 0;
        }
        assertThat(owners).as("owners of [%s, %s)", start, end).isOne();
      }
    }
  }
}
