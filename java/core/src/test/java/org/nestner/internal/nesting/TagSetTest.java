package org.nestner.internal.nesting;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.nestner.internal.backend.CrfScores;
import org.nestner.internal.backend.Matrix;

class TagSetTest {
  @ParameterizedTest
  @EnumSource(Scheme.class)
  void constraintsAdmitExactlyThePathsThatSpellMentions(Scheme scheme) {
    TagSet tags = new TagSet(scheme, 2);
    int size = tags.size();
    CrfScores scores = tags.constrain(Matrix.zeros(size, size), new float[size], new float[size]);

    for (int number = 0; number < size * size * size; number++) {
      int[] path = {number % size, number / size % size, number / size / size};
      float score =
          scores.start()[path[0]]
              + scores.transitions().get(path[0], path[1])
              + scores.transitions().get(path[1], path[2])
              + scores.end()[path[2]];
      boolean wellFormed = Arrays.equals(tags.encode(tags.decode(path), 3), path);
      assertThat(score)
          .as(Arrays.toString(path))
          .isEqualTo(wellFormed ? 0 : Float.NEGATIVE_INFINITY);
    }
  }

  @ParameterizedTest
  @EnumSource(Scheme.class)
  void adjacentMentionsOfOneLabelStayApart(Scheme scheme) {
    TagSet tags = new TagSet(scheme, 2);
    List<Span> layer = List.of(new Span(0, 1, 1), new Span(1, 4, 1), new Span(5, 7, 0));

    assertThat(tags.decode(tags.encode(layer, 7))).isEqualTo(layer);
  }
}
