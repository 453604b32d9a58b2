package org.nestner.internal.network.span;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.List;
import org.nestner.internal.json.JsonObject;

/**
 * What the span classifier chooses among: no mention, each label alone, and then each set of labels
 * that the training data gives to one range.
 *
 * @param labelSets each in rising order
 */
public record SpanClasses(int labels, List<List<Integer>> labelSets) {
  public static final int NO_MENTION = 0;

  private static final String KEY = "labelSets";

  static SpanClasses read(JsonObject json, int labels) {
    JsonNode all = json.raw(KEY);
    boolean isValid = all.isArray();
    List<List<Integer>> sets = new ArrayList<>();
    for (JsonNode set : all) {
      List<Integer> members = new ArrayList<>();
      int least = 0;
      for (JsonNode label : set) {
        isValid &= label.isInt() && label.intValue() >= least && label.intValue() < labels;
        members.add(label.intValue());
        least = label.intValue() + 1;
      }
      isValid &= set.isArray() && members.size() > 1;
      sets.add(List.copyOf(members));
    }
    if (!isValid) {
      throw json.invalid(KEY, "must hold lists of two or more label numbers, in rising order");
    }
    return new SpanClasses(labels, List.copyOf(sets));
  }

  void writeTo(ObjectNode json) {
    ArrayNode all = json.putArray(KEY);
    for (List<Integer> set : labelSets) {
      ArrayNode members = all.addArray();
      set.forEach(members::add);
    }
  }

  public int count() {
    return 1 + labels + labelSets.size();
  }

  /** The class of a range with these labels, or that of the first if the set is not known. */
  public int classOf(List<Integer> set) {
    int index = set.size() > 1 ? labelSets.indexOf(set) : -1;
    return index < 0 ? 1 + set.get(0) : 1 + labels + index;
  }

  List<Integer> labelsOf(int number) {
    return number <= labels ? List.of(number - 1) : labelSets.get(number - 1 - labels);
  }

  /** A label's probability, from those of the classes. */
  float probabilityOf(int label, float[] probabilities) {
    float sum = probabilities[1 + label];
    for (int set = 0; set < labelSets.size(); set++) {
      sum += labelSets.get(set).contains(label) ? probabilities[1 + labels + set] : 0;
    }
    return Math.min(1, sum);
  }
}
