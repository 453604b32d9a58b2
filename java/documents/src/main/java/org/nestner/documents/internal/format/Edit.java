package org.nestner.documents.internal.format;

import java.util.Comparator;
import java.util.List;

/** Puts a text in the place of a range. */
public record Edit(int start, int end, String text) {
  /** Applies edits that do not overlap. */
  public static String apply(String source, List<Edit> edits) {
    StringBuilder edited = new StringBuilder(source.length());
    int copied = 0;
    for (Edit edit : edits.stream().sorted(Comparator.comparingInt(Edit::start)).toList()) {
      edited.append(source, copied, edit.start).append(edit.text);
      copied = edit.end;
    }
    return edited.append(source, copied, source.length()).toString();
  }
}
