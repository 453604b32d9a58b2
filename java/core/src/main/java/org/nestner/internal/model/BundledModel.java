package org.nestner.internal.model;

import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.nestner.internal.Names;

/** The models that the {@code org.nestner:nestner} artifact brings. */
public enum BundledModel {
  ENGLISH("everyday English"),
  BIOMEDICAL("diseases, drugs and genes"),
  GENIA("molecular biology"),
  GERMEVAL("German");

  private final String purpose;

  BundledModel(String purpose) {
    this.purpose = purpose;
  }

  /** Such as {@code english (everyday English)}. */
  public String description() {
    return Names.of(this) + " (" + purpose + ")";
  }

  /** Those that pass a test, described in a phrase. */
  public static String describe(Predicate<BundledModel> wanted) {
    List<String> all = Stream.of(values()).filter(wanted).map(BundledModel::description).toList();
    int last = all.size() - 1;
    return String.join(", ", all.subList(0, last)) + " and " + all.get(last);
  }
}
