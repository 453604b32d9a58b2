package org.nestner.redact;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.nestner.redact.RedactionScorer.Share;

class RedactionScorerTest {
  private final RedactionScorer scorer = new RedactionScorer(List.of("PERSON", "ADDRESS"));

  @Test
  void oneWordLeftIsALeakAndOtherKindsCountNeitherWay() {
    Span address = new Span(12, 21, "ADDRESS", 1);
    List<Span> marked = List.of(new Span(0, 7, "PERSON", 1), address, new Span(25, 31, "DATE", 1));

    List<Span> leaked = scorer.add("Ann Lee was 27 Oak Rd on Monday", marked, "X was 27 X X");

    assertThat(leaked).containsExactly(address);
    assertThat(scorer.hidden().percent()).isEqualTo(50);
    assertThat(scorer.hiddenByLabel())
        .isEqualTo(Map.of("PERSON", new Share(1, 1), "ADDRESS", new Share(0, 1)));
    assertThat(scorer.ordinaryWordsLost()).isEqualTo(new Share(1, 2));
  }

  @Test
  void wordThatAlsoStandsOutsideTheItemsIsNoLeak() {
    assertThat(scorer.add("Will Lee? Will do", List.of(new Span(0, 8, "PERSON", 1)), "X? Will do"))
        .isEmpty();
  }
}
