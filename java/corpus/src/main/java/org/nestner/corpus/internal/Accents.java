package org.nestner.corpus.internal;

import java.text.Normalizer;
import java.util.regex.Pattern;

/** Unicode normalisation that is safe on any input. */
public final class Accents {
  /** Normalising a run of marks takes quadratic time, and no real text has one this long. */
  private static final Pattern LONG_RUN = Pattern.compile("(?<!\\p{M})\\p{M}{257}");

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
    return text.length() > 256 && LONG_RUN.matcher(text).find()
        ? text
        : Normalizer.normalize(text, form);
  }
}
