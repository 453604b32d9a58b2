package org.nestner.documents.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.nestner.documents.internal.format.Value;
import org.nestner.redact.Redaction;
import org.nestner.redact.Replacement;

/** The files of a folder, which get their names last, when it is known whom they speak of. */
final class OutputFolder {
  private static final Pattern EXTENSION =
      Pattern.compile(
          "(?i)(?:\\.(?:txt|md|log|csv|tsv|tab|json|jsonl|ndjson|html?|xhtml|eml|xml|ya?ml|sql|pdf|docx))?"
              + "(\\.gz|\\.xz)?$");
  private static final Pattern UNSAFE = Pattern.compile("[/\\\\:*?\"<>|\\p{Cntrl}]|^\\.");
  private static final int MOST_WITNESSES = 20;
  private static final int LONGEST_STEM_BYTES = 200;
  private static final int NAMES_AT_ONCE = 256;

  /** A file that is being written. */
  record Entry(Path relative, Path draft, Set<String> people) {
    /** Notes the hidden names that its path may hold too. */
    void learn(Value value, Redaction redaction) {
      for (Replacement each : redaction.replacements()) {
        if (each.span().label().equals("PERSON") && people.size() < MOST_WITNESSES) {
          String name = each.span().in(value.text());
          if (FileName.sharesWord(relative, name)) {
            people.add(name);
          }
        }
      }
    }
  }

  private final Path root;
  private final Path drafts;
  private final Rewriting rewriting;
  private final Map<Entry, Boolean> isConverted = new LinkedHashMap<>();

  OutputFolder(Path root, Rewriting rewriting) throws IOException {
    this.root = Files.createDirectory(root);
    this.rewriting = rewriting;
    // No name of the output starts with a dot.
    drafts = Files.createDirectory(root.resolve(".drafts"));
  }

  Entry start(Path relative) {
    return new Entry(relative, drafts.resolve(String.valueOf(isConverted.size())), new TreeSet<>());
  }

  void add(Entry entry, boolean converted) {
    isConverted.put(entry, converted);
  }

  /** Two files or folders never get one name, even where letter case does not count. */
  void nameFiles(@Nullable Report report) throws IOException {
    Map<Path, String> stems = stems(report);
    Map<Path, Path> folders = new HashMap<>();
    Map<String, Integer> taken = new HashMap<>();
    for (Map.Entry<Entry, Boolean> file : isConverted.entrySet()) {
      Path relative = file.getKey().relative;
      Path parent = root;
      for (int depth = 1; depth < relative.getNameCount(); depth++) {
        Path folder = relative.subpath(0, depth);
        Path known = folders.get(folder);
        parent =
            known != null
                ? known
                : Files.createDirectory(
                    free(
                        parent,
                        requireNonNull(stems.get(folder)),
                        extension(folder, false),
                        taken));
        folders.put(folder, parent);
      }
      Files.move(
          file.getKey().draft,
          free(
              parent,
              requireNonNull(stems.get(relative)),
              extension(relative, file.getValue()),
              taken));
    }
    Files.delete(drafts);
  }

  /** The new name of each file and folder, without its extension. */
  private Map<Path, String> stems(@Nullable Report report) {
    Map<Path, Set<String>> people = new LinkedHashMap<>();
    for (Entry entry : isConverted.keySet()) {
      for (int depth = 1; depth <= entry.relative.getNameCount(); depth++) {
        Path path = entry.relative.subpath(0, depth);
        Set<String> known = people.computeIfAbsent(path, unused -> new TreeSet<>());
        entry.people.stream()
            .filter(name -> FileName.sharesWord(path.getName(path.getNameCount() - 1), name))
            .limit(Math.max(0, MOST_WITNESSES - known.size()))
            .forEach(known::add);
      }
    }
    List<Path> paths = List.copyOf(people.keySet());
    Map<Path, String> stems = new HashMap<>();
    for (int from = 0; from < paths.size(); from += NAMES_AT_ONCE) {
      List<Path> batch = paths.subList(from, Math.min(paths.size(), from + NAMES_AT_ONCE));
      List<FileName> names =
          batch.stream()
              .map(path -> new FileName(path, stem(path), people.getOrDefault(path, Set.of())))
              .toList();
      Rewriting.Result result = rewriting.rewrite(names.stream().map(FileName::values).toList());
      for (int i = 0; i < batch.size(); i++) {
        stems.put(batch.get(i), safe(names.get(i).write(result)));
        if (report != null) {
          report.add("the name of " + batch.get(i), names.get(i).values(), result.redactions());
        }
      }
    }
    return stems;
  }

  private static Path free(Path parent, String stem, String extension, Map<String, Integer> taken) {
    Path path = parent.resolve(stem + extension);
    String first = key(path);
    for (int n = taken.getOrDefault(first, 1); taken.putIfAbsent(key(path), 1) != null; ) {
      path = parent.resolve(stem + " (" + ++n + ")" + extension);
      taken.put(first, n);
    }
    return path;
  }

  private static String key(Path path) {
    return Normalizer.normalize(path.toString(), Normalizer.Form.NFC).toLowerCase(Locale.ROOT);
  }

  private static String safe(String stem) {
    String safe = UNSAFE.matcher(stem).replaceAll("_");
    while (safe.getBytes(UTF_8).length > LONGEST_STEM_BYTES) {
      safe = safe.substring(0, safe.offsetByCodePoints(safe.length(), -1));
    }
    return safe.isEmpty() ? "_" : safe;
  }

  /** Only a known extension is safe from redaction, since "ann.lee" has one too. */
  private static String stem(Path path) {
    return EXTENSION.matcher(String.valueOf(path.getFileName())).replaceFirst("");
  }

  private static String extension(Path path, boolean isConverted) {
    String extension = String.valueOf(path.getFileName()).substring(stem(path).length());
    return isConverted ? extension.replaceFirst("(?i)(\\.gz|\\.xz)?$", ".txt$1") : extension;
  }
}
