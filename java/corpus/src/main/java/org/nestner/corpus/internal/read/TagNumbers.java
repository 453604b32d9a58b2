package org.nestner.corpus.internal.read;

import java.util.List;
import java.util.function.UnaryOperator;

/** Tags that are numbers, as Hugging Face's data sets store them. */
final class TagNumbers {
  private TagNumbers() {}

  /** The tags that the numbers stand for, in the usual style. */
  static UnaryOperator<String> names(List<String> names) {
    TagStyle style = TagStyle.of(names).orElse(TagStyle.USUAL);
    return cell -> {
      int number = ConllLayout.number(cell);
      return number >= 0 && number < names.size() ? style.toUsual(names.get(number)) : cell;
    };
  }

  /** What to tell someone whose tags are numbers without a name. */
  static String advice(List<String> names) {
    return names.isEmpty()
        ? "Give their names in order from 0, as in --tag-names O,B-PER,I-PER. A Hugging Face data"
            + " set has them in features[\"ner_tags\"].feature.names"
        : "--tag-names names only those from 0 to " + (names.size() - 1);
  }
}
