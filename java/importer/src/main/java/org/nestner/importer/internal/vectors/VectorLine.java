package org.nestner.importer.internal.vectors;

import java.util.StringTokenizer;

/**
 * A line of text with a word and its numbers. The numbers are converted only if they are wanted.
 */
final class VectorLine {
  private final String line;
  private final int wordEnd;
  private final int numbers;

  /** Counts numbers from the right, because a few of GloVe's words have spaces in them. */
  VectorLine(String line) {
    this.line = line;
    int end = skipBlanks(line.length());
    int count = 0;
    while (true) {
      int start = end;
      boolean hasDigit = false;
      while (start > 0 && isInNumber(line.charAt(start - 1))) {
        start--;
        hasDigit |= isDigit(line.charAt(start));
      }
      int before = skipBlanks(start);
      if (!hasDigit || before == start) {
        break;
      }
      end = before;
      count++;
    }
    wordEnd = end;
    numbers = count;
  }

  boolean isBlank() {
    return wordEnd == 0 && numbers == 0;
  }

  int numbers() {
    return numbers;
  }

  String word() {
    return VectorInput.word(line.substring(0, wordEnd).trim());
  }

  /** What stands before the numbers: where a line has too few, the value that is no number. */
  String lastField() {
    int blank = Math.max(line.lastIndexOf(' ', wordEnd - 1), line.lastIndexOf('\t', wordEnd - 1));
    return VectorInput.word(line.substring(Math.max(blank + 1, wordEnd - 40), wordEnd));
  }

  /** Throws {@link NumberFormatException} for a field such as {@code 1.2.3}. */
  float[] vector() {
    StringTokenizer fields = new StringTokenizer(line.substring(wordEnd));
    float[] vector = new float[numbers];
    for (int i = 0; i < numbers; i++) {
      vector[i] = Float.parseFloat(fields.nextToken());
    }
    return vector;
  }

  private int skipBlanks(int end) {
    int at = end;
    while (at > 0 && isBlank(line.charAt(at - 1))) {
      at--;
    }
    return at;
  }

  private static boolean isBlank(char c) {
    return c == ' ' || c == '\t' || c == '\r';
  }

  private static boolean isDigit(char c) {
    return c >= '0' && c <= '9';
  }

  private static boolean isInNumber(char c) {
    return isDigit(c) || c == '.' || c == '-' || c == '+' || c == 'e' || c == 'E';
  }
}
