package org.nestner.bench.redaction;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.List;

/** Presidio in a Python process, which answers each line of JSON with another. */
final class Presidio implements Contender {
  private final ObjectMapper json = new ObjectMapper();
  private final Process process;
  private final Writer requests;
  private final BufferedReader replies;

  Presidio(String python, Path script) throws IOException {
    ProcessBuilder builder = new ProcessBuilder(python, "-B", "-X", "utf8", script.toString());
    builder.environment().put("OMP_NUM_THREADS", "1");
    builder.environment().put("OPENBLAS_NUM_THREADS", "1");
    process = builder.redirectError(ProcessBuilder.Redirect.INHERIT).start();
    requests = process.outputWriter(UTF_8);
    replies = process.inputReader(UTF_8);
  }

  @Override
  public String name() {
    return "Presidio";
  }

  @Override
  public Result redact(List<String> texts) throws IOException {
    requests.append(json.writeValueAsString(texts)).append('\n').flush();
    String reply = replies.readLine();
    if (reply == null) {
      throw new IOException("Presidio stopped.");
    }
    return json.readValue(reply, Result.class);
  }

  @Override
  public void close() {
    process.destroy();
  }
}
