package org.nestner.corpus.internal.read;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The comments that carry what columns cannot, each written as {@code # key = value}. */
public enum ConllComment {
  ID("id"),
  /** CoNLL-U's name for a sentence's id. */
  SENTENCE_ID("sent_id"),
  /** Which sentence of a text this is, as in 2/5. */
  PART("raw_part"),
  /** The sentence with its white space, as a JSON string. */
  TEXT("raw_text"),
  /** The tokens as a JSON list, where a column cannot hold one of them. */
  TOKENS("raw_tokens");

  private static final Pattern FORM =
      Pattern.compile("#[ \\t]+(\\w+)[ \\t]+=[ \\t]+(.*)", Pattern.DOTALL);

  private final String key;

  ConllComment(String key) {
    this.key = key;
  }

  /** The line, without its end. */
  public String with(String value) {
    return "# " + key + " = " + value;
  }

  /** The comment and its value, if the line is one of these. */
  static Optional<Map.Entry<ConllComment, String>> of(String line) {
    Matcher form = FORM.matcher(line);
    return form.matches()
        ? Arrays.stream(values())
            .filter(each -> each.key.equals(form.group(1)))
            .findFirst()
            .map(each -> Map.entry(each, form.group(2).strip()))
        : Optional.empty();
  }

  /** Whether these lines have the comments that only our own writer makes. */
  static boolean showOwnOutput(List<String> lines) {
    return lines.stream()
        .flatMap(line -> of(line).stream())
        .anyMatch(comment -> comment.getKey() == TEXT || comment.getKey() == TOKENS);
  }
}
