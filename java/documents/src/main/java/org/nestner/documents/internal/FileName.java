package org.nestner.documents.internal;

import java.nio.file.Path;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.nestner.documents.internal.format.Chunk;
import org.nestner.documents.internal.format.Edit;
import org.nestner.documents.internal.format.Value;

/** The name of a file or folder as a record, with the people whom its content has shown. */
final class FileName {
  private static final Pattern WORD = Pattern.compile("\\p{Lu}?[\\p{Ll}\\p{M}]{2,}|\\p{Lu}{2,}");

  private final Chunk stem;
  private final List<Value> values;

  /** In a file's name, "stone" is a person's as soon as the file speaks of one called Stone. */
  private final Map<MatchResult, Chunk> namesOfPeople = new LinkedHashMap<>();

  FileName(Path path, String text, Set<String> people) {
    stem = Chunk.ofText(path.toString(), "", text);
    values = new ArrayList<>(stem.values());
    people.forEach(person -> values.addAll(person(person).values()));
    Set<String> known = people.stream().flatMap(FileName::words).collect(Collectors.toSet());
    for (MatchResult word : WORD.matcher(text).results().toList()) {
      if (known.contains(folded(word.group()))) {
        Chunk name = person(word.group());
        namesOfPeople.put(word, name);
        values.addAll(name.values());
      }
    }
  }

  static boolean sharesWord(Path path, String person) {
    return words(person).anyMatch(folded(path.toString())::contains);
  }

  List<Value> values() {
    return values;
  }

  String write(Rewriting.Result result) {
    return stem.write(
        value -> {
          List<Edit> edits = new ArrayList<>(result.editsOf(value));
          namesOfPeople.forEach(
              (word, name) -> {
                if (edits.stream()
                    .noneMatch(edit -> edit.start() < word.end() && word.start() < edit.end())) {
                  edits.add(new Edit(word.start(), word.end(), name.write(result::editsOf)));
                }
              });
          edits.sort(Comparator.comparingInt(Edit::start));
          return edits;
        });
  }

  private static Chunk person(String name) {
    return Chunk.ofText("", "full name", name);
  }

  private static Stream<String> words(String person) {
    return Stream.of(folded(person).split("\\P{L}++", -1)).filter(word -> word.length() > 1);
  }

  private static String folded(String text) {
    return Normalizer.normalize(text, Normalizer.Form.NFD)
        .replaceAll("\\p{M}", "")
        .toLowerCase(Locale.ROOT);
  }
}
