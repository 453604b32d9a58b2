package org.nestner.cli.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.nestner.documents.internal.FileRewriter;
import org.nestner.documents.internal.Report;
import org.nestner.documents.internal.Rewriting;
import org.nestner.documents.internal.format.FileFormat;
import org.nestner.internal.Draft;
import org.nestner.internal.Names;
import org.nestner.io.internal.TerminalBar;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** The flags of the commands that write files back in their own format. */
@SuppressWarnings("NullAway.Init") // picocli injects the spec.
final class FileOptions {
  private static final Duration QUIET = Duration.ofMillis(1500);

  /** What must be done before the output may appear. */
  interface Completion {
    void run(List<String> warnings) throws IOException;
  }

  @Spec(Spec.Target.MIXEE)
  private CommandSpec command;

  @Option(names = "--text", paramLabel = "TEXT", description = "Read this text instead of files.")
  private @Nullable String text;

  @Option(
      names = "--out",
      paramLabel = "PATH",
      description = "Write to this file, or for several files to this new folder.")
  private @Nullable Path out;

  @Option(
      names = "--input-format",
      paramLabel = "FORMAT",
      description =
          "text, csv, tsv, json, jsonl, html or eml. Default: by each file's name, then its"
              + " content.")
  private @Nullable String format;

  @Option(
      names = "--encoding",
      paramLabel = "NAME",
      description = "Of files without a byte-order mark. Default: UTF-8.")
  private @Nullable String encoding;

  @Option(
      names = "--skip-bad-lines",
      description = "Leave out records and files that cannot be read, and count them.")
  private boolean skipBadLines;

  @Parameters(
      paramLabel = "PATH",
      description = "Files or folders. Without any, or with -, standard input.")
  private List<Path> paths = new ArrayList<>();

  /**
   * Refuses a call that cannot work, before any work is done.
   *
   * @param sideFiles the command's other outputs, by their flags
   */
  void check(Streams streams, Map<String, Path> sideFiles) {
    FileRewriter.Settings unused = settings();
    require(text == null || paths.isEmpty(), "--text stands in place of paths");
    long unusedSize = FileRewriter.totalBytes(inputs());
    Path target = target();
    if (givesFolder()) {
      require(!paths.contains(Streams.STANDARD), "Standard input cannot be read beside files");
      require(target != null, "Several files give a folder, so they need --out");
      require(Draft.isVacant(requireNonNull(target)), "--out must be a new or empty folder");
    } else {
      require(
          target == null || !Files.isDirectory(target),
          "--out is a folder, but one file gives a file");
    }
    Path written = target == null ? streams.outFile() : target;
    Overwrites.refuse(command, "--out", written);
    List<Path> earlier =
        new ArrayList<>(Stream.ofNullable(written).map(FileOptions::real).toList());
    sideFiles.forEach(
        (flag, file) -> {
          Path real = real(file);
          require(
              !Streams.isStandard(file) && (!Files.exists(file) || Files.isRegularFile(file)),
              flag + " needs a file");
          require(
              Files.isWritable(real.resolveSibling(".")),
              flag + " is in no folder that can be written");
          require(
              earlier.stream().noneMatch(real::startsWith),
              flag + " holds personal data, so it must be apart from the other output");
          Overwrites.refuse(command, flag, file);
          earlier.add(real);
        });
  }

  boolean readsStandardInput() {
    return text == null && inputs().contains(Streams.STANDARD);
  }

  /** Writes the output whole, after the completion, or not at all. */
  void rewrite(Rewriting rewriting, @Nullable Report report, Streams streams, Completion completion)
      throws IOException {
    long total = FileRewriter.totalBytes(inputs());
    try (FileRewriter rewriter = new FileRewriter(rewriting, settings());
        HeldOutput output = new HeldOutput(target(), streams)) {
      if (report != null) {
        rewriter.reportTo(report);
      }
      try (TerminalBar bar = new TerminalBar(streams.terminal(), "Input", "KiB", total, QUIET)) {
        rewriter.onProgress(done -> bar.update(done, total));
        if (givesFolder()) {
          rewriter.rewriteInto(paths, output.folder());
        } else {
          writeFile(rewriter, output, streams);
        }
      }
      completion.run(rewriter.warnings());
      output.release();
      streams.warn(rewriter.warnings());
    }
  }

  private void writeFile(FileRewriter rewriter, HeldOutput output, Streams streams)
      throws IOException {
    InputStream in =
        text == null
            ? streams.in()
            : new ByteArrayInputStream((text.endsWith("\n") ? text : text + "\n").getBytes(UTF_8));
    try (OutputStream file = output.file()) {
      rewriter.rewrite(inputs().get(0), in, file);
    }
  }

  private FileRewriter.Settings settings() {
    try {
      return new FileRewriter.Settings(
          format == null ? null : Names.parse(FileFormat.class, format),
          encoding == null || text != null ? null : ReadingOptions.charset(encoding, command),
          skipBadLines);
    } catch (IllegalArgumentException e) {
      throw new ParameterException(
          command.commandLine(), "Invalid value for option '--input-format': " + e.getMessage(), e);
    }
  }

  private List<Path> inputs() {
    return paths.isEmpty() ? List.of(Streams.STANDARD) : paths;
  }

  private @Nullable Path target() {
    return Streams.isStandard(out) ? null : out;
  }

  private boolean givesFolder() {
    return paths.size() > 1 || paths.stream().anyMatch(Files::isDirectory);
  }

  /** Where a path leads, even if nothing is there yet. */
  private static Path real(Path path) {
    Path absolute = path.toAbsolutePath();
    try {
      return absolute.toRealPath();
    } catch (IOException missing) {
      Path parent = absolute.getParent();
      return parent == null ? absolute : real(parent).resolve(absolute.getFileName()).normalize();
    }
  }

  private void require(boolean condition, String problem) {
    if (!condition) {
      throw new ParameterException(command.commandLine(), problem);
    }
  }
}
