package org.nestner.corpus.internal.rules;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.nestner.Mention;
import org.nestner.SentenceSplitting;
import org.nestner.corpus.Annotation;
import org.nestner.corpus.Document;
import org.nestner.internal.nesting.FoundMention;
import org.nestner.internal.text.Lexicon;
import org.nestner.internal.text.PlainText;

/** Rules, ready to run. Once filled, it is only read, and so thread-safe. */
public final class RuleSet {
  private final Phrases phrases = new Phrases();
  private final List<Regex> onPlainText = new ArrayList<>();
  private final List<Regex> onOriginal = new ArrayList<>();
  private final SortedSet<String> labels = new TreeSet<>();

  /**
   * Throws {@link IllegalArgumentException} with a phrase that says what is wrong with the rule.
   */
  public void add(StoredRule rule) {
    if (rule.label().isBlank()) {
      throw new IllegalArgumentException("the label is empty");
    }
    if (rule.isRegex()) {
      Regex regex = new Regex(rule);
      (regex.needsOriginal() ? onOriginal : onPlainText).add(regex);
    } else {
      phrases.add(rule);
    }
    labels.add(rule.label());
  }

  public List<String> labels() {
    return List.copyOf(labels);
  }

  /** The matches in a text or a sentence, together with a model's mentions in it. */
  public List<Mention> merge(Document content, List<Mention> found, boolean keepCrossing) {
    List<Match> matches = content.tokens().isPresent() ? find(content) : find(content.text());
    if (matches.isEmpty()) {
      return found;
    }
    matches.sort(
        Comparator.<Match>comparingInt(match -> match.start() - match.end())
            .thenComparingInt(Match::start));
    Crossings accepted = new Crossings();
    Set<Annotation> known = new HashSet<>();
    List<Mention> all = new ArrayList<>();
    for (Match match : matches) {
      String label = match.rule().label();
      if ((keepCrossing || !accepted.crosses(match.start(), match.end()))
          && known.add(new Annotation(match.start(), match.end(), label))) {
        accepted.add(match.start(), match.end());
        all.add(
            new FoundMention(
                match.start(),
                match.end(),
                label,
                content.text(new Annotation(match.start(), match.end(), label)),
                1,
                0,
                Optional.of(match.rule().name()),
                Optional.empty()));
      }
    }
    for (Mention mention : found) {
      if ((keepCrossing || !accepted.crosses(mention.start(), mention.end()))
          && known.add(new Annotation(mention.start(), mention.end(), mention.label()))) {
        all.add(mention);
      }
    }
    return FoundMention.linked(all);
  }

  private List<Match> find(String text) {
    List<Match> matches = new ArrayList<>();
    PlainText plain = new PlainText(text, SentenceSplitting.AUTO, Lexicon.EMPTY);
    Consumer<Match> restoring =
        match ->
            matches.add(
                match.at(plain.originalStart(match.start()), plain.originalEnd(match.end())));
    phrases.find(plain.text(), restoring);
    onPlainText.forEach(regex -> regex.find(plain.text(), restoring));
    onOriginal.forEach(regex -> regex.find(text, matches::add));
    return matches;
  }

  /** Like a model's mentions, matches are widened to the caller's words. */
  private List<Match> find(Document sentence) {
    int[] starts = sentence.tokenStarts();
    List<Match> matches = find(sentence.text());
    matches.replaceAll(
        match -> match.at(tokenAt(starts, match.start()), tokenAt(starts, match.end() - 1) + 1));
    return matches;
  }

  private static int tokenAt(int[] starts, int offset) {
    int found = Arrays.binarySearch(starts, offset);
    return found >= 0 ? found : -found - 2;
  }
}
