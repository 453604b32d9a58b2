package org.nestner.integrations.langchain4j;

import dev.langchain4j.model.chat.response.ChatModelStreamingEvent;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.chat.response.CompleteResponse;
import dev.langchain4j.model.chat.response.CompleteToolCall;
import dev.langchain4j.model.chat.response.PartialResponse;
import dev.langchain4j.model.chat.response.PartialResponseContext;
import dev.langchain4j.model.chat.response.PartialThinking;
import dev.langchain4j.model.chat.response.PartialToolCall;
import dev.langchain4j.model.chat.response.StreamingChatResponseHandler;
import java.util.concurrent.Flow;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.SubmissionPublisher;

/** Hands a streamed response to a reactive subscriber, at the subscriber's pace. */
final class PublishingHandler implements StreamingChatResponseHandler {
  private static final int MAX_BUFFERED_EVENTS = 1 << 16;

  private final SubmissionPublisher<ChatModelStreamingEvent> events =
      new SubmissionPublisher<>(ForkJoinPool.commonPool(), MAX_BUFFERED_EVENTS);

  PublishingHandler(Flow.Subscriber<? super ChatModelStreamingEvent> subscriber) {
    events.subscribe(subscriber);
  }

  @Override
  public void onPartialResponse(String chunk) {
    events.submit(new PartialResponse(chunk));
  }

  @Override
  public void onPartialResponse(PartialResponse chunk, PartialResponseContext context) {
    if (events.hasSubscribers()) {
      events.submit(chunk);
    } else {
      context.streamingHandle().cancel();
    }
  }

  @Override
  public void onPartialThinking(PartialThinking thinking) {
    events.submit(thinking);
  }

  @Override
  public void onPartialToolCall(PartialToolCall chunk) {
    events.submit(chunk);
  }

  @Override
  public void onCompleteToolCall(CompleteToolCall call) {
    events.submit(call);
  }

  @Override
  public void onCompleteResponse(ChatResponse response) {
    events.submit(new CompleteResponse(response));
    events.close();
  }

  @Override
  public void onError(Throwable error) {
    events.closeExceptionally(error);
  }
}
