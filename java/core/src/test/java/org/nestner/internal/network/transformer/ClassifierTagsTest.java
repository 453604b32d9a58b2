package org.nestner.internal.network.transformer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.nestner.ModelException;
import org.nestner.internal.nesting.Span;

class ClassifierTagsTest {
  @ParameterizedTest
  @CsvSource({
    "B-x I-x O I-x B-x, 0-2 x; 3-4 x; 4-5 x",
    "x x y O, 0-2 x; 2-3 y",
    "B-x L-x U-x U-x, 0-2 x; 2-3 x; 3-4 x",
    "S-x B-x-y I-x-y E-x-y, 0-1 x; 1-4 x-y"
  })
  void everyCommonSchemeIsDecoded(String sentence, String spans) {
    List<String> path = List.of(sentence.split(" ", -1));
    List<String> names = path.stream().distinct().sorted().toList();
    ClassifierTags tags = new ClassifierTags(names, IllegalArgumentException::new);

    List<Span> found =
        tags.tagSet().decode(path.stream().mapToInt(names::indexOf).map(tags::place).toArray());

    assertThat(
            found.stream().map(s -> s.start() + "-" + s.end() + " " + tags.labels().get(s.label())))
        .containsExactly(spans.split("; ", -1));
  }

  @ParameterizedTest
  @CsvSource({"O, 1 to 1000 labels", "x I-x, mean the same", "O O B-x, mean the same"})
  void undecodableTagsAreRefused(String names, String message) {
    assertThatThrownBy(() -> new ClassifierTags(List.of(names.split(" ", -1)), ModelException::new))
        .hasMessageContaining(message);
  }
}
