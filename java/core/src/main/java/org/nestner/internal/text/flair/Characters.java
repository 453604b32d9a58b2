package org.nestner.internal.text.flair;

/** The classes of characters that the rules speak of. */
final class Characters {
  static final String STOPS =
      ".!?\u203C\u203D\u2047\u2048\u2049\u3002\uFE52\uFE57\uFF01\uFF0E\uFF1F\uFF61";
  static final String HYPHENS =
      "-\u00AD\u058A\u05BE\u0F0C\u1400\u1806\u2010\u2011\u2012\u2E17\u30A0";

  /** Without the ASCII one, which has rules of its own. */
  static final String APOSTROPHES = "\u00B4\u02B9\u02BC\u2019\u2032";

  private Characters() {}

  static boolean isStop(int c) {
    return STOPS.indexOf(c) >= 0;
  }

  static boolean isHyphen(int c) {
    return HYPHENS.indexOf(c) >= 0;
  }

  static boolean isApostrophe(int c) {
    return APOSTROPHES.indexOf(c) >= 0;
  }

  static boolean isNumber(int c) {
    int type = Character.getType(c);
    return type == Character.DECIMAL_DIGIT_NUMBER || type == Character.LETTER_NUMBER;
  }

  /** Numbers and letters, but not those of scripts without case, such as Han or Arabic. */
  static boolean isAlphanumeric(int c) {
    return isNumber(c) || (Character.isLetter(c) && Character.getType(c) != Character.OTHER_LETTER);
  }
}
