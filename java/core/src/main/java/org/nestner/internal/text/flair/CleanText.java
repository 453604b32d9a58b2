package org.nestner.internal.text.flair;

import java.nio.charset.Charset;

/**
 * Part of a text after Flair's repairs: some invisible characters are dropped, and control codes
 * are read as Windows-1252. Unlike Flair, it remembers where each character came from.
 */
@SuppressWarnings("ArrayRecordComponent")
record CleanText(String text, int[] origins) {
  private static final String DROPPED =
      "\u200B\u200C\uFE0F\uFEFF\u2028\u2029\u0081\u008D\u008F\u0090";
  private static final Charset WINDOWS = Charset.forName("windows-1252");

  static CleanText of(String original, Range range) {
    StringBuilder text = new StringBuilder(range.end() - range.start());
    int[] origins = new int[range.end() - range.start()];
    for (int at = range.start(); at < range.end(); at++) {
      char c = original.charAt(at);
      if (DROPPED.indexOf(c) < 0) {
        origins[text.length()] = at;
        boolean misread = c >= '\u0080' && c <= '\u0099';
        text.append(misread ? new String(new byte[] {(byte) c}, WINDOWS).charAt(0) : c);
      }
    }
    return new CleanText(text.toString(), origins);
  }
}
