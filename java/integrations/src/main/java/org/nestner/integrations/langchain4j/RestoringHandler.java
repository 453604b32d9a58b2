package org.nestner.integrations.langchain4j;

import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.chat.response.CompleteToolCall;
import dev.langchain4j.model.chat.response.PartialResponse;
import dev.langchain4j.model.chat.response.PartialResponseContext;
import dev.langchain4j.model.chat.response.PartialThinking;
import dev.langchain4j.model.chat.response.PartialThinkingContext;
import dev.langchain4j.model.chat.response.PartialToolCall;
import dev.langchain4j.model.chat.response.PartialToolCallContext;
import dev.langchain4j.model.chat.response.StreamingChatResponseHandler;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.nestner.integrations.internal.ReplyRestorer;
import org.nestner.redact.Restorer;

/** Restores the text and each tool call of one streamed response. */
final class RestoringHandler implements StreamingChatResponseHandler {
  private final Exchange exchange;
  private final StreamingChatResponseHandler handler;
  private final Channel text;
  private final Map<Integer, Channel> toolCalls = new LinkedHashMap<>();

  /** What is held back at the end goes the way of the last chunk. Empty chunks are not allowed. */
  private static final class Channel {
    private final Restorer restorer;
    private Consumer<String> receiver = unused -> {};

    Channel(Restorer restorer) {
      this.restorer = restorer;
    }

    void next(String chunk, Consumer<String> newReceiver) {
      receiver = newReceiver;
      send(restorer.next(chunk));
    }

    void finish() {
      send(restorer.finish());
    }

    private void send(String restored) {
      if (!restored.isEmpty()) {
        receiver.accept(restored);
      }
    }
  }

  RestoringHandler(Exchange exchange, StreamingChatResponseHandler handler) {
    this.exchange = exchange;
    this.handler = handler;
    this.text = new Channel(new ReplyRestorer(exchange.mapping()));
  }

  @Override
  public void onPartialResponse(String chunk) {
    text.next(chunk, handler::onPartialResponse);
  }

  @Override
  public void onPartialResponse(PartialResponse chunk, PartialResponseContext context) {
    text.next(chunk.text(), part -> handler.onPartialResponse(new PartialResponse(part), context));
  }

  @Override
  public void onPartialThinking(PartialThinking thinking) {
    handler.onPartialThinking(thinking);
  }

  @Override
  public void onPartialThinking(PartialThinking thinking, PartialThinkingContext context) {
    handler.onPartialThinking(thinking, context);
  }

  @Override
  public void onPartialToolCall(PartialToolCall chunk) {
    nextOfCall(chunk, handler::onPartialToolCall);
  }

  @Override
  public void onPartialToolCall(PartialToolCall chunk, PartialToolCallContext context) {
    nextOfCall(chunk, restored -> handler.onPartialToolCall(restored, context));
  }

  @Override
  public void onCompleteToolCall(CompleteToolCall call) {
    Channel channel = toolCalls.remove(call.index());
    if (channel != null) {
      channel.finish();
    }
    handler.onCompleteToolCall(
        new CompleteToolCall(call.index(), exchange.restore(call.toolExecutionRequest())));
  }

  @Override
  public void onUnmappedRawEvent(Object event) {
    handler.onUnmappedRawEvent(event);
  }

  @Override
  public void onCompleteResponse(ChatResponse response) {
    text.finish();
    toolCalls.values().forEach(Channel::finish);
    handler.onCompleteResponse(exchange.restore(response));
  }

  @Override
  public void onError(Throwable error) {
    handler.onError(error);
  }

  private void nextOfCall(PartialToolCall chunk, Consumer<PartialToolCall> receiver) {
    PartialToolCall.Builder call =
        PartialToolCall.builder().index(chunk.index()).id(chunk.id()).name(chunk.name());
    toolCalls
        .computeIfAbsent(
            chunk.index(), index -> new Channel(exchange.mapping().restorer(ReplyRestorer::escape)))
        .next(
            chunk.partialArguments(), part -> receiver.accept(call.partialArguments(part).build()));
  }
}
