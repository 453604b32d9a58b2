package org.nestner.cli.internal;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.nestner.NestnerException;
import org.nestner.Precision;
import org.nestner.importer.Importer;
import org.nestner.internal.Draft;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "import",
    description = "Writes a model folder from a Flair, Hugging Face, GLiNER or PyTorch checkpoint.",
    footerHeading = "%nExamples:%n",
    footer = {
      "  nestner import dslim/bert-base-NER --out bert-ner",
      "  nestner import final-model.pt --storage int8 --out my-tagger"
    })
@SuppressWarnings("NullAway.Init") // picocli injects the required values.
final class ImportCommand implements Runnable {
  private final Streams streams;

  @Parameters(
      paramLabel = "SOURCE",
      description =
          "A Flair tagger's file, a Hugging Face or GLiNER folder, a hub id, or a folder with a"
              + " state dict and its config.json.")
  private String source;

  @Option(
      names = "--out",
      required = true,
      paramLabel = "DIR",
      description = "The model folder to create.")
  private Path out;

  @Option(names = "--force", description = "Replace DIR if it exists.")
  private boolean force;

  @Option(
      names = "--revision",
      paramLabel = "NAME",
      description = "The branch, tag or commit of a model on the hub. Default: main.")
  private @Nullable String revision;

  @Option(
      names = "--storage",
      paramLabel = "FORMAT",
      description = "How to store the large matrices: fp32, fp16 or int8. Default: as they are.")
  private Precision storage = Precision.FP32;

  ImportCommand(Streams streams) {
    this.streams = streams;
  }

  @Override
  public void run() {
    if (!force && !Draft.isVacant(out)) {
      throw new NestnerException(
          out + " already exists. Choose another folder, or add --force to replace it.");
    }
    Importer importer = Importer.of(source).overwrite(force).storage(storage);
    if (revision != null) {
      importer = importer.revision(revision);
    }
    (streams.errIsTerminal() ? importer.progress(streams.err()) : importer).writeTo(out);
    streams.err().println("Wrote " + out);
  }
}
