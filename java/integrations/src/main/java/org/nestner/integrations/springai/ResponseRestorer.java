package org.nestner.integrations.springai;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import org.nestner.integrations.internal.ReplyRestorer;
import org.nestner.redact.Mapping;
import org.nestner.redact.Restorer;
import org.springframework.ai.chat.client.ChatClientResponse;
import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.chat.messages.AssistantMessage.ToolCall;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.chat.model.Generation;
import reactor.core.publisher.Flux;

/** Restores one response, whole or streamed. */
final class ResponseRestorer {
  /** Where a model that streams several choices says which one a chunk belongs to. */
  private static final String CHOICE = "index";

  private final Mapping mapping;
  private final Map<Integer, Restorer> choices = new TreeMap<>();
  private @Nullable ChatClientResponse lastChunk;

  ResponseRestorer(Mapping mapping) {
    this.mapping = mapping;
  }

  ChatClientResponse whole(ChatClientResponse response) {
    return restore(response, (choice, text) -> ReplyRestorer.restore(text, mapping));
  }

  Flux<ChatClientResponse> stream(Flux<ChatClientResponse> chunks) {
    return chunks.map(this::next).concatWith(Flux.defer(() -> Flux.fromIterable(heldBack())));
  }

  private ChatClientResponse next(ChatClientResponse chunk) {
    lastChunk = chunk;
    return restore(
        chunk,
        (choice, text) ->
            choices.computeIfAbsent(choice, unused -> new ReplyRestorer(mapping)).next(text));
  }

  private List<ChatClientResponse> heldBack() {
    List<ChatClientResponse> chunks = new ArrayList<>();
    choices.forEach(
        (choice, restorer) -> {
          String rest = restorer.finish();
          if (lastChunk != null && !rest.isEmpty()) {
            AssistantMessage message =
                AssistantMessage.builder().content(rest).properties(Map.of(CHOICE, choice)).build();
            chunks.add(with(lastChunk, List.of(new Generation(message))));
          }
        });
    return chunks;
  }

  private ChatClientResponse restore(
      ChatClientResponse response, BiFunction<Integer, String, String> restoreText) {
    ChatResponse reply = response.chatResponse();
    if (reply == null) {
      return response;
    }
    List<Generation> restored = new ArrayList<>();
    for (Generation generation : reply.getResults()) {
      AssistantMessage message = generation.getOutput();
      int choice =
          message.getMetadata().get(CHOICE) instanceof Number n ? n.intValue() : restored.size();
      String text = message.getText();
      restored.add(
          new Generation(
              message
                  .mutate()
                  .content(text == null ? null : restoreText.apply(choice, text))
                  .toolCalls(message.getToolCalls().stream().map(this::restoreCall).toList())
                  .build(),
              generation.getMetadata()));
    }
    return with(response, restored);
  }

  /** Spring AI's models join the pieces of a tool call before they stream it. */
  private ToolCall restoreCall(ToolCall call) {
    if (call.arguments() == null) {
      return call;
    }
    String arguments = mapping.restore(call.arguments(), ReplyRestorer::escape);
    return new ToolCall(call.id(), call.type(), call.name(), arguments);
  }

  private static ChatClientResponse with(
      ChatClientResponse response, List<Generation> generations) {
    ChatResponse old = response.chatResponse();
    return response
        .mutate()
        .chatResponse(
            old == null
                ? new ChatResponse(generations)
                : new ChatResponse(generations, old.getMetadata()))
        .build();
  }
}
