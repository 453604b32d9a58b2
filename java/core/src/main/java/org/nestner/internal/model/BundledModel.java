package org.nestner.internal.model;

import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.nestner.internal.Names;

/** The models that have an artifact of their own. */
public enum BundledModel {
  ENGLISH("everyday English"),
  BIOMEDICAL("diseases, drugs and genes"),
  GENIA("molecular biology"),
  GERMEVAL("German");

  /** The one that runs when none is named. */
  public static final String DEFAULT = "english";

  private final String purpose;

  BundledModel(String purpose) {
    this.purpose = purpose;
  }

  /** What to tell a user who named a model that is not there. */
  static String advice(String name) {
    if (Stream.of(values()).anyMatch(model -> Names.of(model).equals(name))) {
      return "Add the artifact org.nestner:nestner-" + name + " to use it.";
    }
    return Stream.of(values())
        .map(model -> Names.of(model) + " (" + model.purpose + ")")
        .collect(Collectors.joining(", ", "The bundled models are ", "."));
  }
}
