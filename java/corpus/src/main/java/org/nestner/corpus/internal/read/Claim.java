package org.nestner.corpus.internal.read;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.nestner.corpus.Annotation;
import org.nestner.corpus.internal.Alignment;
import org.nestner.io.internal.Printable;

/**
 * A mention as a file states it, before its offsets have been checked against the text.
 *
 * @param name what messages call it
 * @param fragments its ranges, in the file's unit; only brat has more than one
 * @param quote what the file says that it reads, if it says
 */
record Claim(String origin, String name, List<Annotation> fragments, @Nullable String quote) {
  /** An offset in a line of text, also as a data frame writes it: 3.0. */
  static final String OFFSET = "\\d{1,9}(?:\\.0+)?";

  static int offset(String written) {
    return (int) Double.parseDouble(written);
  }

  Annotation range() {
    return fragments.get(0);
  }

  /** Whether it quotes nothing, or this. */
  boolean quotes(String found) {
    return quote == null
        || found.equals(quote)
        || Alignment.readAlike(loosely(found), loosely(quote));
  }

  /** NCBI's corpora quote a quotation mark as a space, and some words in another case. */
  private static String loosely(String text) {
    return text.replace('"', ' ').toLowerCase(Locale.ROOT);
  }

  BadRecord misquoted(String found, Optional<String> advice) {
    String problem =
        "the offsets of %s hold %s, but its text is %s. "
            .formatted(name, Printable.quote(found), Printable.quote(String.valueOf(quote)));
    return new BadRecord(
        origin, problem + advice.orElse("Correct one of them, or give --trust-offsets"));
  }
}
