package org.nestner.integrations;

import static org.assertj.core.api.Assertions.assertThat;
import static org.nestner.integrations.Fixtures.PROMPT;
import static org.nestner.integrations.Fixtures.REDACTOR;

import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.nestner.redact.Mapping;

class ConversationsTest {
  private final Conversations conversations = new Conversations(2_000, Duration.ofHours(1));

  private void talk(Object id) {
    conversations.withMapping(id, mapping -> REDACTOR.redact(PROMPT, mapping));
  }

  private int pseudonyms(Object id) {
    return conversations.withMapping(id, Mapping::size);
  }

  @Test
  void mappingThatOutgrowsTheLimitIsDropped() {
    talk("a");
    assertThat(pseudonyms("a")).isEqualTo(3);

    List<String> more = IntStream.range(0, 40).mapToObj(i -> "u" + i + "@example.org").toList();
    conversations.withMapping("a", mapping -> REDACTOR.redactAll(more, mapping));
    assertThat(pseudonyms("a")).isZero();
  }

  @Test
  void callersWhoNameNoConversationShareNothing() {
    talk(null);
    talk("default");

    assertThat(pseudonyms(null) + pseudonyms("default")).isZero();
  }

  @Test
  void forgottenConversationStartsAgain() {
    talk("a");
    assertThat(pseudonyms("a")).isEqualTo(3);

    conversations.forget("a");
    assertThat(pseudonyms("a")).isZero();
  }
}
