package org.nestner.corpus;

import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import org.nestner.Mention;
import org.nestner.corpus.internal.read.RuleFile;
import org.nestner.corpus.internal.rules.RuleSet;

/**
 * Finds mentions by phrases and regular expressions, alone or beside a model.
 *
 * <pre>{@code
 * Rules rules = Rules.read(Path.of("rules.jsonl"));
 * List<Mention> all = rules.addTo(text, ner.recognize(text));
 * }</pre>
 *
 * <p>Matches nest with each other and with the model's mentions. Where two cross, a rule wins over
 * the model, and a longer match over a shorter one. Immutable and thread-safe.
 */
public final class Rules {
  private final RuleSet rules;
  private final boolean keepCrossing;

  private Rules(RuleSet rules, boolean keepCrossing) {
    this.rules = rules;
    this.keepCrossing = keepCrossing;
  }

  /**
   * Reads JSON Lines, or a CSV or TSV file of phrases and labels.
   *
   * @throws org.nestner.NestnerException that names the line of a bad rule
   */
  public static Rules read(Path file) {
    return new Rules(RuleFile.read(file), false);
  }

  /**
   * Prepares some rules.
   *
   * @throws IllegalArgumentException that names a bad rule
   */
  public static Rules of(Collection<Rule> rules) {
    RuleSet set = new RuleSet();
    for (Rule rule : rules) {
      try {
        set.add(rule.stored());
      } catch (IllegalArgumentException e) {
        throw new IllegalArgumentException(
            "Cannot use the rule " + rule + ": " + e.getMessage() + ".", e);
      }
    }
    return new Rules(set, false);
  }

  /** A copy that keeps both of two mentions that cross, as redaction needs. */
  public Rules keepCrossing() {
    return new Rules(rules, true);
  }

  /** The labels that the rules can give, in alphabetical order. */
  public List<String> labels() {
    return rules.labels();
  }

  /** The matches in a text. */
  public List<Mention> find(String text) {
    return addTo(text, List.of());
  }

  /** The matches in a text and a model's mentions in it, in order and with their parents. */
  public List<Mention> addTo(String text, List<Mention> mentions) {
    return rules.merge(Document.ofText(text), List.copyOf(mentions), keepCrossing);
  }

  /** Like {@link #addTo}, for one sentence that is already split. Offsets count its words. */
  public List<Mention> addToWords(List<String> words, List<Mention> mentions) {
    return rules.merge(Document.ofTokens(words), List.copyOf(mentions), keepCrossing);
  }
}
