package org.example;

import org.nestner.Mention;
import org.nestner.Recognizer;

/** Prints the mentions of one sentence. */
public final class Quickstart {
  private Quickstart() {}

  public static void main(String[] args) {
    try (Recognizer ner = Recognizer.builder().build()) {
      System.out.println(ner.backendReport());
      for (Mention mention : ner.recognize("Ann Lee joined the Bank of England.")) {
        String inside = mention.parent().map(parent -> ", inside " + parent.text()).orElse("");
        System.out.println(mention.text() + ": " + mention.label() + inside);
      }
    }
  }
}
