package org.nestner.integrations.logback;

import ch.qos.logback.classic.pattern.ThrowableProxyConverter;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.classic.spi.IThrowableProxy;
import ch.qos.logback.classic.spi.StackTraceElementProxy;
import java.util.Arrays;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.nestner.integrations.internal.Texts;
import org.nestner.redact.Redactor;

/**
 * Writes an event's message and its stack trace, with the personal data in their messages hidden.
 * It takes the place of both {@code %msg} and {@code %ex}, and has the options of {@code %ex}.
 *
 * <pre>{@code
 * <conversionRule conversionWord="redacted" class="org.nestner.integrations.logback.RedactingConverter"/>
 * <pattern>%date %level %logger %redacted%n</pattern>
 * }</pre>
 *
 * <p>If redaction fails, the messages are withheld, and the cause goes to Logback's status list.
 */
public final class RedactingConverter extends ThrowableProxyConverter {
  /** The key under which {@code LoggerContext.putObject} sets a redactor of your own. */
  public static final String REDACTOR = "nestner.redactor";

  private static final String WITHHELD = "[withheld: redaction failed]";

  /** Loaded by the first event that needs it, and shared by all appenders. */
  private static final class Default {
    static final Redactor INSTANCE = Redactor.builder().threads(1).build();
  }

  /** For Logback. */
  public RedactingConverter() {}

  @Override
  public String convert(ILoggingEvent event) {
    // Threads often log that they were interrupted, and that would cancel the redaction.
    boolean interrupted = Thread.interrupted();
    try {
      Object own = getContext().getObject(REDACTOR);
      Redactor redactor = own == null ? Default.INSTANCE : (Redactor) own;
      return Texts.redact(redactor::redactRecord, texts -> format(event, texts::prose));
    } catch (RuntimeException | LinkageError e) {
      addError("A message was withheld, because it could not be redacted.", e);
      return format(event, message -> WITHHELD);
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  private String format(ILoggingEvent event, Function<String, String> hide) {
    String message = hide.apply(String.valueOf(event.getFormattedMessage()));
    IThrowableProxy thrown = event.getThrowableProxy();
    if (thrown == null) {
      return message;
    }
    String trace = throwableProxyToString(new Redacted(thrown, hide));
    return message + System.lineSeparator() + trace.stripTrailing();
  }

  /** Class names and frames stay readable. */
  private record Redacted(IThrowableProxy thrown, Function<String, String> hide)
      implements IThrowableProxy {
    @Override
    public @Nullable String getMessage() {
      return thrown.getMessage() == null ? null : hide.apply(thrown.getMessage());
    }

    @Override
    public @Nullable IThrowableProxy getCause() {
      return thrown.getCause() == null ? null : new Redacted(thrown.getCause(), hide);
    }

    @Override
    public IThrowableProxy[] getSuppressed() {
      IThrowableProxy[] all = thrown.getSuppressed();
      return all == null
          ? new IThrowableProxy[0]
          : Arrays.stream(all).map(one -> new Redacted(one, hide)).toArray(IThrowableProxy[]::new);
    }

    @Override
    public String getClassName() {
      return thrown.getClassName();
    }

    @Override
    public StackTraceElementProxy[] getStackTraceElementProxyArray() {
      return thrown.getStackTraceElementProxyArray();
    }

    @Override
    public int getCommonFrames() {
      return thrown.getCommonFrames();
    }

    @Override
    public boolean isCyclic() {
      return thrown.isCyclic();
    }
  }
}
