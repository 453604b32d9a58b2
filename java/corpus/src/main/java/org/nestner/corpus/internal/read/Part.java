package org.nestner.corpus.internal.read;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.nestner.corpus.InputFormat;
import org.nestner.corpus.internal.Input;
import org.nestner.corpus.internal.InputException;

/**
 * An input to read documents from.
 *
 * @param format null if it is still to be recognised
 * @param standoff the {@code .ann} file of a brat text, if it has one
 */
record Part(Input input, @Nullable InputFormat format, @Nullable Input standoff) {
  /** Pairs brat's files, and leaves out what a corpus folder holds besides its documents. */
  static List<Part> of(List<Input> inputs, @Nullable InputFormat format) {
    if (format == InputFormat.TEXT || format == InputFormat.JSONL) {
      return inputs.stream().map(input -> new Part(input, format, null)).toList();
    }
    Set<String> names = new HashSet<>();
    Set<Path> corpora = new HashSet<>();
    Set<Path> bratFolders = new HashSet<>();
    for (Input input : inputs) {
      names.add(input.name());
      InputFormat named = FileNames.format(input.name()).orElse(InputFormat.TEXT);
      if (input.folder() != null && named != InputFormat.TEXT && named != InputFormat.JSONL) {
        corpora.add(input.folder());
      }
      if (input.folder() != null && named == InputFormat.BRAT) {
        bratFolders.add(Path.of(input.name()).getParent());
      }
    }
    List<Part> parts = new ArrayList<>();
    for (Input input : inputs) {
      Part part = of(input, format, bratFolders);
      boolean isListedTwice =
          !part.input.name().equals(input.name()) && names.contains(part.input.name());
      boolean isCompanion =
          corpora.contains(input.folder())
              && part.standoff == null
              && FileNames.isCompanion(input.name());
      boolean isOtherFormat =
          format != null && (format == InputFormat.BRAT) != (part.format == InputFormat.BRAT);
      if (isOtherFormat && input.folder() == null) {
        parts.add(new Part(input, format, null));
      } else if (!isListedTwice && !isCompanion && !isOtherFormat) {
        parts.add(part);
      }
    }
    return parts;
  }

  private static Part of(Input input, @Nullable InputFormat format, Set<Path> bratFolders) {
    String extension = FileNames.extension(input.name());
    if (extension.equals("ann")) {
      Optional<Path> text = FileNames.sibling(input.name(), "txt");
      if (text.isEmpty()) {
        throw new InputException(
            input.name(),
            "its text is missing. brat keeps that in " + FileNames.stem(input.name()) + ".txt");
      }
      return new Part(Input.ofFile(text.get(), input.folder()), InputFormat.BRAT, input);
    }
    if (extension.equals("txt")) {
      Optional<Path> standoff = FileNames.sibling(input.name(), "ann");
      if (standoff.isPresent()
          || format == InputFormat.BRAT
          || bratFolders.contains(Path.of(input.name()).getParent())) {
        return new Part(
            input, InputFormat.BRAT, standoff.map(path -> Input.ofFile(path, null)).orElse(null));
      }
    }
    return new Part(input, format == InputFormat.BRAT ? null : format, null);
  }
}
