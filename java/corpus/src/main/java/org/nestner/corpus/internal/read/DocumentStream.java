package org.nestner.corpus.internal.read;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.commons.io.input.BoundedInputStream;
import org.jspecify.annotations.Nullable;
import org.nestner.corpus.Annotation;
import org.nestner.corpus.Document;
import org.nestner.corpus.InputFormat;
import org.nestner.corpus.ReadOptions;
import org.nestner.corpus.internal.Input;
import org.nestner.corpus.internal.InputException;
import org.nestner.corpus.internal.Warnings;
import org.nestner.internal.FileErrors;
import org.nestner.internal.text.Spaces;
import org.nestner.io.internal.Printable;

/** The documents of some inputs, one at a time. It holds no more than one in memory. */
public final class DocumentStream implements AutoCloseable {
  private final List<Part> parts;
  private final Context context;
  private Runnable beforeBlocking = () -> {};
  private Consumer<String> onSkip = problem -> {};
  private int opened;
  private long bytesBefore;
  private @Nullable BoundedInputStream stream;
  private @Nullable Parser parser;
  private @Nullable InputFormat lastFormat;

  public DocumentStream(List<Input> inputs, ReadOptions options, Warnings warnings) {
    this.parts = Part.of(inputs, options.format());
    this.context = new Context(options, warnings);
  }

  /** Sets what to do when no more input has arrived yet, so that what was read can be answered. */
  public void beforeBlocking(Runnable action) {
    beforeBlocking = action;
  }

  public void onSkip(Consumer<String> listener) {
    onSkip = listener;
  }

  public void skip(Document document, String problem) {
    context.skip(new BadRecord(document.origin(), problem));
  }

  /** Whether writing to this path would overwrite one of the inputs. */
  public boolean reads(Path path) throws IOException {
    for (Part part : parts) {
      if (part.input().isFile(path) || (part.standoff() != null && part.standoff().isFile(path))) {
        return true;
      }
    }
    return false;
  }

  /** What {@link #bytesRead} will reach, unless an input is a pipe. */
  public OptionalLong totalBytes() {
    return parts.stream().anyMatch(part -> part.input().isLive())
        ? OptionalLong.empty()
        : OptionalLong.of(
            parts.stream().mapToLong(part -> new File(part.input().name()).length()).sum());
  }

  public long bytesRead() {
    return bytesBefore + (stream == null ? 0 : stream.getCount());
  }

  /** The next document, or null after the last. */
  public @Nullable Document next() {
    while (parser != null || opened < parts.size()) {
      try {
        if (parser == null) {
          parser = open(parts.get(opened++));
        }
        Document document = parser.next();
        if (document != null) {

          if (context.requiresMentions() && document.tokens().isEmpty()) {
            warnOfSpaces(document);
          }
          return document;
        }
        close();
      } catch (BadRecord bad) {
        if (parts.size() == 1 && (parser == null || parser instanceof TextParser)) {
          // Nothing would be left to go on with.
          throw bad;
        }
        context.skip(bad);
        onSkip.accept(String.valueOf(bad.getMessage()));
      } catch (IOException e) {
        throw unreadable(e);
      }
    }
    return null;
  }

  @Override
  public void close() {
    parser = null;
    try {
      if (stream != null) {
        bytesBefore = bytesRead();
        stream.close();
        stream = null;
      }
    } catch (IOException e) {
      throw unreadable(e);
    }
  }

  private void warnOfSpaces(Document document) {
    for (Annotation mention : document.annotations()) {
      String words = document.text(mention);
      if (Spaces.isSpace(words.charAt(0)) || Spaces.isSpace(words.charAt(words.length() - 1))) {
        context.warn(
            "mentions with white space at an edge, which no model's mention has",
            Printable.quote(words) + " at " + document.origin());
      }
    }
  }

  private InputException unreadable(IOException failure) {
    return new InputException(
        parts.get(opened - 1).input().description(), FileErrors.reason(failure));
  }

  private Parser open(Part part) throws IOException {
    close();
    Input input = part.input();
    Runnable onPause = input.isLive() ? beforeBlocking : null;
    if (onPause != null) {
      onPause.run();
    }
    stream = BoundedInputStream.builder().setInputStream(input.opener().open()).get();
    Optional<TextExtractor> extractor =
        part.format() == null && !context.readsMentions()
            ? TextExtractor.of(input.name())
            : Optional.empty();
    if (extractor.isPresent()) {
      return new ExtractedParser(extractor.get(), input, stream, context);
    }
    LineReader lines =
        new LineReader(input.description(), stream, context.options().encoding(), onPause);
    InputFormat format = Formats.of(part.format(), input.name(), lines, context);
    if (context.readsMentions()
        && input.folder() != null
        && lastFormat != null
        && format != lastFormat) {
      context.warn(
          "changes of format within a folder, which may hold one corpus twice", input.name());
    }
    lastFormat = format;
    Parser records =
        switch (format) {
          case TEXT, BRAT -> new TextParser(part, lines, context);
          case JSONL -> new JsonLinesParser(lines, context);
          case CONLL -> new ConllParser(lines, context);
          case GENIA -> new GeniaParser(lines, context);
          case NNE -> new NneParser(lines);
          case JSON -> new JsonFileParser(lines, context);
          case PUBTATOR -> new PubTatorParser(lines, context);
          case BIOC -> new BioCParser(lines, context);
          case WEBANNO -> new WebAnnoParser(lines, context);
          case CSV -> new TableParser(lines, context);
        };
    boolean mayRepeatTasks =
        Set.of(InputFormat.JSON, InputFormat.JSONL, InputFormat.CSV).contains(format);
    return mayRepeatTasks && context.readsMentions()
        ? new LatestAnswers(records, context)
        : records;
  }
}
