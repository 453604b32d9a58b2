package org.nestner.integrations;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.joran.JoranConfigurator;
import ch.qos.logback.classic.util.LogbackMDCAdapter;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.nestner.integrations.logback.RedactingConverter;

class LogbackTest {
  private static final String CONFIGURATION =
      """
      <configuration>
        <conversionRule conversionWord="redacted"
            class="org.nestner.integrations.logback.RedactingConverter"/>
        <appender name="file" class="ch.qos.logback.core.FileAppender">
          <file>${file}</file>
          <encoder><pattern>%level %redacted%n</pattern></encoder>
        </appender>
        <root level="info"><appender-ref ref="file"/></root>
      </configuration>
      """;

  private final LoggerContext context = new LoggerContext();
  private Path file;

  @BeforeEach
  void configure(@TempDir Path folder) throws Exception {
    file = folder.resolve("log");
    context.setMDCAdapter(new LogbackMDCAdapter());
    context.putProperty("file", file.toString());
    JoranConfigurator configurator = new JoranConfigurator();
    configurator.setContext(context);
    configurator.doConfigure(new ByteArrayInputStream(CONFIGURATION.getBytes(UTF_8)));
  }

  @AfterEach
  void stop() {
    context.stop();
  }

  private String logFailure() throws IOException {
    Exception error = new IOException("No mailbox ada@example.org", new Error("Call 202-555-0143"));
    error.addSuppressed(new IllegalStateException("Card 4111 1111 1111 1111 was declined"));
    context.getLogger("app").error("Could not reach {}", "Ada Lovelace", error);
    return Files.readString(file);
  }

  @Test
  void messagesAreRedactedAndFramesStayReadable() throws IOException {
    assertThat(logFailure())
        .startsWith("ERROR Could not reach PERSON")
        .containsOnlyOnce("java.io.IOException: No mailbox EMAIL")
        .contains("Caused by: java.lang.Error: Call PHONE", "Card CARD was declined")
        .contains("at org.nestner.integrations.LogbackTest.logFailure")
        .doesNotContain("Lovelace", "ada@", "555-0143", "4111 1111");
  }

  @Test
  void messagesAreWithheldIfRedactionFails() throws IOException {
    context.putObject(RedactingConverter.REDACTOR, Fixtures.closedRedactor());

    assertThat(logFailure())
        .startsWith("ERROR [withheld")
        .contains("java.io.IOException: [withheld")
        .doesNotContain("Lovelace", "ada@", "555-0143", "4111 1111");
  }

  @Test
  void interruptedThreadLogsAndStaysInterrupted() throws IOException {
    context.putObject(RedactingConverter.REDACTOR, Fixtures.REDACTOR);
    Thread.currentThread().interrupt();
    context.getLogger("app").info("Stopped for Ada Lovelace");

    assertThat(Thread.interrupted()).isTrue();
    assertThat(Files.readString(file)).isEqualToIgnoringNewLines("INFO Stopped for PERSON");
  }
}
