package org.nestner.integrations.langchain4j;

import static java.util.Objects.requireNonNull;

import dev.langchain4j.model.ModelProvider;
import dev.langchain4j.model.chat.Capability;
import dev.langchain4j.model.chat.ChatRequestOptions;
import dev.langchain4j.model.chat.StreamingChatModel;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.request.ChatRequestParameters;
import dev.langchain4j.model.chat.response.ChatModelStreamingEvent;
import dev.langchain4j.model.chat.response.StreamingChatResponseHandler;
import java.util.Set;
import java.util.concurrent.Flow;
import org.nestner.integrations.Conversations;
import org.nestner.redact.Redactor;

/** Like {@link RedactingChatModel}, for streams, wherever their chunks are cut. Thread-safe. */
public final class RedactingStreamingChatModel implements StreamingChatModel {
  private final StreamingChatModel model;
  private final Redactor redactor;
  private final Conversations conversations;

  /** Keeps conversations within the default limits. The caller closes the redactor. */
  public RedactingStreamingChatModel(StreamingChatModel model, Redactor redactor) {
    this(model, redactor, new Conversations());
  }

  /** Keeps its pseudonyms in these conversations. */
  public RedactingStreamingChatModel(
      StreamingChatModel model, Redactor redactor, Conversations conversations) {
    this.model = requireNonNull(model, "model");
    this.redactor = requireNonNull(redactor, "redactor");
    this.conversations = requireNonNull(conversations, "conversations");
  }

  @Override
  public void chat(
      ChatRequest request, ChatRequestOptions options, StreamingChatResponseHandler handler) {
    Exchange exchange;
    try {
      exchange = Exchange.redact(request, redactor, conversations);
    } catch (RuntimeException e) {
      handler.onError(e);
      return;
    }
    model.chat(exchange.request(), options, new RestoringHandler(exchange, handler));
  }

  @Override
  public void doChat(ChatRequest request, StreamingChatResponseHandler handler) {
    chat(request, ChatRequestOptions.EMPTY, handler);
  }

  @Override
  public Flow.Publisher<ChatModelStreamingEvent> doChat(ChatRequest request) {
    return subscriber -> {
      PublishingHandler handler = new PublishingHandler(subscriber);
      try {
        doChat(request, handler);
      } catch (RuntimeException e) {
        handler.onError(e);
      }
    };
  }

  @Override
  public ChatRequestParameters defaultRequestParameters() {
    return model.defaultRequestParameters();
  }

  @Override
  public Set<Capability> supportedCapabilities() {
    return model.supportedCapabilities();
  }

  @Override
  public ModelProvider provider() {
    return model.provider();
  }
}
