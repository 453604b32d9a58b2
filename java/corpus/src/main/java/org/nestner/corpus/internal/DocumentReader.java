package org.nestner.corpus.internal;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.nestner.internal.FileErrors;

/**
 * Streams the documents of inputs, in order.
 *
 * @param format the format of every input, or null to go by each one's name, then its content
 * @param annotated whether documents must carry their mentions
 */
public record DocumentReader(@Nullable InputFormat format, boolean annotated) {
  /** Receives documents. */
  public interface Sink {
    void accept(Document document);

    /** Called when no more input has arrived yet, so that what was read can be answered. */
    default void inputWouldBlock() {}
  }

  /** All annotated documents of a file or folder. */
  public static List<Document> readAnnotated(Path path) {
    List<Document> documents = new ArrayList<>();
    new DocumentReader(null, true).read(Input.of(List.of(path), System.in), documents::add);
    return documents;
  }

  public void read(List<Input> inputs, Sink sink) {
    for (Input input : inputs) {
      try (InputStream stream = input.opener().open();
          LineReader lines = new LineReader(input.description(), stream)) {
        if (!Files.isRegularFile(Path.of(input.name()))) {
          lines.beforeBlocking(sink::inputWouldBlock);
        }
        read(input, lines, sink);
      } catch (IOException e) {
        throw new InputException(input.description(), FileErrors.reason(e));
      }
    }
  }

  private void read(Input input, LineReader lines, Sink sink) throws IOException {
    StringBuilder text = new StringBuilder();
    String line = lines.next();
    while (line != null && withoutMark(line).isBlank()) {
      append(text, line, input);
      line = lines.next();
    }
    if (formatOf(input, line == null ? "" : withoutMark(line)) == InputFormat.JSONL) {
      for (; line != null; line = lines.next()) {
        String json = withoutMark(line);
        if (!json.isBlank()) {
          sink.accept(JsonLineParser.parse(json, lines.origin(), annotated));
        }
      }
      return;
    }
    if (annotated) {
      throw new InputException(
          input.description(),
          "plain text has no mentions. Give JSON Lines with \"entities\" on each line");
    }
    for (; line != null; line = lines.next()) {
      append(text, line, input);
    }
    sink.accept(Document.ofText(input.description(), input.name(), withoutMark(text.toString())));
  }

  private static void append(StringBuilder text, String line, Input input) {
    InputException.requireWithinLimit(input.description(), (long) text.length() + line.length());
    text.append(line);
  }

  private InputFormat formatOf(Input input, String firstLine) {
    return format != null
        ? format
        : InputFormat.ofName(input.name()).orElse(InputFormat.ofFirstLine(firstLine));
  }

  /** Drops a byte-order mark, which files joined by {@code cat} can have on any line. */
  private static String withoutMark(String line) {
    return line.startsWith("\uFEFF") ? line.substring(1) : line;
  }
}
