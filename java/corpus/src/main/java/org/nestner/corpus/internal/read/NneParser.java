package org.nestner.corpus.internal.read;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.nestner.corpus.Annotation;
import org.nestner.corpus.Document;
import org.nestner.io.internal.Printable;

/** Reads NNE: a line of tokens, one of word classes, one of mentions, and a blank one. */
final class NneParser implements Parser {
  private static final Pattern MENTION =
      Pattern.compile("\\s*(\\d{1,9}),(\\d{1,9})\\s+([^\\s|]+)\\s*");
  private static final Pattern SPACES = Pattern.compile("[ \\t]+");

  private final LineReader lines;

  NneParser(LineReader lines) {
    this.lines = lines;
  }

  static boolean recognises(List<String> sample) {
    for (int at = 2; at < sample.size(); at++) {
      if (isMentions(sample.get(at))
          && !sample.get(at - 1).isBlank()
          && (at == 2 || sample.get(at - 3).isBlank() || sample.get(at - 3).startsWith("#"))
          && (at + 1 == sample.size() || sample.get(at + 1).isBlank())
          && words(sample.get(at - 1)).size() == words(sample.get(at - 2)).size()
          && sample.get(at - 1).chars().noneMatch(Character::isLowerCase)) {
        return true;
      }
    }
    return false;
  }

  @Override
  public @Nullable Document next() throws IOException {
    for (List<Line> block = nextBlock(); !block.isEmpty(); block = nextBlock()) {
      int first = 0;
      // A sentence may start with the token "#", so a comment is a line that starts no sentence.
      while (first < block.size()
          && block.get(first).text().startsWith("#")
          && !isSentence(block.subList(first, block.size()))) {
        first++;
      }
      if (first < block.size()) {
        return sentence(block.subList(first, block.size()));
      }
    }
    return null;
  }

  private static boolean isSentence(List<Line> block) {
    return (block.size() == 2 || (block.size() == 3 && isMentions(block.get(2).text())))
        && block.get(1).text().chars().noneMatch(Character::isLowerCase)
        && words(block.get(0).text()).size() == words(block.get(1).text()).size();
  }

  private static Document sentence(List<Line> block) {
    block.forEach(Line::requireDecoded);
    Line first = block.get(0);
    if (block.size() < 2 || block.size() > 3) {
      throw first.bad(
          "an NNE sentence is a line of tokens, one of word classes, one of mentions and a blank"
              + " one, but this one has "
              + block.size()
              + " before the blank one");
    }
    List<String> tokens = words(first.text());

    int classes = words(block.get(1).text()).size();
    if (classes != tokens.size()) {
      throw block
          .get(1)
          .bad("there are " + classes + " word classes for " + tokens.size() + " tokens");
    }
    if (block.size() == 2 && isMentions(block.get(1).text())) {
      throw block.get(1).bad("the line of word classes is missing above these mentions");
    }
    List<Annotation> annotations =
        block.size() == 3 ? mentions(block.get(2), tokens.size()) : List.of();
    return BadRecord.annotated(Document.ofTokens(tokens).withOrigin(first.origin()), annotations);
  }

  private static List<Annotation> mentions(Line line, int tokens) {
    List<Annotation> annotations = new ArrayList<>();
    for (String item : line.text().split("\\|", -1)) {
      Matcher mention = MENTION.matcher(item);
      if (!mention.matches()) {
        throw line.bad(Printable.quote(item) + " is not a mention, such as \"0,1 PER\"");
      }
      int first = Integer.parseInt(mention.group(1));
      int last = Integer.parseInt(mention.group(2));
      if (last < first || last >= tokens) {
        String problem = "%s is not a range of the tokens 0 to %s. NNE includes the end";
        throw line.bad(problem.formatted(Printable.quote(item), tokens - 1));
      }
      annotations.add(new Annotation(first, last + 1, mention.group(3)));
    }
    return annotations;
  }

  private static boolean isMentions(String line) {
    int bar = line.indexOf('|');
    return MENTION.matcher(line).region(0, bar < 0 ? line.length() : bar).matches();
  }

  private static List<String> words(String line) {
    return List.of(SPACES.split(line.strip(), -1));
  }

  private List<Line> nextBlock() throws IOException {
    return lines.nextLines((before, line) -> line.isBlank());
  }
}
