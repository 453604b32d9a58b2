package org.nestner.redact.internal.find;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.nestner.Source;
import org.nestner.redact.Span;
import org.nestner.redact.internal.text.Labels;

/**
 * The detectors that need no model. Each takes linear time: a regular expression runs only where a
 * cheap scan found its first sign, and repeats either boundedly or possessively.
 */
final class Patterns implements Source {
  static final String NAME = "redactor's patterns";

  @Override
  public String name() {
    return NAME;
  }

  @Override
  public List<String> labels() {
    return List.of(
        Labels.PERSON,
        Labels.ORG,
        Labels.GPE,
        Labels.ADDRESS,
        Labels.POSTCODE,
        Labels.EMAIL,
        Labels.URL,
        Labels.USERNAME,
        Labels.PHONE,
        Labels.CARD,
        Labels.IBAN,
        Labels.SSN,
        Labels.ID,
        Labels.IP_ADDRESS,
        Labels.MAC_ADDRESS,
        Labels.BIRTH_DATE,
        Labels.SECRET,
        Labels.HARMLESS);
  }

  @Override
  public List<Match> find(Text text) {
    List<Span> found = new ArrayList<>();
    Tokens.find(text.original(), found);
    Numbers.find(text.original(), found);
    KeyedValues.find(text.original(), found);
    // Of equal spans, the recognizer keeps the first.
    return found.stream()
        .sorted(Comparator.comparingDouble(each -> -each.score()))
        .map(each -> new Match(each.start(), each.end(), each.label(), each.score()))
        .toList();
  }
}
