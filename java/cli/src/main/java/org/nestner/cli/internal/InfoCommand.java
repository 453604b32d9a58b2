package org.nestner.cli.internal;

import java.io.IOException;
import java.util.concurrent.Callable;
import org.nestner.Recognizer;
import org.nestner.internal.Names;
import org.nestner.internal.engine.Backends;
import org.nestner.internal.engine.ModelConfig;
import org.nestner.internal.model.BundledModel;
import org.nestner.internal.model.ModelFolder;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "info",
    description = "Validates and describes a model, and lists the backends.",
    footerHeading = "%nExamples:%n",
    footer = {"  nestner info", "  nestner info --model models/news"})
final class InfoCommand implements Callable<Integer> {
  private final Streams streams;

  @Option(
      names = "--model",
      paramLabel = "NAME|DIR",
      description = "A bundled model or a model folder. Default: ${DEFAULT-VALUE}.")
  private String model = BundledModel.DEFAULT;

  InfoCommand(Streams streams) {
    this.streams = streams;
  }

  @Override
  public Integer call() throws IOException {
    StringBuilder text = new StringBuilder(Main.Version.text());
    text.append(" on Java ").append(Runtime.version().feature()).append("\n\n");
    try (ModelFolder folder = ModelFolder.named(model);
        Recognizer recognizer = Recognizer.builder().model(model).build()) {
      ModelConfig config = ModelConfig.read(folder.config());
      row(text, "model", model);
      row(text, "format", "version " + folder.formatVersion());
      row(text, "network", config.description());
      row(
          text,
          "labels",
          recognizer.takesAnyLabel()
              ? "any that a call names"
              : String.join(", ", recognizer.labels()));
      row(text, "policy", config.defaultPolicy().map(Names::of).orElse("none"));
      row(text, "runs on", recognizer.backendReport().lines().findFirst().orElse(""));
    }
    text.append('\n');
    Backends.ORDER.forEach(backend -> row(text, Names.of(backend), Backends.status(backend)));
    streams.print(text.toString());
    return 0;
  }

  private static void row(StringBuilder text, String name, String value) {
    text.append("%-9s%s\n".formatted(name, value));
  }
}
