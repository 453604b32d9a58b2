package org.nestner.redact;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.regex.Pattern;
import org.nestner.Source;

/** Redactors that the tests share, since models take a moment to load. */
final class Redactors {
  static final byte[] KEY = "sixteen bytes or more".getBytes(UTF_8);
  static final Redactor DEFAULT = Redactor.builder().threads(2).build();
  static final Redactor PATTERNS = Redactor.builder().noDefaultModels().threads(1).build();

  private Redactors() {}

  /** A builder whose people are exactly what a regular expression matches. */
  static Redactor.Builder knowing(String people) {
    Pattern pattern = Pattern.compile(people);
    Source source =
        new Source() {
          @Override
          public String name() {
            return "people";
          }

          @Override
          public List<String> labels() {
            return List.of("PERSON");
          }

          @Override
          public List<Match> find(Text text) {
            return pattern
                .matcher(text.original())
                .results()
                .map(found -> new Match(found.start(), found.end(), "PERSON", 1))
                .toList();
          }
        };
    return Redactor.builder().noDefaultModels().threads(1).source(source);
  }
}
