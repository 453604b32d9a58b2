package org.example;

import org.nestner.Recognizer;

/** Prints the mentions of one sentence. */
public final class Quickstart {
  private Quickstart() {}

  public static void main(String[] args) {
    try (Recognizer ner = Recognizer.builder("genia").build()) {
      System.out.println(ner.backendReport());
      ner.recognize("IL-2 gene expression requires NF-kappa B activation in human T cells.")
          .forEach(mention -> System.out.println(mention.label() + ": " + mention.text()));
    }
  }
}
