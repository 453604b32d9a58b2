package org.nestner.internal.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.nestner.Mention;

class PropagationTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "Ask Price. Tell Price we agree on the price. | Price | 0.95 | Price@16",
        "Ask Price. Tell Price we agree. | Price | 0.5 | ''",
        "Ask Price. Pricey, MyPrice, a.Price, Price@x.org | Price | 0.95 | ''",
        "Ask May. May I? May we? May he? May it? | May | 0.95 | ''",
        "Ann Lee came. Ann Leeds left, as did Ann Lee. | Ann Lee | 0.95 | Ann Lee@37",
        "lipoic acid (LA) helps. LA is cheap. | lipoic acid | 0.95 | LA@13 LA@24",
        "lipoic acid (ICI) helps. | lipoic acid | 0.95 | ''"
      })
  void nameIsFoundWhereItRecurs(String text, String name, float score, String expected) {
    int start = text.indexOf(name);
    Mention known =
        new Mention(
            start,
            start + name.length(),
            "X",
            name,
            score,
            1,
            "model",
            Optional.empty(),
            0,
            List.of(),
            Optional.empty());

    assertThat(
            Propagation.find(text, List.of(known), 0.9f).stream()
                .map(each -> each.text() + "@" + each.start())
                .collect(Collectors.joining(" ")))
        .isEqualTo(expected);
  }
}
