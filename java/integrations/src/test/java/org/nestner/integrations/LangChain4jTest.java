package org.nestner.integrations;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.nestner.integrations.Fixtures.AWKWARD;
import static org.nestner.integrations.Fixtures.PROMPT;
import static org.nestner.integrations.Fixtures.REDACTOR;

import dev.langchain4j.agent.tool.P;
import dev.langchain4j.agent.tool.Tool;
import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ImageContent;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.memory.chat.MessageWindowChatMemory;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.StreamingChatModel;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.chat.response.CompleteToolCall;
import dev.langchain4j.model.chat.response.PartialToolCall;
import dev.langchain4j.model.chat.response.StreamingChatResponseHandler;
import dev.langchain4j.service.AiServices;
import dev.langchain4j.service.MemoryId;
import dev.langchain4j.service.TokenStream;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.nestner.integrations.langchain4j.RedactingChatModel;
import org.nestner.integrations.langchain4j.RedactingStreamingChatModel;
import reactor.adapter.JdkFlowAdapter;

class LangChain4jTest {
  private final Queue<AiMessage> replies = new ArrayDeque<>();
  private final List<ChatRequest> seen = new ArrayList<>();
  private final Customers customers = new Customers();

  private final ChatModel model =
      new ChatModel() {
        @Override
        public ChatResponse doChat(ChatRequest request) {
          seen.add(request);
          return ChatResponse.builder().aiMessage(replies.remove()).build();
        }

        @Override
        public CompletableFuture<ChatResponse> doChatAsync(ChatRequest request) {
          return CompletableFuture.completedFuture(doChat(request));
        }
      };

  interface Assistant {
    String chat(@MemoryId String id, @dev.langchain4j.service.UserMessage String text);

    TokenStream stream(@MemoryId String id, @dev.langchain4j.service.UserMessage String text);
  }

  public static final class Customers {
    final List<String> asked = new ArrayList<>();

    @Tool
    public Fixtures.Customer find(@P(name = "code") String code) {
      asked.add(code);
      return Fixtures.CUSTOMER;
    }
  }

  static final class Collector implements StreamingChatResponseHandler {
    final StringBuilder text = new StringBuilder();
    final StringBuilder arguments = new StringBuilder();
    final List<String> calls = new ArrayList<>();
    final CompletableFuture<ChatResponse> end = new CompletableFuture<>();

    @Override
    public void onPartialResponse(String chunk) {
      text.append(chunk);
    }

    @Override
    public void onPartialToolCall(PartialToolCall chunk) {
      arguments.append(chunk.partialArguments());
    }

    @Override
    public void onCompleteToolCall(CompleteToolCall call) {
      calls.add(call.toolExecutionRequest().arguments());
    }

    @Override
    public void onCompleteResponse(ChatResponse response) {
      end.complete(response);
    }

    @Override
    public void onError(Throwable error) {
      end.completeExceptionally(error);
    }
  }

  /** Streams the next reply, with these chunks as its text or as its tool call's arguments. */
  private StreamingChatModel streaming(List<String> chunks) {
    return new StreamingChatModel() {
      @Override
      public void doChat(ChatRequest request, StreamingChatResponseHandler handler) {
        ChatResponse response = model.doChat(request);
        if (response.aiMessage().hasToolExecutionRequests()) {
          var call = PartialToolCall.builder().index(0).id("1").name("find");
          chunks.forEach(chunk -> handler.onPartialToolCall(call.partialArguments(chunk).build()));
          handler.onCompleteToolCall(
              new CompleteToolCall(0, response.aiMessage().toolExecutionRequests().get(0)));
        } else {
          chunks.forEach(handler::onPartialResponse);
        }
        handler.onCompleteResponse(response);
      }
    };
  }

  private Assistant assistant(int window) {
    return AiServices.builder(Assistant.class)
        .chatModel(new RedactingChatModel(model, REDACTOR))
        .streamingChatModel(new RedactingStreamingChatModel(streaming(List.of()), REDACTOR))
        .chatRequestTransformer(RedactingChatModel::inConversation)
        .chatMemoryProvider(id -> MessageWindowChatMemory.withMaxMessages(window))
        .tools(customers)
        .build();
  }

  private static AiMessage toolCall(String arguments) {
    return AiMessage.from(
        ToolExecutionRequest.builder().id("1").name("find").arguments(arguments).build());
  }

