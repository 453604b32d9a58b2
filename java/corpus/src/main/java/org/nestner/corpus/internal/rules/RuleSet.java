package org.nestner.corpus.internal.rules;

import java.util.ArrayList;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import org.nestner.Source;
import org.nestner.corpus.Rule;

/** Rules, ready to run. Once filled, it is only read, and so thread-safe. */
public final class RuleSet {
  private final Phrases phrases = new Phrases();
  private final List<Regex> onTidiedText = new ArrayList<>();
  private final List<Regex> onOriginal = new ArrayList<>();
  private final SortedSet<String> labels = new TreeSet<>();

  /**
   * Throws {@link IllegalArgumentException} with a phrase that says what is wrong with the rule.
   */
  public void add(Rule rule) {
    if (rule.label().isBlank()) {
      throw new IllegalArgumentException("the label is empty");
    }
    if (rule.isRegex()) {
      Regex regex = new Regex(rule);
      (regex.needsOriginal() ? onOriginal : onTidiedText).add(regex);
    } else if (rule.group().isPresent()) {
      throw new IllegalArgumentException("only a regex has groups");
    } else {
      phrases.add(rule);
    }
    labels.add(rule.label());
  }

  public List<String> labels() {
    return List.copyOf(labels);
  }

  public List<Source.Match> find(Source.Text text) {
    List<Source.Match> all =
        new ArrayList<>(
            text.findInTidied(
                tidied -> {
                  Matches matches = new Matches();
                  phrases.find(tidied, matches);
                  onTidiedText.forEach(regex -> regex.find(tidied, matches));
                  return matches.all();
                }));
    Matches matches = new Matches();
    onOriginal.forEach(regex -> regex.find(text.original(), matches));
    all.addAll(matches.all());
    return all;
  }
}
