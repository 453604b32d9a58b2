package org.nestner.cli.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedWriter;
import java.io.Console;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintStream;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The standard streams, which tests replace.
 *
 * @param outIsTerminal decides the default output format
 * @param errIsTerminal decides whether progress bars are drawn
 */
public record Streams(
    InputStream in,
    OutputStream out,
    PrintStream err,
    boolean outIsTerminal,
    boolean errIsTerminal) {
  static final Path STANDARD = Path.of("-");

  /** This process's streams. Java cannot ask about each one, so the launcher passes the answers. */
  static Streams ofProcess() {
    boolean hasConsole = Boolean.getBoolean("nestner.askConsole") && hasConsole();
    return new Streams(
        System.in,
        // Not System.out, which hides write errors such as a closed pipe or a full disk.
        new FileOutputStream(FileDescriptor.out),
        new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8),
        hasConsole || Boolean.getBoolean("nestner.stdoutIsTerminal"),
        hasConsole || Boolean.getBoolean("nestner.stderrIsTerminal"));
  }

  /** Java 22 to 24 have a console even on a pipe; {@code isTerminal}, new in 22, tells. */
  @SuppressWarnings("SystemConsoleNull")
  private static boolean hasConsole() {
    Console console = System.console();
    try {
      return console != null && (boolean) Console.class.getMethod("isTerminal").invoke(console);
    } catch (ReflectiveOperationException e) {
      return true;
    }
  }

  /** Writes a result, as UTF-8 in any locale. */
  void print(String text) throws IOException {
    out.write(text.getBytes(UTF_8));
    out.flush();
  }

  /** Where a bar may be drawn, if anywhere. */
  @Nullable PrintStream terminal() {
    return errIsTerminal ? err : null;
  }

  /** The file that the shell has sent standard output to, if it has. */
  @Nullable Path outFile() {
    Path file = Path.of("/dev/stdout");
    return out instanceof FileOutputStream && Files.isRegularFile(file) ? file : null;
  }

  /** Standard output, as UTF-8 in any locale. */
  Writer writer() {
    return new BufferedWriter(new OutputStreamWriter(out, UTF_8), 1 << 16);
  }

  void warn(List<String> warnings) {
    warnings.forEach(warning -> err.println("nestner: warning: " + warning));
  }

  /** Whether a path flag means a standard stream. */
  static boolean isStandard(@Nullable Path path) {
    return path == null || path.equals(STANDARD);
  }
}
