package org.nestner.corpus.internal;

import java.text.Normalizer;

/** Unicode normalisation that is safe on any input. */
public final class Accents {
  /** Normalising a run of marks takes quadratic time, and no real text has one this long. */
  private static final int LONGEST_RUN = 256;

  private Accents() {}

  public static String composed(String text) {
    return normalised(text, Normalizer.Form.NFC);
  }

  public static String decomposed(String text) {
    return normalised(text, Normalizer.Form.NFD);
  }

  public static boolean isMark(int codePoint) {
    int type = Character.getType(codePoint);
    return type == Character.NON_SPACING_MARK
        || type == Character.COMBINING_SPACING_MARK
        || type == Character.ENCLOSING_MARK;
  }

  private static String normalised(String text, Normalizer.Form form) {
    boolean isAscii = true;
    for (int at = 0, run = 0; at < text.length(); ) {
      int codePoint = text.codePointAt(at);
      at += Character.charCount(codePoint);
      isAscii &= codePoint < 0x80;
      run = isMark(codePoint) ? run + 1 : 0;
      if (run > LONGEST_RUN) {
        return text;
      }
    }
    return isAscii ? text : Normalizer.normalize(text, form);
  }
}
