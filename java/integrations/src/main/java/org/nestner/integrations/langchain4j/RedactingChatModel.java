package org.nestner.integrations.langchain4j;

import static java.util.Objects.requireNonNull;

import dev.langchain4j.model.ModelProvider;
import dev.langchain4j.model.chat.Capability;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.ChatRequestOptions;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.request.ChatRequestParameters;
import dev.langchain4j.model.chat.response.ChatResponse;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.nestner.integrations.Conversations;
import org.nestner.redact.Redactor;

/**
 * Hides personal data from a model, and restores it in replies and tool calls.
 *
 * <pre>{@code
 * Assistant assistant = AiServices.builder(Assistant.class)
 *     .chatModel(new RedactingChatModel(model, redactor))
 *     .chatRequestTransformer(RedactingChatModel::inConversation)
 *     .build();
 * }</pre>
 *
 * <p>It wraps the model because a guardrail can rewrite neither the system message nor what passes
 * to and from tools. A request that cannot be redacted, such as one with an image, fails and is not
 * sent. The wrapped model's listeners see only pseudonyms. Thread-safe.
 */
public final class RedactingChatModel implements ChatModel {
  private final ChatModel model;
  private final Redactor redactor;
  private final Conversations conversations;

  /** Keeps conversations within the default limits. The caller closes the redactor. */
  public RedactingChatModel(ChatModel model, Redactor redactor) {
    this(model, redactor, new Conversations());
  }

  /** Keeps its pseudonyms in these conversations. */
  public RedactingChatModel(ChatModel model, Redactor redactor, Conversations conversations) {
    this.model = requireNonNull(model, "model");
    this.redactor = requireNonNull(redactor, "redactor");
    this.conversations = requireNonNull(conversations, "conversations");
  }

  /**
   * Marks a request as part of a conversation, for this class or {@link
   * RedactingStreamingChatModel}. A request with no mark gets pseudonyms of its own.
   */
  public static ChatRequest inConversation(ChatRequest request, Object id) {
    return Exchange.inConversation(request, id);
  }

  @Override
  public ChatResponse chat(ChatRequest request, ChatRequestOptions options) {
    Exchange exchange = Exchange.redact(request, redactor, conversations);
    return exchange.restore(model.chat(exchange.request(), options));
  }

  @Override
  public ChatResponse doChat(ChatRequest request) {
    return chat(request, ChatRequestOptions.EMPTY);
  }

  @Override
  public CompletableFuture<ChatResponse> chatAsync(
      ChatRequest request, ChatRequestOptions options) {
    Exchange exchange;
    try {
      exchange = Exchange.redact(request, redactor, conversations);
    } catch (RuntimeException e) {
      return CompletableFuture.failedFuture(e);
    }
    CompletableFuture<ChatResponse> sent = model.chatAsync(exchange.request(), options);
    CompletableFuture<ChatResponse> restored = sent.thenApply(exchange::restore);
    // Cancelling a future does not by itself reach the one that it depends on.
    var unused = restored.whenComplete((response, error) -> sent.cancel(true));
    return restored;
  }

  @Override
  public CompletableFuture<ChatResponse> doChatAsync(ChatRequest request) {
    return chatAsync(request, ChatRequestOptions.EMPTY);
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
