package org.nestner.cli.internal;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.nestner.Backend;
import org.nestner.NestnerException;
import org.nestner.corpus.Rules;
import org.nestner.documents.internal.Report;
import org.nestner.documents.internal.Rewriting;
import org.nestner.internal.FileErrors;
import org.nestner.internal.Names;
import org.nestner.io.internal.KeyFile;
import org.nestner.io.internal.Printable;
import org.nestner.redact.Hiding;
import org.nestner.redact.Mapping;
import org.nestner.redact.Redactor;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

@Command(
    name = "redact",
    description =
        "Hides the personal data in text, CSV, JSON, HTML, mail, PDF and DOCX, and changes nothing"
            + " else.",
    footerHeading = "%nExamples:%n",
    footer = {
      "  nestner redact --text 'Call Ann Lee on +44 20 7946 0958.'",
      "  nestner redact tickets/ --out shareable/ --mapping names.json --report review.html"
    })
@SuppressWarnings("NullAway.Init") // picocli injects the spec.
final class RedactCommand implements Callable<Integer> {
  private final Streams streams;

  @Spec private CommandSpec spec;

  @Mixin private final FileOptions files = new FileOptions();

  @Option(
      names = "--labels",
      paramLabel = "LABEL",
      split = ",",
      description = "Hide only these, such as PERSON,EMAIL. Default: all personal data.")
  private @Nullable List<String> labels;

  @Option(
      names = "--allow",
      paramLabel = "PHRASE",
      description = "Leave this readable. It may be repeated.")
  private List<String> allowed = new ArrayList<>();

  @Option(
      names = "--allow-list",
      paramLabel = "FILE",
      description = "Leave each line of this file readable.")
  private List<Path> allowLists = new ArrayList<>();

  @Option(
      names = "--rules",
      paramLabel = "FILE",
      description = "Also hide these phrases and regular expressions. It may be repeated.")
  private List<Path> ruleFiles = new ArrayList<>();

  @Option(
      names = "--model",
      paramLabel = "NAME|DIR",
      description =
          "Also hide what this model finds, such as biomedical. It may be repeated. none leaves out"
              + " the default models.")
  private List<String> models = new ArrayList<>();

  @Option(
      names = "--keep-other-scripts",
      description =
          "Leave words in other scripts than Latin to --model, in place of hiding them all.")
  private boolean keepsOtherScripts;

  @Option(
      names = "--hiding",
      paramLabel = "WAY",
      description =
          "placeholder (default), numbered, mask, hash (default with --key) or surrogate.")
  private @Nullable String hidingName;

  @Option(
      names = "--key",
      paramLabel = "FILE",
      description =
          "A file with a secret of 16 bytes or more, which makes hashes and surrogates the same in"
              + " every run.")
  private @Nullable Path keyFile;

  @Option(
      names = "--mapping",
      paramLabel = "FILE",
      description =
          "Number the placeholders, and keep the originals in this file for restore. An existing"
              + " one is continued.")
  private @Nullable Path mappingFile;

  @Option(
      names = "--report",
      paramLabel = "FILE",
      description = "Write an HTML page of what was hidden, and of what was doubtful.")
  private @Nullable Path reportFile;

  @Option(
      names = "--backend",
      paramLabel = "NAME",
      description = "auto (default), cuda, simd or ejml.")
  private @Nullable Backend backend;

  @Option(
      names = "--threads",
      paramLabel = "N",
      description = "For each model. Default: one for each processor.")
  private @Nullable Integer threads;

  RedactCommand(Streams streams) {
    this.streams = streams;
  }