  @Test
  void pseudonymsLastThroughAConversationAndNoFurther() {
    Assistant assistant = assistant(1);
    List.of("Noted.", "PERSON_2 and PERSON_1", "PERSON_1 at EMAIL_1")
        .forEach(reply -> replies.add(AiMessage.from(reply)));
    assistant.chat("a", PROMPT);

    assertThat(assistant.chat("a", "Grace Hopper agrees."))
        .isEqualTo("Grace Hopper and Ada Lovelace");
    assertThat(assistant.chat("b", "Alan Turing agrees.")).isEqualTo("Alan Turing at EMAIL_1");
    assertThat(seen)
        .flatMap(ChatRequest::messages)
        .filteredOn(UserMessage.class::isInstance)
        .containsExactly(
            UserMessage.from("PERSON_1 wrote from EMAIL_1 about CODE_1."),
            UserMessage.from("PERSON_2 agrees."),
            UserMessage.from("PERSON_1 agrees."));
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void toolsGetOriginalsAndTheirResultsAreHidden(boolean streams) {
    Assistant assistant = assistant(3);
    AiMessage call = toolCall("{\"code\":\"CODE_1\"}");
    replies.addAll(List.of(AiMessage.from("Noted."), call, AiMessage.from("PERSON_2, PERSON_1")));
    String answer = "";
    // By the last request, the first message has left the window.
    for (String text : List.of(PROMPT, "Look it up.")) {
      if (streams) {
        Collector out = new Collector();
        assistant.stream("a", text)
            .onPartialResponse(out::onPartialResponse)
            .onCompleteResponse(out::onCompleteResponse)
            .onError(out::onError)
            .start();
        answer = out.end.join().aiMessage().text();
      } else {
        answer = assistant.chat("a", text);
      }
    }

    assertThat(answer).isEqualTo("Grace Hopper, Ada Lovelace");
    assertThat(customers.asked).containsExactly(AWKWARD);
    assertThat(seen.get(2).messages().get(1)).isEqualTo(call);
    assertThat(((ToolExecutionResultMessage) seen.get(2).messages().get(2)).text())
        .isEqualTo(Fixtures.HIDDEN_CUSTOMER);
  }

  @Provide
  Arbitrary<String> texts() {
    return Fixtures.replies();
  }

  @Property(tries = 8, seed = "1")
  void textIsRestoredWhereverItIsCut(@ForAll("texts") String reply) {
    for (List<String> chunks : Fixtures.cuts(reply)) {
      replies.add(AiMessage.from(reply));
      Collector out = new Collector();
      new RedactingStreamingChatModel(streaming(chunks), REDACTOR).chat(PROMPT, out);

      assertThat(out.text.toString())
          .isEqualTo(out.end.join().aiMessage().text())
          .isEqualTo(Fixtures.restored(reply));
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void jsonStaysValidWhereverItIsCut(boolean isToolCall) {
    String json = "{\"code\":\"CODE_1\"}";
    for (List<String> chunks : Fixtures.cuts(json)) {
      replies.add(isToolCall ? toolCall(json) : AiMessage.from(json));
      Collector out = new Collector();
      new RedactingStreamingChatModel(streaming(chunks), REDACTOR).chat(PROMPT, out);

      String expected = "{\"code\":\"Bo \\\"Zed\\\" A\\\\B\"}";
      assertThat((isToolCall ? out.arguments : out.text).toString()).isEqualTo(expected);
      assertThat(out.calls).isEqualTo(isToolCall ? List.of(expected) : List.of());
    }
  }

  @Test
  void futuresAndPublishersAreRestored() {
    replies.addAll(List.of(AiMessage.from("Hi PERSON_1"), AiMessage.from("Hi PERSON_1")));
    var streaming =
        new RedactingStreamingChatModel(streaming(List.of("Hi PER", "SON_1")), REDACTOR);

    assertThat(new RedactingChatModel(model, REDACTOR).chatAsync(PROMPT).join())
        .isEqualTo("Hi Ada Lovelace");
    assertThat(JdkFlowAdapter.flowPublisherToFlux(streaming.chat(PROMPT)).collectList().block())
        .containsExactly("Hi ", "Ada Lovelace");
    assertThat(seen.toString()).doesNotContain("Ada");
  }

  @Test
  void whatCannotBeRedactedIsNotSent() {
    Collector out = new Collector();
    new RedactingStreamingChatModel(streaming(List.of()), Fixtures.closedRedactor())
        .chat(PROMPT, out);
    ChatModel broken = new RedactingChatModel(model, Fixtures.closedRedactor());
    UserMessage image = UserMessage.from(ImageContent.from("AA==", "image/png"));

    assertThat(out.end).isCompletedExceptionally();
    assertThat(broken.chatAsync(PROMPT)).isCompletedExceptionally();
    assertThatThrownBy(() -> broken.chat(PROMPT)).hasMessageContaining("closed");
    assertThatThrownBy(() -> new RedactingChatModel(model, REDACTOR).chat(image))
        .hasMessageContaining("IMAGE");
    assertThat(seen).isEmpty();
  }
}
