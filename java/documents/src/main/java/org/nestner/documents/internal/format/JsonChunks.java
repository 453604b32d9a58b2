package org.nestner.documents.internal.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonStreamContext;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import java.io.FilterReader;
import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.nestner.corpus.internal.InputException;
import org.nestner.corpus.internal.read.Encodings;

/** JSON: one record, or for a long document one for each section. Jackson checks the syntax. */
final class JsonChunks implements Chunks {
  private static final JsonFactory JSON =
      JsonFactory.builder()
          .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
          .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
          .build();

  private static final String BETWEEN_TOKENS = " \t\r\n,:\uFEFF";
  private static final int KEYS_OF_CONTEXT = 3;

  private final StringBuilder source = new StringBuilder();
  private final Deque<Set<String>> keysOfObjects = new ArrayDeque<>();
  private final JsonParser parser;
  private final Context context;
  private int at;

  JsonChunks(Reader in, Context context) throws IOException {
    this.context = context;
    parser =
        JSON.createParser(
            new FilterReader(in) {
              @Override
              public int read(char[] buffer, int offset, int length) throws IOException {
                int count = super.read(buffer, offset, length);
                source.append(buffer, offset, Math.max(0, count));
                Context.requireShort(context.file(), source.length());
                return count;
              }
            });
  }

  private JsonChunks(String line, Context context) throws IOException {
    this.context = context;
    source.append(line);
    // Files that were joined have a byte-order mark on any line.
    parser = JSON.createParser(line.startsWith("\uFEFF") ? line.substring(1) : line);
  }

  static Chunk ofLine(String line, String origin, Context context) throws IOException {
    return new Chunk(origin, line, new JsonChunks(line, context).read(Integer.MAX_VALUE));
  }

  /** Whether a text is JSON, or would be if it went on. */
  static boolean startsAsJson(String text, boolean isWhole) {
    try (JsonParser tokens = JSON.createParser(text)) {
      while (tokens.nextToken() != null) {
        tokens.finishToken();
      }
      return true;
    } catch (JsonProcessingException e) {
      JsonLocation place = e.getLocation();
      return !isWhole && place != null && place.getCharOffset() >= text.length() - "false".length();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Jackson's own messages quote the input, which is personal data. */
  static String problem(JsonProcessingException failure) {
    JsonLocation place = failure.getLocation();
    return place == null
        ? "the JSON is nested too deeply, or has a number or a key that is too long"
        : "broken JSON at column %s. --input-format text reads the file as plain text"
            .formatted(place.getColumnNr());
  }

  @Override
  public @Nullable Chunk next() throws IOException {
    String origin = context.origin(parser.currentLocation().getLineNr());
    List<Value> values;
    try {
      values = parser.isClosed() ? List.of() : read(Context.SECTION);
    } catch (JsonProcessingException e) {
      throw new InputException(context.origin(parser.currentLocation().getLineNr()), problem(e));
    }
    String text = source.substring(0, at);
    if (Encodings.hasBadBytes(text)) {
      // Without one of its sections, the rest would be no JSON.
      throw new InputException(
          origin, Encodings.problem(requireNonNullElse(context.encoding(), UTF_8)));
    }
    source.delete(0, at);
    at = 0;
    return text.isEmpty() ? null : new Chunk(origin, text, values);
  }

  /** Reads to the end, or past a length to the end of an object in a list. */
  private List<Value> read(long length) throws IOException {
    List<Value> values = new ArrayList<>();
    for (JsonToken token; (token = parser.nextToken()) != null; ) {
      String text = parser.getText();
      while (BETWEEN_TOKENS.indexOf(source.charAt(at)) >= 0) {
        at++;
      }
      int start = at;
      boolean isString = token == JsonToken.FIELD_NAME || token == JsonToken.VALUE_STRING;
      at = isString ? endOfString(start) : start + text.length();
      switch (token) {
        case START_OBJECT -> keysOfObjects.push(new HashSet<>());
        case END_OBJECT -> keysOfObjects.pop();
        case FIELD_NAME ->
            values.add(JsonValues.key(source, start, at, text, keysOfObjects.element()));
        case VALUE_STRING ->
            values.add(JsonValues.string(path(), source, start, at, text, context));
        case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT ->
            values.add(JsonValues.number(path(), text, start));
        default -> {}
      }
      boolean endsRecord = token.isStructEnd() && !parser.getParsingContext().inObject();
      if (at >= (endsRecord ? length : 2 * length)) {
        return values;
      }
    }
    at = source.length();
    parser.close();
    return values;
  }

  private int endOfString(int start) {
    int end = start + 1;
    while (source.charAt(end) != '"') {
      end += source.charAt(end) == '\\' ? 2 : 1;
    }
    return end + 1;
  }

  /** The last keys above the present value, as in {@code user.name}. */
  private String path() {
    Deque<String> keys = new ArrayDeque<>();
    for (JsonStreamContext level = parser.getParsingContext();
        level != null && keys.size() < KEYS_OF_CONTEXT;
        level = level.getParent()) {
      if (level.hasCurrentName()) {
        keys.push(level.getCurrentName());
      }
    }
    return String.join(".", keys);
  }
}
