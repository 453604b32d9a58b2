package org.nestner.corpus.internal.read;

import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The ways in which files spell tags, each of which can be put in the usual one: B-PER. */
enum TagStyle {
  USUAL("[BIMELSU]-.+", "$0"),
  /** B_PER, or b-per. */
  LOOSE_PREFIX("(?i)([BIMELSU])[-_](.+)", "$1-$2"),
  SUFFIX("(.+)[-_]([BIMELSU])", "$2-$1"),
  /** A corpus of one kind of mention need not name it. */
  NO_LABEL("[BIMELSU]", "$0-" + TagStyle.ONLY_LABEL),
  /** Neighbours with one label are one mention. */
  NO_PREFIX("\\p{L}[\\p{L}\\p{N} _./:-]*", "I-$0");

  static final String ONLY_LABEL = "ENTITY";

  private final Pattern form;
  private final String usual;

  TagStyle(String form, String usual) {
    this.form = Pattern.compile(form, Pattern.DOTALL);
    this.usual = usual;
  }

  /** The style of most of these cells, if they have one. */
  static Optional<TagStyle> of(List<String> cells) {
    List<String> marked =
        cells.stream().filter(cell -> !isOutside(cell) && !ConllTags.isUnset(cell)).toList();
    for (TagStyle style : values()) {
      List<String> tags =
          marked.stream().filter(style.form.asMatchPredicate()).map(style::toUsual).toList();
      // E_MAIL and VITAMIN_E are labels.
      boolean hasBeginning = tags.stream().anyMatch(tag -> "BISU".indexOf(tag.charAt(0)) >= 0);
      if (style == USUAL ? !tags.isEmpty() : hasBeginning && 2 * tags.size() > marked.size()) {
        return Optional.of(style);
      }
    }
    return marked.isEmpty() ? Optional.of(USUAL) : Optional.empty();
  }

  static boolean isOutside(String cell) {
    return cell.equalsIgnoreCase(ConllTags.OUTSIDE);
  }

  /** A cell that is not of this style stays as it is. */
  String toUsual(String cell) {
    if (isOutside(cell)) {
      return ConllTags.OUTSIDE;
    }
    Matcher tag = form.matcher(cell);
    if (!tag.matches()) {
      return cell;
    }
    String respelled = tag.replaceFirst(usual);
    return Character.toUpperCase(respelled.charAt(0)) + respelled.substring(1);
  }

  /** For tags that are numbers, as in Hugging Face's data sets: each one's name, as B-PER. */
  static UnaryOperator<String> naming(List<String> names) {
    TagStyle style = of(names).orElse(USUAL);
    return cell -> {
      int number = ConllLayout.number(cell);
      return number >= 0 && number < names.size() ? style.toUsual(names.get(number)) : cell;
    };
  }

  /** What to tell someone whose tags are numbers without a name. */
  static String adviceOnNumbers(List<String> names) {
    return names.isEmpty()
        ? "Give their names in order from 0, as in --tag-names O,B-PER,I-PER. A Hugging Face data"
            + " set has them in features[\"ner_tags\"].feature.names"
        : "--tag-names names only those from 0 to " + (names.size() - 1);
  }
}
