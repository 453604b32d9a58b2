package org.nestner.server.internal.presidio;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.nestner.Source;
import org.nestner.server.internal.http.Members;

/** A request's own regexes and deny list, whose scores rise near its context words. */
final class AdHocRecognizer {
  private static final double CONTEXT_BONUS = 0.35;
  private static final double LEAST_WITH_CONTEXT = 0.4;
  private static final int CONTEXT_WORDS = 5;
  private static final int CONTEXT_CHARACTERS = 200;
  private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{M}\\p{N}]+");

  /** Presidio counts back over content words only. */
  private static final Set<String> STOP_WORDS =
      Set.of(
          ("a about an and are as at be been but by can do for from had has have he her here his i"
                  + " in is it its me my of on or our please s she so that the their there they"
                  + " this to was we were which will with you your")
              .split(" ", -1));

  private record Search(Function<String, List<Source.Match>> find, Detection.Cause cause) {}

  private final String type;
  private final List<String> contextWords;
  private final List<Search> searches = new ArrayList<>();

  AdHocRecognizer(Members json, Patterns patterns) {
    json.only(
        "name",
        "supported_entity",
        "supported_language",
        "patterns",
        "deny_list",
        "deny_list_score",
        "context",
        "global_regex_flags",
        "version");
    type = json.string("supported_entity").orElseThrow(() -> json.missing("supported_entity"));
    contextWords = json.strings("context").orElse(List.of());
    String name = json.string("name").orElse("PatternRecognizer");
    int flags = Patterns.flags(json, "global_regex_flags");
    for (Members pattern : json.objects("patterns")) {
      pattern.only("name", "regex", "score");
      String regex = pattern.string("regex").orElseThrow(() -> pattern.missing("regex"));
      double score = pattern.score("score").orElseThrow(() -> pattern.missing("score"));
      searches.add(
          new Search(
              patterns.regex(type, regex, flags),
              new Detection.Cause(name, pattern.string("name").orElse(null), regex, flags, score)));
    }
    List<String> denied = json.strings("deny_list").orElse(List.of());
    if (!denied.isEmpty()) {
      double score = json.score("deny_list_score").orElse(1.0);
      searches.add(
          new Search(
              patterns.phrases(type, denied, flags),
              new Detection.Cause(name, "deny_list", null, flags, score)));
    }
    if (searches.isEmpty()) {
      throw json.missing("patterns or deny_list");
    }
    searches.removeIf(search -> search.cause.score() == 0);
  }

  String type() {
    return type;
  }

  /** {@code context} is the request's, which counts as if it stood before every match. */
  List<Detection> find(String text, String context) {
    List<Detection> found = new ArrayList<>();
    for (Search search : searches) {
      for (Source.Match match : search.find.apply(text)) {
        String word = contextWords.isEmpty() ? "" : supportiveWord(text, match, context);
        double score = search.cause.score();
        if (!word.isEmpty()) {
          score = Math.min(1, Math.max(LEAST_WITH_CONTEXT, score + CONTEXT_BONUS));
        }
        found.add(new Detection(match.start(), match.end(), type, score, search.cause, word));
      }
    }
    return found;
  }

  private String supportiveWord(String text, Source.Match match, String context) {
    Patterns.requireTimeLeft();
    String before =
        text.substring(Math.max(0, match.start() - CONTEXT_CHARACTERS), match.start())
            .toLowerCase(Locale.ROOT);
    int[] starts =
        WORD.matcher(before)
            .results()
            .filter(word -> !STOP_WORDS.contains(word.group()))
            .mapToInt(MatchResult::start)
            .toArray();
    String near =
        before.substring(starts.length > CONTEXT_WORDS ? starts[starts.length - CONTEXT_WORDS] : 0)
            + text.substring(
                match.start(), Math.min(match.end(), match.start() + CONTEXT_CHARACTERS))
            + "\n"
            + context;
    String lowerCase = near.toLowerCase(Locale.ROOT);
    return contextWords.stream()
        .filter(word -> !word.isBlank() && lowerCase.contains(word.toLowerCase(Locale.ROOT)))
        .findFirst()
        .orElse("");
  }
}
