package org.nestner.corpus.internal.write;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.IntUnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.nestner.NestnerException;
import org.nestner.OffsetUnit;
import org.nestner.corpus.Annotation;
import org.nestner.corpus.Document;
import org.nestner.corpus.internal.Warnings;
import org.nestner.internal.Draft;
import org.nestner.internal.FileErrors;

/**
 * Writes a {@code .txt} and an {@code .ann} file for each document, into a folder that appears
 * whole.
 */
public final class BratWriter implements DocumentWriter {
  private static final Pattern LINE = Pattern.compile("\\V+");
  private static final Pattern UNFIT_FOR_LABEL = Pattern.compile("[\\h\\v\\p{Cc}\\p{Cs}]");
  private static final Pattern UNFIT_FOR_NAME = Pattern.compile("[^A-Za-z0-9_-]+");
  private static final int LONGEST_ID = 60;

  private final Draft draft;
  private final Path folder;
  private final Warnings warnings;
  private final SortedSet<String> labels = new TreeSet<>();
  private long documents;

  public BratWriter(Path target, Warnings warnings) {
    this.warnings = warnings;
    try {
      if (!Draft.isVacant(target)) {
        throw new IOException(
            "it is there already, and is not an empty folder. Remove it, or name another");
      }
      // The finished folder takes the place of the empty one, which would leave the shell in
      // neither.
      if (Files.exists(target) && Files.isSameFile(target, Path.of("."))) {
        throw new IOException("it is the working folder. Name a new one inside it");
      }
      draft = new Draft(target);
      folder = Files.createDirectory(draft.path());
    } catch (IOException e) {
      throw new NestnerException(FileErrors.cannotWrite(target, e), e);
    }
  }

  @Override
  public void write(Document given) throws IOException {
    Document document = given.asText();
    String text = document.text();
    if (!UTF_8.newEncoder().canEncode(text)) {
      warnings.add(
          "texts with half a surrogate pair, which UTF-8 cannot hold, written with \"?\" for it",
          document.origin());
    }
    String name = name(document);
    Path textFile = folder.resolve(name + ".txt");
    createFolders(textFile.getParent());
    // A reader drops one byte-order mark, and takes a text that starts with a NUL for UTF-16.
    boolean needsMark = text.startsWith("\uFEFF") || text.chars().anyMatch(c -> c < '\t');

    Files.write(textFile, ((needsMark ? "\uFEFF" : "") + text).getBytes(UTF_8));
    Files.write(folder.resolve(name + ".ann"), standoff(document).getBytes(UTF_8));
  }

  /** Declares the labels and lets them nest, without which brat shows every mention as an error. */
  @Override
  public void finish() throws IOException {
    Files.writeString(
        folder.resolve("annotation.conf"),
        "[entities]\n"
            + labels.stream().map(label -> label + "\n").collect(Collectors.joining())
            + "\n"
            + "[relations]\n"
            + "<OVERLAP>\tArg1:<ENTITY>, Arg2:<ENTITY>, <OVL-TYPE>:<ANY>\n\n"
            + "[events]\n\n"
            + "[attributes]\n");
    draft.commit();
  }

  @Override
  public void close() throws IOException {
    draft.close();
  }

  /**
   * A file keeps its name. Other documents are numbered, so that the folder reads in their order.
   */
  private String name(Document document) {
    documents++;
    String file = document.fileName().orElse("");
    if (!file.isEmpty()
        && !file.startsWith(".")
        && folder.resolve(file).normalize().startsWith(folder.normalize())
        && !Files.exists(folder.resolve(file + ".txt"))) {
      return file;
    }
    String id = document.id().orElse("").replaceFirst("\\.txt$", "");
    String tail = UNFIT_FOR_NAME.matcher(id.substring(id.lastIndexOf('/') + 1)).replaceAll("_");
    String name =
        String.format(Locale.ROOT, "%07d", documents)
            + (tail.isEmpty() ? "" : "-" + tail.substring(0, Math.min(tail.length(), LONGEST_ID)));
    while (Files.exists(folder.resolve(name + ".txt"))) {
      name += "_";
    }
    return name;
  }

  /** Never the top folder itself, which an interrupted run has just removed. */
  private void createFolders(@Nullable Path path) throws IOException {
    if (path != null && !path.equals(folder) && !Files.isDirectory(path)) {
      createFolders(path.getParent());
      Files.createDirectory(path);
    }
  }

  private String standoff(Document document) {
    String text = document.text();
    IntUnaryOperator offset = document.offsetsIn(OffsetUnit.CODE_POINTS);
    StringBuilder lines = new StringBuilder();
    int count = 0;
    for (Annotation annotation : document.annotations()) {
      // An annotation is one line, so brat cuts a mention into a fragment for each of its lines.
      List<MatchResult> fragments =
          LINE.matcher(text).region(annotation.start(), annotation.end()).results().toList();
      if (fragments.isEmpty()) {
        warnings.add(
            "mentions that hold no text, which brat cannot hold, left out", document.origin());
        continue;
      }
      if (fragments.get(fragments.size() - 1).end() - fragments.get(0).start()
          < annotation.length()) {
        warnings.add(
            "mentions with a line break at an edge, which brat cannot hold, trimmed",
            document.origin());
      }
      String ranges =
          fragments.stream()
              .map(each -> offset.applyAsInt(each.start()) + " " + offset.applyAsInt(each.end()))
              .collect(Collectors.joining(";"));
      String quote = fragments.stream().map(MatchResult::group).collect(Collectors.joining(" "));
      lines.append(
          "T%s\t%s %s\t%s\n".formatted(++count, label(annotation, document), ranges, quote));
    }
    return lines.toString();
  }

  private String label(Annotation annotation, Document document) {
    String label = UNFIT_FOR_LABEL.matcher(annotation.label()).replaceAll("_");
    if (!label.equals(annotation.label())) {
      warnings.add(
          "mentions whose label brat cannot hold, written with \"_\" in it", document.origin());
    }
    labels.add(label);
    return label;
  }
}
