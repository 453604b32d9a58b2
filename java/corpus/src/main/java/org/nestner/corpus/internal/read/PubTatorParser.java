package org.nestner.corpus.internal.read;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.nestner.corpus.Annotation;
import org.nestner.corpus.Document;
import org.nestner.corpus.internal.InputException;
import org.nestner.io.internal.Printable;

/** Reads PubTator: a title, an abstract and lines of mentions, which all start with one id. */
final class PubTatorParser implements Parser {
  private static final Pattern TEXT =
      Pattern.compile("\\s*([^\\s|]+)\\|([a-zA-Z])\\|(.*)", Pattern.DOTALL);
  private static final Pattern MENTION =
      Pattern.compile(
          "\\s*(\\S+)\\s+(" + Claim.OFFSET + ")\\s+(" + Claim.OFFSET + ")[ \\t](.*)",
          Pattern.DOTALL);

  /** An id, a kind such as CID, and the two concepts that it relates. */
  private static final Pattern RELATION =
      Pattern.compile("\\s*\\S+\\s+[A-Za-z]\\S*\\s+\\S+\\s+\\S.*");

  private final LineReader lines;
  private final Context context;
  private boolean hasDocuments;

  PubTatorParser(LineReader lines, Context context) {
    this.lines = lines;
    this.context = context;
  }

  static boolean recognises(List<String> sample) {
    return sample.stream()
        .filter(line -> !JsonLinesParser.isSkipped(line))
        .limit(3)
        .anyMatch(PubTatorParser::isTitle);
  }

  @Override
  public @Nullable Document next() throws IOException {
    for (List<Line> block = nextRecord(); !block.isEmpty(); block = nextRecord()) {
      block.removeIf(line -> JsonLinesParser.isSkipped(line.text()));
      if (!block.isEmpty() && isTitle(block.get(0).text())) {
        hasDocuments = true;
        return document(block);
      }
      if (!block.isEmpty()) {
        context.warn("lines above the first PubTator title, passed over", block.get(0).origin());
      }
    }
    if (!hasDocuments) {
      throw new InputException(
          lines.name(), "no line is a PubTator title, such as \"1|t|Aspirin\"");
    }
    return null;
  }

  private List<Line> nextRecord() throws IOException {
    return lines.nextLines((before, line) -> isTitle(line.text()));
  }

  private static boolean isTitle(String line) {
    Matcher text = TEXT.matcher(line);
    return text.matches() && text.group(2).equalsIgnoreCase("t");
  }

  private Document document(List<Line> block) {
    String id = block.get(0).text().strip().split("\\|", 2)[0];
    List<String> parts = new ArrayList<>();
    List<Claim> claims = new ArrayList<>();
    for (Line line : block) {
      line.requireDecoded();
      Matcher part = TEXT.matcher(line.text());
      Matcher mention = MENTION.matcher(line.text());
      if (part.matches()) {
        requireId(id, part.group(1), line);
        parts.add(part.group(3));
      } else if (context.readsMentions() && mention.matches()) {
        requireId(id, mention.group(1), line);
        claims.add(claim(mention, line));
      } else if (context.readsMentions() && !RELATION.matcher(line.text()).matches()) {
        throw line.bad(
            Printable.quote(line.text())
                + " is not a PubTator mention: an id, a start, an end, a text and a type");
      }
    }
    String origin = block.get(0).origin();
    String text = joined(parts, claims);
    BadRecord.requireWithinLimit(origin, text.length());
    return Standoff.inProvenUnit(text, claims, context)
        .annotate(Document.ofText(text, origin).withId(id));
  }

  /** The mentions show whether spaces at a title's end were counted, or came with an editor. */
  private static String joined(List<String> parts, List<Claim> claims) {
    String whole = String.join(" ", parts);
    String trimmed = String.join(" ", parts.stream().map(String::stripTrailing).toList());
    return countFitting(trimmed, claims) > countFitting(whole, claims) ? trimmed : whole;
  }

  private static long countFitting(String text, List<Claim> claims) {
    return claims.stream()
        .filter(claim -> text.startsWith(String.valueOf(claim.quote()), claim.range().start()))
        .count();
  }

  private static void requireId(String id, String found, Line line) {
    if (!found.equals(id)) {
      String problem = "the id %s is not that of the title above, %s";
      throw line.bad(problem.formatted(Printable.quote(found), Printable.quote(id)));
    }
  }

  private static Claim claim(Matcher mention, Line line) {
    int start = Claim.offset(mention.group(2));
    int end = Claim.offset(mention.group(3));
    String rest = mention.group(4).stripLeading();
    // Where spaces stand for the tabs, only the offsets tell where the text ends.
    int textEnd = rest.contains("\t") ? rest.indexOf('\t') : Math.min(rest.length(), end - start);
    String[] after =
        rest.substring(Math.max(0, textEnd))
            .stripLeading()
            .split(rest.contains("\t") ? "\t" : " ", 2);
    String type = after[0].strip();
    if (end <= start || type.isEmpty()) {
      throw line.bad("the mention needs an end after its start, a text and a type");
    }
    return new Claim(
        line.origin(),
        "the mention",
        List.of(new Annotation(start, end, type)),
        rest.substring(0, textEnd));
  }
}
