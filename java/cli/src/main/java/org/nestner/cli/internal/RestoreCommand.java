package org.nestner.cli.internal;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.Callable;
import org.nestner.documents.internal.Rewriting;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "restore",
    description = "Puts back the originals that redact --mapping has hidden.",
    footerHeading = "%nExamples:%n",
    footer = {
      "  nestner restore --mapping names.json --text 'Dear PERSON_1, we will call PHONE_1.'",
      "  nestner restore --mapping names.json reviewed.csv --out customers.csv"
    })
@SuppressWarnings("NullAway.Init") // picocli injects the required path.
final class RestoreCommand implements Callable<Integer> {
  private final Streams streams;

  @Option(
      names = "--mapping",
      required = true,
      paramLabel = "FILE",
      description = "The file that redact wrote.")
  private Path mapping;

  @Mixin private final FileOptions files = new FileOptions();

  RestoreCommand(Streams streams) {
    this.streams = streams;
  }

  @Override
  public Integer call() throws IOException {
    files.check(streams, Map.of());
    files.rewrite(
        Rewriting.restoring(Redactors.readMapping(mapping)), null, streams, warnings -> {});
    return 0;
  }
}
