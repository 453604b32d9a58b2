package org.nestner.cli.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.Arrays;
import java.util.List;
import org.nestner.internal.json.Json;

/** One run of the command line, inside this JVM. */
record Run(int status, String out, String err) {
  static Run of(Object... args) {
    return withInput("", args);
  }

  static Run withInput(String input, Object... args) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    Run run = on(new ByteArrayInputStream(input.getBytes(UTF_8)), out, args);
    return new Run(run.status, out.toString(UTF_8), run.err);
  }

  static Run onTerminal(Object... args) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    Run run = on(InputStream.nullInputStream(), out, true, args);
    return new Run(run.status, out.toString(UTF_8), run.err);
  }

  static Run on(InputStream in, OutputStream out, Object... args) {
    return on(in, out, false, args);
  }

  private static Run on(InputStream in, OutputStream out, boolean isTerminal, Object[] args) {
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    Streams streams = new Streams(in, out, new PrintStream(err, true, UTF_8), isTerminal, false);
    int status = Main.run(streams, Arrays.stream(args).map(String::valueOf).toArray(String[]::new));
    return new Run(status, "", err.toString(UTF_8));
  }

  /** The output of a run that succeeded, as one JSON value a line. */
  List<JsonNode> json() {
    assertThat(status).as(err).isZero();
    return out.lines()
        .map(line -> Json.parse(line.getBytes(UTF_8), IllegalStateException::new))
        .toList();
  }

  void assertFailed(int expectedStatus, String... parts) {
    assertThat(status).as(err).isEqualTo(expectedStatus);
    assertThat(err)
        .hasLineCount(1)
        .startsWith("nestner: ")
        .contains(parts)
        .doesNotContain("Exception");
  }
}
