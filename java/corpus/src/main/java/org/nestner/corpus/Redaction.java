package org.nestner.corpus;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.nestner.SentenceSplitting;
import org.nestner.internal.text.Lexicon;
import org.nestner.internal.text.PlainText;
import org.nestner.io.internal.Printable;

/**
 * Replaces mentions. Those that overlap in any way are replaced as one, by the first one's label.
 */
final class Redaction {
  private static final Pattern NUMBERED = Pattern.compile("(?<![\\w-])[\\w-]{1,80}_\\d++");

  private Redaction() {}

  static String withLabels(Document document) {
    return replace(document, (label, hidden) -> label);
  }

  /** The same words get the same number, whatever their case, spacing or typography. */
  static String withPseudonyms(Document document) {
    Map<String, Map<String, Integer>> numbers = new HashMap<>();
    Map<String, Integer> last = new HashMap<>();
    Set<String> taken =
        NUMBERED
            .matcher(document.text())
            .results()
            .map(MatchResult::group)
            .collect(Collectors.toSet());
    return replace(
        document,
        (label, hidden) -> {
          Map<String, Integer> own = numbers.computeIfAbsent(label, unused -> new HashMap<>());
          String plain = new PlainText(hidden, SentenceSplitting.NONE, Lexicon.EMPTY).text();
          own.computeIfAbsent(key(plain), unused -> nextNumber(label, last, taken));
          return label + "_" + own.get(key(plain));
        });
  }

  /** It passes over the pseudonyms that the text holds already. */
  private static int nextNumber(String label, Map<String, Integer> last, Set<String> taken) {
    int number;
    do {
      number = last.merge(label, 1, Integer::sum);
    } while (taken.contains(label + "_" + number));
    return number;
  }

  private static String key(String plain) {
    return Printable.line(plain).toUpperCase(Locale.ROOT);
  }

  private static String replace(Document document, BinaryOperator<String> replacement) {
    String text = document.text();
    List<Annotation> mentions =
        document.asText().annotations().stream().filter(each -> each.length() > 0).toList();
    StringBuilder redacted = new StringBuilder();
    int copied = 0;
    for (int next = 0; next < mentions.size(); ) {
      Annotation first = mentions.get(next);
      int end = first.end();
      for (; next < mentions.size() && mentions.get(next).start() < end; next++) {
        end = Math.max(end, mentions.get(next).end());
      }
      redacted
          .append(text, copied, first.start())
          .append(replacement.apply(first.label(), text.substring(first.start(), end)));
      copied = end;
    }
    return redacted.append(text, copied, text.length()).toString();
  }
}
