package org.nestner.cli.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.net.HttpURLConnection;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class ServeCommandTest {
  @TempDir Path folder;

  @Test
  @Timeout(120)
  void servesItsRulesWithItsTokenUntilItIsTerminated() throws Exception {
    Path rules = Files.writeString(folder.resolve("rules.csv"), "phrase,label\nBluebird,PROJECT\n");
    Path token = Files.writeString(folder.resolve("token.txt"), "\uFEFFsixteen-letters!\r\n");
    Path said = folder.resolve("said.txt");
    Process server =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName(),
                "serve",
                "--port",
                "0",
                "--model",
                "none",
                "--rules",
                rules.toString(),
                "--token-file",
                token.toString())
            .redirectError(said.toFile())
            .start();
    try {
      String ready = server.inputReader(UTF_8).readLine();
      assertThat(ready).as(Files.readString(said)).startsWith("Ready at http://127.0.0.1:");
      URI url = URI.create(ready.substring("Ready at ".length()) + "v1/redact");
      HttpURLConnection http = (HttpURLConnection) url.toURL().openConnection();
      http.setRequestProperty("Authorization", "Bearer sixteen-letters!");
      http.setDoOutput(true);
      http.getOutputStream().write("{\"text\": \"Bluebird starts.\"}".getBytes(UTF_8));

      assertThat(http.getInputStream()).asString(UTF_8).contains("\"PROJECT starts.\"");
      server.toHandle().destroy();
      assertThat(server.waitFor(60, TimeUnit.SECONDS)).isTrue();
      assertThat(Files.readString(said)).doesNotContain("Bluebird", "nestner:", "SLF4J");
    } finally {
      server.destroyForcibly();
    }
  }

  @Test
  void helpEndsWithTwoExamples() {
    assertThat(Run.of("serve", "--help").out())
        .containsPattern("Examples:\\R(  nestner serve.*\\R){2}$");
  }

  @Test
  void missingTokenFileIsNamed() {
    Run run = Run.of("serve", "--port", 0, "--token-file", folder.resolve("absent.txt"));

    assertThat(run.status()).isEqualTo(1);
    assertThat(run.err()).contains("Cannot read", "absent.txt");
  }
}
