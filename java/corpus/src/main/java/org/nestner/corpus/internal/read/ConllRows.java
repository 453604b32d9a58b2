package org.nestner.corpus.internal.read;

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
    if (layout.isNumbered() && !countsOn(line, cells.get(0))) {
      return;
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
      layers.get(layer).add(cell);
    }
    width = cells.size();
    tokens.add(cells.get(layout.token()));
  }

  /** Notes a token's number. CoNLL-U's ranges and decimals, as in 3-4 and 3.1, are not tokens. */
  private boolean countsOn(Line line, String cell) {
    int number = ConllLayout.number(cell);
    if (number < 0 && cell.matches("\\d+[-.]\\d+")) {
      return false;
    }
    boolean follows = tokens.isEmpty() ? number == 0 || number == 1 : number == lastNumber + 1;
    if (!follows && misnumbered == null) {
      misnumbered = line;
    }
    lastNumber = number;
    return true;
  }
}
