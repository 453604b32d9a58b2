package org.nestner.importer.internal.huggingface;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Respells the tags of other conventions as {@code B-PER} and the like. */
final class TagNames {
  private static final List<Pattern> CONVENTIONS =
      Stream.of("(?<role>[BIESLUMW])[-_](?<label>.+)", "(?<label>.+)[-_](?<role>[BIESLUMW])")
          .map(form -> Pattern.compile(form, Pattern.CASE_INSENSITIVE))
          .toList();

  private TagNames() {}

  /** A convention counts only if it explains all tags, and some tag begins a mention. */
  static List<String> usual(List<String> names) {
    for (Pattern convention : CONVENTIONS) {
      List<String> respelled =
          names.stream().flatMap(name -> respell(name, convention).stream()).toList();
      if (respelled.size() == names.size()
          && respelled.stream().anyMatch(name -> name.startsWith("B-"))) {
        return respelled;
      }
    }
    return names.stream()
        .map(
            name ->
                name.startsWith("M-") && names.contains("B" + name.substring(1))
                    ? "I" + name.substring(1)
                    : name)
        .toList();
  }

  private static Optional<String> respell(String name, Pattern convention) {
    Matcher parts = convention.matcher(name);
    if (!parts.matches()) {
      return Optional.of("O").filter(name::equalsIgnoreCase);
    }
    // BMES and BMEWO say "middle" for "inside", and "whole" for "single".
    String role = parts.group("role").toUpperCase(Locale.ROOT).replace('M', 'I').replace('W', 'S');
    return Optional.of(role + "-" + parts.group("label"));
  }
}
