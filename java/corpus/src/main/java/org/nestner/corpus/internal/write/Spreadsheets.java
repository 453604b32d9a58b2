package org.nestner.corpus.internal.write;

import java.util.regex.Pattern;

/** Keeps users' text from being run by a spreadsheet. */
public final class Spreadsheets {
  private static final Pattern FORMULA =
      Pattern.compile("[\\t\\r]|[\\s\\p{Z}\\p{C}]*+[=+\\-@＝＋－＠]");
  private static final Pattern NUMBER = Pattern.compile("-\\d++([.,]\\d++)?");

  private Spreadsheets() {}

  /** With an apostrophe in front, if it would be taken for a formula. */
  public static String asText(String cell) {
    return FORMULA.matcher(cell).lookingAt() && !NUMBER.matcher(cell).matches() ? "'" + cell : cell;
  }
}
