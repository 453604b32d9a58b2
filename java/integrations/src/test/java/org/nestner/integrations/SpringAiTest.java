package org.nestner.integrations;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.nestner.integrations.Fixtures.AWKWARD;
import static org.nestner.integrations.Fixtures.PROMPT;
import static org.nestner.integrations.Fixtures.REDACTOR;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.nestner.integrations.springai.RedactionAdvisor;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.client.advisor.MessageChatMemoryAdvisor;
import org.springframework.ai.chat.memory.ChatMemory;
import org.springframework.ai.chat.memory.MessageWindowChatMemory;
import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.chat.messages.ToolResponseMessage;
import org.springframework.ai.chat.model.ChatModel;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.chat.model.Generation;
import org.springframework.ai.chat.prompt.ChatOptions;
import org.springframework.ai.chat.prompt.Prompt;
import org.springframework.ai.model.tool.ToolCallingChatOptions;
import org.springframework.ai.tool.annotation.Tool;
import org.springframework.core.io.ByteArrayResource;
import org.springframework.util.MimeTypeUtils;
import reactor.core.publisher.Flux;

class SpringAiTest {
  private final ScriptedModel model = new ScriptedModel();
  private final ChatClient client =
      ChatClient.builder(model).defaultAdvisors(new RedactionAdvisor(REDACTOR)).build();

  static final class ScriptedModel implements ChatModel {
    final Queue<List<AssistantMessage>> replies = new ArrayDeque<>();
    final List<Prompt> seen = new ArrayList<>();

    void willSay(List<String> chunks) {
      replies.add(chunks.stream().map(AssistantMessage::new).toList());
    }

    @Override
    public ChatResponse call(Prompt prompt) {
      return stream(prompt).blockLast();
    }

    @Override
    public Flux<ChatResponse> stream(Prompt prompt) {
      seen.add(prompt);
      return Flux.fromIterable(replies.remove())
          .map(message -> new ChatResponse(List.of(new Generation(message))));
    }

    @Override
    public ChatOptions getOptions() {
      return ToolCallingChatOptions.builder().build();
    }
  }

  public static final class Customers {
    final List<String> asked = new ArrayList<>();

    public record Query(String code) {}

    @Tool(description = "Finds a customer")
    public Fixtures.Customer find(Query query) {
      asked.add(query.code());
      return Fixtures.CUSTOMER;
    }
  }

  private static String streamed(ChatClient.ChatClientRequestSpec request) {
    return String.join("", request.stream().content().collectList().block());
  }

  private String say(String conversation, String text, String reply) {
    model.willSay(List.of(reply));
    return client
        .prompt(text)
        .advisors(spec -> spec.param(ChatMemory.CONVERSATION_ID, conversation))
        .call()
        .content();
  }

  @Test
  void pseudonymsLastThroughAConversationAndNoFurther() {
    say("a", PROMPT, "Noted.");

    assertThat(say("a", "Grace Hopper agrees.", "PERSON_2 and PERSON_1"))
        .isEqualTo("Grace Hopper and Ada Lovelace");
    assertThat(say("b", "Alan Turing agrees.", "PERSON_1 at EMAIL_1"))
        .isEqualTo("Alan Turing at EMAIL_1");
    assertThat(model.seen)
        .extracting(Prompt::getContents)
        .containsExactly(
            "PERSON_1 wrote from EMAIL_1 about CODE_1.", "PERSON_2 agrees.", "PERSON_1 agrees.");
  }

  @Test
  void systemMessageAndRememberedRepliesAreHiddenToo() {
    ChatMemory memory = MessageWindowChatMemory.builder().build();
    for (String text : List.of(PROMPT, "Go on.")) {
      model.willSay(List.of("I will write to EMAIL_1."));
      client
          .prompt(text)
          .system("You assist Grace Hopper.")
          .advisors(MessageChatMemoryAdvisor.builder(memory).build())
          .advisors(spec -> spec.param(ChatMemory.CONVERSATION_ID, "a"))
          .call()
          .content();
    }

    assertThat(model.seen.get(1).getContents())
        .contains("You assist PERSON_1.", "I will write to EMAIL_1.")
        .doesNotContain("Ada", "ada@", "Grace");
    assertThat(memory.get("a").get(1).getText()).isEqualTo("I will write to ada@example.org.");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void toolsGetOriginalsAndTheirResultsAreHidden(boolean streams) {
    var call =
        new AssistantMessage.ToolCall("1", "function", "find", "{\"query\":{\"code\":\"CODE_1\"}}");
    model.replies.add(List.of(AssistantMessage.builder().toolCalls(List.of(call)).build()));
    model.willSay(List.of("It is PERSON_2"));
    Customers customers = new Customers();
    var request = client.prompt(PROMPT).tools(customers);

    assertThat(streams ? streamed(request) : request.call().content())
        .isEqualTo("It is Grace Hopper");
    assertThat(customers.asked).containsExactly(AWKWARD);
    var sent = model.seen.get(1).getInstructions();
    assertThat(((AssistantMessage) sent.get(1)).getToolCalls()).containsExactly(call);
    assertThat(((ToolResponseMessage) sent.get(2)).getResponses().get(0).responseData())
        .isEqualTo(Fixtures.HIDDEN_CUSTOMER);
  }

  @Test
  void structuredOutputStaysValid() {
    model.willSay(List.of("```json\n{\"code\": \"CODE_1\"}\n```"));

    assertThat(client.prompt(PROMPT).call().entity(Customers.Query.class).code())
        .isEqualTo(AWKWARD);
  }

  @Provide
  Arbitrary<String> replies() {
    return Fixtures.replies();
  }

  @Property(tries = 8, seed = "1")
  void streamIsRestoredWhereverItIsCut(@ForAll("replies") String reply) {
    for (List<String> chunks : Fixtures.cuts(reply)) {
      model.willSay(chunks);
      assertThat(streamed(client.prompt(PROMPT))).isEqualTo(Fixtures.restored(reply));
    }
  }

  @Test
  void whatCannotBeRedactedIsNotSent() {
    ChatClient broken =
        ChatClient.builder(model)
            .defaultAdvisors(new RedactionAdvisor(Fixtures.closedRedactor()))
            .build();
    var image = new ByteArrayResource(new byte[1]);
    var withImage = client.prompt().user(u -> u.text("See").media(MimeTypeUtils.IMAGE_PNG, image));

    assertThatThrownBy(() -> broken.prompt(PROMPT).call().content()).hasMessageContaining("closed");
    assertThatThrownBy(() -> streamed(broken.prompt(PROMPT))).hasStackTraceContaining("closed");
    assertThatThrownBy(() -> withImage.call().content()).hasMessageContaining("image/png");
    assertThat(model.seen).isEmpty();
  }
}
