package org.nestner.corpus.internal.read;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.nestner.corpus.Annotation;
import org.nestner.io.internal.Printable;

/** Reads the rows of one CoNLL sentence. */
final class ConllRows {
  private final ConllLayout layout;
  private final ConllTags decoder;
  private final List<String> tokens = new ArrayList<>();
  private final List<List<String>> layers = new ArrayList<>();
  private final List<ConllMisc.Cell> misc = new ArrayList<>();

  /** The last row that stands for several words, such as "3-4 del", and their numbers. */
  private List<String> range = List.of();

  private int rangeStart;
  private int rangeEnd;
  private int width;
  private int lastNumber;
  private @Nullable Line misnumbered;

  ConllRows(ConllLayout layout, ConllTags tags) {
    this.layout = layout;
    this.decoder = tags;
  }

  List<String> tokens() {
    return tokens;
  }

  /** The place of the first row whose number does not follow from the one before, if any. */
  Optional<String> misnumbered() {
    return Optional.ofNullable(misnumbered).map(Line::origin);
  }

  List<Annotation> annotations(String origin) {
    if (layout.isConllU()) {
      return misc.isEmpty() ? List.of() : ConllMisc.mentions(misc, decoder, origin);
    }
    return layers.stream().flatMap(layer -> decoder.decode(layer, origin).stream()).toList();
  }

  /** A line that starts with "#" is a comment, unless it has all that a token's line has. */
  boolean isComment(String line, List<String> cells) {
    if (!line.startsWith("#")) {
      return false;
    }
    if (layout.tags().isEmpty()) {
      return cells.size() != layout.width() || line.startsWith("# ");
    }
    return !layout.hasTags(cells)
        && !(!tokens.isEmpty() && cells.size() == width && line.contains("\t"));
  }

  void add(Line line, List<String> cells) {
    line.requireDecoded();
    String number =
        layout.numbers() >= 0 && layout.numbers() < cells.size()
            ? cells.get(layout.numbers())
            : null;
    boolean isWord = number == null || !ConllLayout.isNoWord(number);
    if (layout.isConllU()) {
      misc.add(new ConllMisc.Cell(cells.get(cells.size() - 1), tokens.size(), isWord));
    }
    if (!isWord) {
      noteRange(requireNonNull(number), cells);
      return;
    }
    if (number != null) {
      count(line, number);
    }
    List<Integer> tags = layout.tagsOf(cells.size());
    int needed = tags.stream().reduce(layout.token(), Math::max) + 1;
    if (cells.size() < needed || (!tokens.isEmpty() && cells.size() != width)) {
      int expected = tokens.isEmpty() ? Math.max(needed, layout.width()) : width;
      String found =
          Printable.quote(line.text())
              + " has "
              + cells.size()
              + (cells.size() == 1 ? " column" : " columns");
      throw line.bad(
          "%s, but %s are expected. Separate columns with tabs, and sentences with a blank line"
              .formatted(found, expected));
    }
    if (cells.get(layout.token()).isEmpty()) {
      throw line.bad(
          "column " + (layout.token() + 1) + " has no token. --token-column names another");
    }
    for (int layer = 0; layer < tags.size(); layer++) {
      String cell = cells.get(tags.get(layer));
      if (!ConllTags.isTag(cell) && !ConllTags.isUnset(cell)) {
        throw line.bad(
            "%s in column %s is not a tag, such as O or B-PER. --tag-columns names the columns of tags"
                .formatted(Printable.quote(cell), tags.get(layer) + 1));
      }
      if (tokens.isEmpty()) {
        layers.add(new ArrayList<>());
      }
      layers.get(layer).add(ConllTags.isUnset(cell) ? fromRange(tags.get(layer), cell) : cell);
    }
    width = cells.size();
    tokens.add(cells.get(layout.token()));
  }

  private void noteRange(String number, List<String> cells) {
    String[] ends = number.split("[-–]", -1);
    if (ends.length == 2) {
      range = cells;
      rangeStart = ConllLayout.number(ends[0]);
      rangeEnd = ConllLayout.number(ends[1]);
    }
  }

  /** Some corpora tag a range and leave its words unset. */
  private String fromRange(int column, String unset) {
    if (column >= range.size()
        || lastNumber < rangeStart
        || lastNumber > rangeEnd
        || !range.get(column).matches("[BI]-.+")) {
      return unset;
    }
    return lastNumber == rangeStart ? range.get(column) : "I" + range.get(column).substring(1);
  }

  private void count(Line line, String cell) {
    int number = ConllLayout.number(cell);
    boolean follows = tokens.isEmpty() ? number == 0 || number == 1 : number == lastNumber + 1;
    if (!follows && misnumbered == null) {
      misnumbered = line;
    }
    lastNumber = number;
  }
}
