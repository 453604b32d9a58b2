package org.example;

import org.nestner.Recognizer;

/** Runs a model folder that is packed with the program, in src/main/resources/models/mine. */
public final class OwnModel {
  private OwnModel() {}

  public static void main(String[] args) {
    try (Recognizer ner =
        Recognizer.builder(OwnModel.class.getClassLoader(), "models/mine").build()) {
      System.out.println(ner.backendReport());
      System.out.println(ner.recognize(String.join(" ", args)));
    }
  }
}
