package org.nestner.corpus;

import static java.util.Objects.requireNonNull;

import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.IntUnaryOperator;
import org.nestner.Mention;
import org.nestner.Options;
import org.nestner.Source;
import org.nestner.corpus.internal.read.RuleFile;
import org.nestner.corpus.internal.rules.RuleSet;
import org.nestner.internal.pipeline.Entities;
import org.nestner.internal.pipeline.Findings;
import org.nestner.internal.pipeline.Linking;
import org.nestner.internal.text.Input;
import org.nestner.internal.text.Lexicon;

/**
 * Finds mentions by phrases and regular expressions, alone or beside a model.
 *
 * <pre>{@code
 * Recognizer ner = Recognizer.builder().source(Rules.read(Path.of("rules.jsonl"))).build();
 * }</pre>
 *
 * <p>Matches nest with each other and with a model's mentions, and two that cross are both kept.
 * Immutable and thread-safe.
 */
public final class Rules implements Source {
  private final String name;
  private final RuleSet rules;

  private Rules(String name, RuleSet rules) {
    this.name = name;
    this.rules = rules;
  }

  /**
   * Reads JSON Lines, or a CSV or TSV file of phrases and labels.
   *
   * @throws org.nestner.NestnerException that names the line of a bad rule
   */
  public static Rules read(Path file) {
    String name = Files.isRegularFile(file) ? String.valueOf(file.getFileName()) : "rules";
    return new Rules(name, RuleFile.read(file));
  }

  /** Like {@link #read(Path)}, from a stream, which is closed. */
  public static Rules read(InputStream in) {
    return new Rules("rules", RuleFile.read("the rules", () -> in));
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
        set.add(rule);
      } catch (IllegalArgumentException e) {
        throw new IllegalArgumentException(
            "Cannot use the rule " + rule + ": " + e.getMessage() + ".", e);
      }
    }
    return new Rules("rules", set);
  }

  /** The name of their file, or else {@code rules}. */
  @Override
  public String name() {
    return name;
  }

  /** The labels that the rules can give, in alphabetical order. */
  @Override
  public List<String> labels() {
    return rules.labels();
  }

  @Override
  public List<Match> find(Text text) {
    return rules.find(text);
  }

  /** The matches in a text. */
  public List<Mention> find(String text) {
    return addTo(text, List.of());
  }

  /** The matches in a text and mentions that were found in it before, with their parents. */
  public List<Mention> addTo(String text, List<Mention> mentions) {
    requireNonNull(text, "text");
    return addTo(Input.ofText(text, Options.defaults(), Lexicon.EMPTY), mentions);
  }

  private List<Mention> addTo(Input input, List<Mention> mentions) {
    Findings findings = new Findings(input);
    findings.ask(this);
    findings.add(List.copyOf(mentions), OptionalDouble.empty());
    List<Mention> all = findings.merged(any -> true);
    return Linking.link(all, Entities.number(all, input), IntUnaryOperator.identity());
  }

  /** Like {@link #addTo}, for one sentence that is already split. Offsets count its words. */
  public List<Mention> addToWords(List<String> words, List<Mention> mentions) {
    return addTo(Input.ofWords(List.copyOf(words)), mentions);
  }
}
