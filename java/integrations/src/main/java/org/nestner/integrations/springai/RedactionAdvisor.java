package org.nestner.integrations.springai;

import static java.util.Objects.requireNonNull;

import java.util.List;
import org.nestner.integrations.Conversations;
import org.nestner.integrations.internal.Texts;
import org.nestner.redact.Mapping;
import org.nestner.redact.Redactor;
import org.springframework.ai.chat.client.ChatClientRequest;
import org.springframework.ai.chat.client.ChatClientResponse;
import org.springframework.ai.chat.client.advisor.api.CallAdvisor;
import org.springframework.ai.chat.client.advisor.api.CallAdvisorChain;
import org.springframework.ai.chat.client.advisor.api.StreamAdvisor;
import org.springframework.ai.chat.client.advisor.api.StreamAdvisorChain;
import org.springframework.ai.chat.memory.ChatMemory;
import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.chat.messages.AssistantMessage.ToolCall;
import org.springframework.ai.chat.messages.Message;
import org.springframework.ai.chat.messages.SystemMessage;
import org.springframework.ai.chat.messages.ToolResponseMessage;
import org.springframework.ai.chat.messages.ToolResponseMessage.ToolResponse;
import org.springframework.ai.chat.messages.UserMessage;
import org.springframework.ai.chat.prompt.Prompt;
import org.springframework.ai.content.MediaContent;
import org.springframework.util.ClassUtils;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/**
 * Hides personal data from the model, and restores it in replies and tool calls.
 *
 * <pre>{@code
 * ChatClient client = ChatClient.builder(model).defaultAdvisors(new RedactionAdvisor(redactor)).build();
 * }</pre>
 *
 * <p>It runs next to the model, so it also covers what memory, retrieval and tools add. Requests
 * with the same {@link ChatMemory#CONVERSATION_ID} share their pseudonyms. A prompt that cannot be
 * redacted, such as one with an image, fails and is not sent. Thread-safe.
 */
public final class RedactionAdvisor implements CallAdvisor, StreamAdvisor {
  private static final String TOOL_LOOP =
      "org.springframework.ai.chat.client.advisor.ToolCallingAdvisor";

  private final Redactor redactor;
  private final Conversations conversations;

  private record Redacted(ChatClientRequest request, Mapping mapping) {}

  /** Keeps conversations within the default limits. The caller closes the redactor. */
  public RedactionAdvisor(Redactor redactor) {
    this(redactor, new Conversations());
  }

  /** Keeps its pseudonyms in these conversations. */
  public RedactionAdvisor(Redactor redactor, Conversations conversations) {
    if (!ClassUtils.isPresent(TOOL_LOOP, CallAdvisor.class.getClassLoader())) {
      throw new IllegalStateException(
          "RedactionAdvisor needs Spring AI 2.0 or later. Earlier versions send the results of"
              + " tools to the model without passing an advisor.");
    }
    this.redactor = requireNonNull(redactor, "redactor");
    this.conversations = requireNonNull(conversations, "conversations");
  }

  @Override
  public ChatClientResponse adviseCall(ChatClientRequest request, CallAdvisorChain chain) {
    Redacted redacted = redact(request);
    return new ResponseRestorer(redacted.mapping).whole(chain.nextCall(redacted.request));
  }

  @Override
  public Flux<ChatClientResponse> adviseStream(
      ChatClientRequest request, StreamAdvisorChain chain) {
    return Mono.fromSupplier(() -> redact(request))
        .subscribeOn(Schedulers.boundedElastic())
        .flatMapMany(
            redacted ->
                new ResponseRestorer(redacted.mapping).stream(chain.nextStream(redacted.request)));
  }

  @Override
  public String getName() {
    return "nestner redaction";
  }

  /** Only the model itself comes later. */
  @Override
  public int getOrder() {
    return LOWEST_PRECEDENCE - 1;
  }

  private Redacted redact(ChatClientRequest request) {
    Prompt prompt = request.prompt();
    return conversations.withMapping(
        request.context().get(ChatMemory.CONVERSATION_ID),
        mapping -> {
          List<Message> messages =
              Texts.redact(
                  fields -> redactor.redactRecord(fields, mapping),
                  texts -> prompt.getInstructions().stream().map(m -> copy(m, texts)).toList());
          Prompt redacted = prompt.mutate().messages(messages).build();
          return new Redacted(request.mutate().prompt(redacted).build(), mapping);
        });
  }

  private static Message copy(Message message, Texts texts) {
    if (message instanceof MediaContent content && !content.getMedia().isEmpty()) {
      throw Texts.refusal(content.getMedia().get(0).getMimeType().toString());
    }
    if (message instanceof UserMessage user) {
      return user.mutate().text(texts.prose(user.getText())).build();
    }
    if (message instanceof SystemMessage system) {
      return system.mutate().text(texts.prose(system.getText())).build();
    }
    if (message instanceof AssistantMessage assistant) {
      String text = assistant.getText();
      return assistant
          .mutate()
          .content(text == null ? null : texts.data(text))
          .toolCalls(
              assistant.getToolCalls().stream()
                  .map(c -> new ToolCall(c.id(), c.type(), c.name(), texts.data(c.arguments())))
                  .toList())
          .build();
    }
    if (message instanceof ToolResponseMessage tools) {
      return ToolResponseMessage.builder()
          .metadata(tools.getMetadata())
          .responses(
              tools.getResponses().stream()
                  .map(r -> new ToolResponse(r.id(), r.name(), texts.data(r.responseData())))
                  .toList())
          .build();
    }
    throw Texts.refusal("a " + message.getClass().getName());
  }
}
