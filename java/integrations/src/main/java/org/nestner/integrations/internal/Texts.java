package org.nestner.integrations.internal;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonStreamContext;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.nestner.redact.Field;
import org.nestner.redact.Redaction;

/**
 * Redacts the texts of a prompt or a log event as one record, whatever classes a framework keeps
 * them in.
 */
public final class Texts {
  private static final JsonFactory JSON = new JsonFactory();

  private final Function<Field, String> replace;

  private Texts(Function<Field, String> replace) {
    this.replace = replace;
  }

  /**
   * Gives a redacted copy.
   *
   * @param copy makes the copy, and passes each text through its argument. It runs twice: to
   *     collect the texts, and to put the redacted ones in their places.
   */
  public static <T> T redact(
      Function<List<Field>, List<Redaction>> redactRecord, Function<Texts, T> copy) {
    List<Field> fields = new ArrayList<>();
    var unused =
        copy.apply(
            new Texts(
                field -> {
                  fields.add(field);
                  return field.text();
                }));
    Iterator<Redaction> redacted = redactRecord.apply(fields).iterator();
    return copy.apply(new Texts(field -> redacted.next().text()));
  }

  /** The error for a part of a prompt that is not text. */
  public static IllegalArgumentException refusal(String part) {
    return new IllegalArgumentException(
        "The prompt was not sent: it holds " + part + ", and only text can be redacted.");
  }

  public String prose(@Nullable String text) {
    return named("", text == null ? "" : text);
  }

  public String named(String name, String text) {
    return replace.apply(new Field(name, text));
  }

  /** JSON stays valid, and its keys count as context. Anything else is taken as prose. */
  public String data(@Nullable String text) {
    if (text == null || !isJson(text)) {
      return prose(text);
    }
    StringWriter copy = new StringWriter();
    try (JsonParser in = JSON.createParser(text);
        JsonGenerator out = JSON.createGenerator(copy)) {
      while (in.nextToken() != null) {
        copyToken(in, out);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return copy.toString();
  }

  private void copyToken(JsonParser in, JsonGenerator out) throws IOException {
    JsonToken token = in.currentToken();
    if (token == JsonToken.FIELD_NAME) {
      out.writeFieldName(prose(in.getText()));
    } else if (token == JsonToken.VALUE_STRING || token.isNumeric()) {
      String value = named(pathOf(in.getParsingContext()), in.getText());
      if (token.isNumeric() && value.equals(in.getText())) {
        out.writeNumber(value);
      } else {
        out.writeString(value);
      }
    } else {
      out.copyCurrentEvent(in);
    }
  }

  private static String pathOf(JsonStreamContext context) {
    if (context.inRoot()) {
      return "";
    }
    String outer = pathOf(context.getParent());
    if (context.inArray()) {
      return outer;
    }
    return outer.isEmpty() ? context.getCurrentName() : outer + "." + context.getCurrentName();
  }

  private static boolean isJson(String text) {
    try (JsonParser in = JSON.createParser(text)) {
      JsonToken first = in.nextToken();
      in.skipChildren();
      return first != null && !first.isNumeric() && in.nextToken() == null;
    } catch (IOException e) {
      return false;
    }
  }
}
