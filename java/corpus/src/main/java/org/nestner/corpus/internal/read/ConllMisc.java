package org.nestner.corpus.internal.read;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.nestner.corpus.Annotation;
import org.nestner.io.internal.Printable;

/**
 * Reads mentions from the last column of CoNLL-U: tags, as in {@code name=B-PER}, or CorefUD's
 * brackets, as in {@code Entity=(e1-person-2(e2-place-1)}.
 */
final class ConllMisc {
  private static final Pattern TAG =
      Pattern.compile(
          "(?i:(?:^|\\|)(?:name|ner?|ner_?tag|named_?entity|entity)=)([BIMELSU]-[^|]+|O(?![^|]))");
  private static final Pattern BRACKETS = Pattern.compile("(?:^|\\|)Entity=([^|]*[()][^|]*)");

  /** An opening bracket with its attributes, perhaps closed at once, or an id that closes one. */
  private static final Pattern BRACKET = Pattern.compile("\\(([^()]++)(\\))?|([^()]++)\\)");

  /**
   * The column's cell in one row.
   *
   * @param token the index of its word, or for an empty node of the next word
   */
  record Cell(String text, int token, boolean isWord) {}

  private record Open(String attributes, int start) {}

  private ConllMisc() {}

  static boolean hasMentions(String cell) {
    return TAG.matcher(cell).find() || BRACKETS.matcher(cell).find();
  }

  static List<Annotation> mentions(List<Cell> cells, ConllTags decoder, String origin) {
    List<String> tags =
        cells.stream()
            .filter(Cell::isWord)
            .map(cell -> first(TAG, cell).orElse(ConllTags.OUTSIDE))
            .toList();
    List<Annotation> mentions = new ArrayList<>(decoder.decode(tags, origin));
    Map<String, Deque<Open>> open = new HashMap<>();
    for (Cell cell : cells) {
      Matcher bracket = BRACKET.matcher(first(BRACKETS, cell).orElse(""));
      while (bracket.find()) {
        String attributes = requireNonNullElse(bracket.group(1), bracket.group(3));
        Deque<Open> own = open.computeIfAbsent(id(attributes), unused -> new ArrayDeque<>());
        if (bracket.group(1) != null) {
          own.push(new Open(attributes, cell.token()));
        }
        if (bracket.group().endsWith(")")) {
          if (own.isEmpty()) {
            throw new BadRecord(
                origin, "Entity closes " + Printable.quote(attributes) + ", which is not open");
          }
          Open mention = own.pop();
          int end = cell.token() + (cell.isWord() ? 1 : 0);
          if (end > mention.start()) {
            mentions.add(new Annotation(mention.start(), end, label(mention.attributes())));
          }
        }
      }
    }
    if (open.values().stream().anyMatch(each -> !each.isEmpty())) {
      throw new BadRecord(origin, "a bracket of Entity is not closed in its sentence");
    }
    return mentions;
  }

  private static Optional<String> first(Pattern pattern, Cell cell) {
    return pattern.matcher(cell.text()).results().findFirst().map(found -> found.group(1));
  }

  /** Of the first two attributes, the id has a digit. Older releases of GUM put the type first. */
  private static String id(String attributes) {
    String[] parts = attributes.split("-", 3);
    return parts.length == 1 || parts[0].chars().anyMatch(Character::isDigit) ? parts[0] : parts[1];
  }

  private static String label(String attributes) {
    String[] parts = (attributes + "-").split("-", 3);
    String type = parts[0].equals(id(attributes)) ? parts[1] : parts[0];
    return type.isEmpty() ? "entity" : type;
  }
}