  @Override
  public Integer call() throws IOException {
    Hiding hiding = hiding();
    Map<String, Path> sideFiles = new LinkedHashMap<>();
    if (mappingFile != null) {
      sideFiles.put("--mapping", mappingFile);
    }
    if (reportFile != null) {
      sideFiles.put("--report", reportFile);
    }
    files.check(streams, sideFiles);
    Optional<FileTime> mappingTime = mappingTime();
    Mapping mapping = mapping(hiding);
    Report report = reportFile == null ? null : new Report();
    try (Redactor redactor = Redactors.build(builder().hiding(hiding), labels, spec)) {
      files.rewrite(
          Rewriting.redacting(redactor, mapping),
          report,
          streams,
          warnings -> {
            // The output must never appear without the mapping that restores it.
            if (mappingFile != null) {
              if (!mappingTime().equals(mappingTime)) {
                throw new NestnerException(
                    Printable.of(
                        mappingFile
                            + ": another run has changed it meanwhile. Run this one again."));
              }
              requireNonNull(mapping).write(mappingFile);
            }
            if (report != null) {
              report.write(requireNonNull(reportFile), warnings);
            }
          });
    }
    return 0;
  }

  private Hiding hiding() {
    Hiding hiding;
    try {
      Hiding usual = keyFile == null ? Hiding.PLACEHOLDER : Hiding.HASH;
      hiding = hidingName == null ? usual : Names.parse(Hiding.class, hidingName);
    } catch (IllegalArgumentException e) {
      throw wrongCall("Invalid value for option '--hiding': " + e.getMessage());
    }
    if (hiding == Hiding.HASH && keyFile == null) {
      throw wrongCall("--hiding hash needs --key");
    }
    if (keyFile != null && hiding != Hiding.HASH && hiding != Hiding.SURROGATE) {
      throw wrongCall("--key is for --hiding hash or surrogate");
    }
    if (hiding == Hiding.MASK && mappingFile != null) {
      throw wrongCall("A mask cannot be restored, so it takes no --mapping");
    }
    return hiding;
  }

  /**
   * With no file and no key, one in memory keeps two people of two rows from sharing a pseudonym.
   */
  private @Nullable Mapping mapping(Hiding hiding) {
    if (mappingFile != null) {
      return mappingFile.toFile().length() > 0 ? Redactors.readMapping(mappingFile) : new Mapping();
    }
    return hiding == Hiding.NUMBERED || (hiding == Hiding.SURROGATE && keyFile == null)
        ? new Mapping()
        : null;
  }

  private Optional<FileTime> mappingTime() throws IOException {
    return mappingFile != null && Files.exists(mappingFile)
        ? Optional.of(Files.getLastModifiedTime(mappingFile))
        : Optional.empty();
  }

  private Redactor.Builder builder() {
    Redactor.Builder builder =
        Redactors.builder(models, ruleFiles.stream().map(this::rules).toList(), backend, threads);
    builder.allow(allowed);
    for (Path list : allowLists) {
      try {
        builder.allow(
            Files.readString(list)
                .replace("\uFEFF", "")
                .lines()
                .filter(line -> !line.isBlank())
                .toList());
      } catch (IOException e) {
        String reason =
            e instanceof CharacterCodingException ? "save it as UTF-8" : FileErrors.reason(e);
        throw new NestnerException(Printable.of(list + ": " + reason + "."), e);
      }
    }
    if (keepsOtherScripts) {
      builder.keepOtherScripts();
    }
    return keyFile == null ? builder : withKey(builder, keyFile);
  }

  private Rules rules(Path file) {
    if (Streams.isStandard(file) && files.readsStandardInput()) {
      throw wrongCall("--rules - reads standard input, so give the texts as files");
    }
    return Streams.isStandard(file) ? Rules.read(streams.in()) : Rules.read(file);
  }

  /** No message names the file, in case the secret itself was given. */
  private Redactor.Builder withKey(Redactor.Builder builder, Path file) {
    try {
      return builder.key(KeyFile.read(file));
    } catch (IOException e) {
      throw wrongCall(
          "--key takes a file that holds the secret, and cannot read it: " + FileErrors.reason(e));
    } catch (IllegalArgumentException e) {
      throw wrongCall(String.valueOf(e.getMessage()));
    }
  }

  private ParameterException wrongCall(String problem) {
    return new ParameterException(spec.commandLine(), problem);
  }
}
