package org.nestner.corpus.internal.read;

import java.io.File;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;
import org.nestner.corpus.internal.Document;
import org.nestner.corpus.internal.Input;
import org.nestner.corpus.internal.InputException;
import org.nestner.corpus.internal.Warnings;
import org.nestner.internal.FileErrors;

/** The documents of some inputs, one at a time. It holds no more than one in memory. */
public final class DocumentStream implements AutoCloseable {
  private final List<Part> parts;
  private final Context context;
  private Runnable beforeBlocking = () -> {};
  private int opened;
  private long bytesRead;
  private @Nullable InputStream stream;
  private @Nullable Parser parser;
  private @Nullable InputFormat lastFormat;

  public DocumentStream(
      List<Input> inputs, ReadOptions options, MentionNeed need, Warnings warnings) {
    this.parts = Part.of(inputs, options.format());
    this.context = new Context(options, need, warnings);
  }

  /** Sets what to do when no more input has arrived yet, so that what was read can be answered. */
  public void beforeBlocking(Runnable action) {
    beforeBlocking = action;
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
    return bytesRead;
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
          return document;
        }
        close();
      } catch (BadRecord bad) {
        context.skip(bad);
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
        stream.close();
        stream = null;
      }
    } catch (IOException e) {
      throw unreadable(e);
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
    stream = new Counted(input.opener().open());
    LineReader lines =
        new LineReader(input.description(), stream, context.options().encoding(), onPause);
    InputFormat format =
        part.format() != null ? part.format() : Formats.of(input.name(), lines, context);
    if (context.readsMentions()
        && input.folder() != null
        && lastFormat != null
        && format != lastFormat) {
      context
          .warnings()
          .add("changes of format within a folder, which may hold one corpus twice", input.name());
    }
    lastFormat = format;
    return switch (format) {
      case TEXT ->
          new TextParser(input, lines, (text, unused) -> TextParser.withoutMentions(text, context));
      case BRAT ->
          new TextParser(
              input,
              lines,
              (text, followsMark) ->
                  BratAnnotations.addTo(text, followsMark, part.standoff(), context));
      case JSONL -> new JsonLinesParser(lines, context);
      case CONLL -> new ConllParser(lines, context);
      case GENIA -> new GeniaParser(lines, context);
      case NNE -> new NneParser(lines);
    };
  }

  private final class Counted extends FilterInputStream {
    Counted(InputStream in) {
      super(in);
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
      int count = in.read(buffer, offset, length);
      bytesRead += Math.max(0, count);
      return count;
    }
  }
}
