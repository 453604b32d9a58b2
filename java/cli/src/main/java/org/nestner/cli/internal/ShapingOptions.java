package org.nestner.cli.internal;

import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import org.nestner.Options;
import org.nestner.corpus.Annotation;
import org.nestner.corpus.Document;
import org.nestner.corpus.OutputFormat;
import org.nestner.io.internal.Printable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The flags that choose which mentions are written, and how they are hidden. */
@SuppressWarnings("NullAway.Init") // picocli injects the spec.
final class ShapingOptions {
  @Spec(Spec.Target.MIXEE)
  private CommandSpec command;

  @Option(
      names = "--labels",
      paramLabel = "LABEL",
      split = ",",
      description = "Write only the mentions with these labels. A GLiNER model looks for them.")
  private @Nullable List<String> labels;

  @Option(names = "--outermost", description = "Write no mention that is inside another.")
  private boolean outermost;

  @Option(
      names = "--pseudonyms",
      description = "For --format redacted: write PERSON_1 and so on, in place of bare labels.")
  private boolean pseudonyms;

  private final Set<String> seen = new TreeSet<>();

  @Nullable OutputFormat format(@Nullable OutputFormat given) {
    if (pseudonyms && given != OutputFormat.REDACTED) {
      throw new ParameterException(command.commandLine(), "--pseudonyms is for --format redacted");
    }
    return pseudonyms ? OutputFormat.PSEUDONYMISED : given;
  }

  @Nullable List<String> labels() {
    return labels;
  }

  /** A mistyped label would leave its names unredacted without a word. */
  void requireAmong(List<String> known) {
    List<String> unknown = unknownAmong(known);
    if (!unknown.isEmpty()) {
      throw new ParameterException(
          command.commandLine(),
          "--labels has %s, but the labels are %s"
              .formatted(Printable.quote(unknown.get(0)), Printable.of(String.join(", ", known))));
    }
  }

  /** For files, whose labels are only known at their end. */
  List<String> warnings() {
    List<String> unknown = unknownAmong(seen);
    return unknown.isEmpty()
        ? List.of()
        : List.of(
            Printable.of(
                "labels of --labels that no mention has: %s (%s)."
                    .formatted(unknown.size(), String.join(", ", unknown))));
  }

  Options narrow(Options options) {
    return labels == null ? options : options.labels(labels);
  }

  Document narrow(Document document) {
    Document chosen = document;
    if (labels != null) {
      List<String> present =
          document.annotations().stream()
              .map(Annotation::label)
              .filter(this::isChosen)
              .distinct()
              .toList();
      seen.addAll(present);
      chosen = document.withLabels(present);
    }
    return outermost ? chosen.outermost() : chosen;
  }

  private boolean isChosen(String label) {
    return labels == null || labels.stream().anyMatch(each -> each.strip().equalsIgnoreCase(label));
  }

  private List<String> unknownAmong(Collection<String> known) {
    return labels == null
        ? List.of()
        : labels.stream()
            .filter(label -> known.stream().noneMatch(label.strip()::equalsIgnoreCase))
            .toList();
  }
}
