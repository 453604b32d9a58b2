package org.nestner.cli.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.util.List;
import org.nestner.Backend;
import org.nestner.NestnerException;
import org.nestner.OffsetUnit;
import org.nestner.Policy;
import org.nestner.Precision;
import org.nestner.SentenceSplitting;
import org.nestner.corpus.InputFormat;
import org.nestner.corpus.OutputFormat;
import org.nestner.internal.FileErrors;
import org.nestner.internal.Names;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;

/** The entry point: exits with 0 on success, 2 for a wrong call and 1 otherwise. */
@Command(
    name = "nestner",
    description = "Finds nested named entities, and hides personal data.",
    mixinStandardHelpOptions = true,
    scope = ScopeType.INHERIT,
    sortOptions = false,
    abbreviateSynopsis = true,
    usageHelpWidth = 100,
    versionProvider = Main.Version.class)
public final class Main {
  private static final int FAILURE = 1;
  private static final int WRONG_CALL = 2;

  private Main() {}

  public static void main(String[] args) {
    System.setProperty("java.util.logging.SimpleFormatter.format", "nestner: %5$s%n");
    // PDFBox logs each flaw that it mends, and quotes the file.
    System.setProperty(
        "org.apache.commons.logging.LogFactory", "org.apache.commons.logging.impl.LogFactoryImpl");
    System.setProperty("org.apache.commons.logging.Log", "org.apache.commons.logging.impl.NoOpLog");
    System.setProperty("picocli.converters.excludes", "java.sql.*,java.time.*");
    System.setProperty("picocli.disable.closures", "true");
    System.exit(run(Streams.ofProcess(), args));
  }

  /** Runs a command and returns its exit status. */
  public static int run(Streams streams, String... args) {
    CommandLine line = new CommandLine(new Main());
    // picocli reflects on each command that it is given, which a short call would mostly wait for.
    line.addSubcommand(new PredictCommand(streams));
    if (args.length == 0 || !args[0].equals("predict")) {
      line.addSubcommand(new RedactCommand(streams))
          .addSubcommand(new RestoreCommand(streams))
          .addSubcommand(new EvaluateCommand(streams))
          .addSubcommand(new TrainCommand(streams))
          .addSubcommand(new ImportCommand(streams))
          .addSubcommand(new ConvertCommand(streams))
          .addSubcommand(new ServeCommand(streams))
          .addSubcommand(new InfoCommand(streams));
    }
    for (Class<? extends Enum<?>> type :
        List.of(
            Backend.class,
            Precision.class,
            Policy.class,
            SentenceSplitting.class,
            InputFormat.class,
            OffsetUnit.class,
            OutputFormat.class)) {
      registerNames(line, type);
    }
    // A text may well start with "@".
    line.setExpandAtFiles(false)
        .setOut(new PrintWriter(new OutputStreamWriter(streams.out(), UTF_8), true))
        .setErr(new PrintWriter(new OutputStreamWriter(streams.err(), UTF_8), true))
        .setParameterExceptionHandler((failure, unused) -> wrongCall(streams, failure))
        .setExecutionExceptionHandler((failure, command, parsed) -> failed(streams, failure));
    try {
      return line.execute(args);
    } catch (OutOfMemoryError e) {
      streams
          .err()
          .println(
              "nestner: Out of memory. Give Java more, as in JAVA_OPTS=-Xmx8g, or split the"
                  + " input.");
      return FAILURE;
    }
  }

  @SuppressWarnings({"unchecked", "rawtypes"})
  private static void registerNames(CommandLine line, Class type) {
    line.registerConverter(
        type,
        name -> {
          try {
            return Names.parse(type, name);
          } catch (IllegalArgumentException e) {
            throw new CommandLine.TypeConversionException(e.getMessage());
          }
        });
  }

  private static int wrongCall(Streams streams, ParameterException failure) {
    String command = failure.getCommandLine().getCommandSpec().qualifiedName();
    String problem = String.valueOf(failure.getMessage()).replaceFirst("\\.$", "");
    streams.err().println("nestner: " + problem + ". See '" + command + " --help'.");
    return WRONG_CALL;
  }

  private static int failed(Streams streams, Exception failure) {
    Throwable cause = failure instanceof UncheckedIOException ? failure.getCause() : failure;
    if (cause instanceof IOException && "Broken pipe".equals(cause.getMessage())) {
      return 0;
    }
    String message;
    if (cause instanceof IOException io) {
      message = "Cannot write the output: " + FileErrors.reason(io) + ".";
    } else if (failure instanceof NestnerException || failure instanceof IllegalArgumentException) {
      message = failure.getMessage();
    } else {
      String summary = failure.toString().lines().findFirst().orElse("");
      message = "Unexpected failure: " + summary + ". Set NESTNER_DEBUG=1 to see where.";
    }
    streams.err().println("nestner: " + message);
    if (System.getenv("NESTNER_DEBUG") != null) {
      failure.printStackTrace(streams.err());
    }
    return FAILURE;
  }

  /** Reads the version from the jar. */
  static final class Version implements CommandLine.IVersionProvider {
    static String text() {
      String version = Main.class.getPackage().getImplementationVersion();
      return "nestner " + (version != null ? version : "(development build)");
    }

    @Override
    public String[] getVersion() {
      return new String[] {text()};
    }
  }
}
