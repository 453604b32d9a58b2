package org.nestner.integrations.langchain4j;

import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.Content;
import dev.langchain4j.data.message.SystemMessage;
import dev.langchain4j.data.message.TextContent;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.response.ChatResponse;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.nestner.integrations.Conversations;
import org.nestner.integrations.internal.ReplyRestorer;
import org.nestner.integrations.internal.Texts;
import org.nestner.redact.Mapping;
import org.nestner.redact.Redactor;

/**
 * A redacted request, and the mapping that restores its response. A model's thinking is left as it
 * wrote it, pseudonyms and all, because providers sign it and want it back unchanged.
 */
record Exchange(ChatRequest request, Mapping mapping) {
  private static final String CONVERSATION = "nestner.conversation";

  static ChatRequest inConversation(ChatRequest request, Object id) {
    List<ChatMessage> messages =
        request.messages().stream()
            .map(message -> message instanceof UserMessage user ? tagged(user, id) : message)
            .toList();
    return request.toBuilder().messages(messages).build();
  }

  static Exchange redact(ChatRequest request, Redactor redactor, Conversations conversations) {
    Object id =
        UserMessage.findLast(request.messages())
            .map(user -> user.attributes().get(CONVERSATION))
            .orElse(null);
    return conversations.withMapping(
        id,
        mapping -> {
          List<ChatMessage> messages =
              Texts.redact(
                  fields -> redactor.redactRecord(fields, mapping),
                  texts -> request.messages().stream().map(m -> copy(m, texts)).toList());
          return new Exchange(request.toBuilder().messages(messages).build(), mapping);
        });
  }

  ChatResponse restore(ChatResponse response) {
    AiMessage message =
        rewrite(
            response.aiMessage(), text -> ReplyRestorer.restore(text, mapping), this::restoreJson);
    return response.toBuilder().aiMessage(message).build();
  }

  ToolExecutionRequest restore(ToolExecutionRequest call) {
    return rewrite(call, this::restoreJson);
  }

  private String restoreJson(String json) {
    return mapping.restore(json, ReplyRestorer::escape);
  }

  private static UserMessage tagged(UserMessage user, Object id) {
    Map<String, Object> attributes = new HashMap<>(user.attributes());
    attributes.put(CONVERSATION, id);
    return user.toBuilder().attributes(attributes).build();
  }

  private static ChatMessage copy(ChatMessage message, Texts texts) {
    if (message instanceof UserMessage user) {
      Map<String, Object> attributes = new HashMap<>(user.attributes());
      attributes.remove(CONVERSATION);
      return user.toBuilder()
          .name(user.name() == null ? null : texts.named("username", user.name()))
          .contents(rewrite(user.contents(), texts::prose))
          .attributes(attributes)
          .build();
    }
    if (message instanceof SystemMessage system) {
      return system.toBuilder().text(texts.prose(system.text())).build();
    }
    if (message instanceof AiMessage ai) {
      return rewrite(ai, texts::data, texts::data);
    }
    if (message instanceof ToolExecutionResultMessage result) {
      return result.toBuilder().contents(rewrite(result.contents(), texts::data)).build();
    }
    throw Texts.refusal("a " + message.getClass().getName());
  }

  private static AiMessage rewrite(
      AiMessage message, UnaryOperator<String> text, UnaryOperator<String> arguments) {
    return message.toBuilder()
        .text(message.text() == null ? null : text.apply(message.text()))
        .toolExecutionRequests(
            message.toolExecutionRequests().stream().map(call -> rewrite(call, arguments)).toList())
        .build();
  }

  private static ToolExecutionRequest rewrite(
      ToolExecutionRequest call, UnaryOperator<String> arguments) {
    return call.arguments() == null
        ? call
        : call.toBuilder().arguments(arguments.apply(call.arguments())).build();
  }

  private static List<Content> rewrite(List<Content> contents, UnaryOperator<String> text) {
    return contents.stream()
        .<Content>map(
            content -> {
              if (content instanceof TextContent part) {
                return TextContent.from(text.apply(part.text()));
              }
              throw Texts.refusal(content.type() + " content");
            })
        .toList();
  }
}
