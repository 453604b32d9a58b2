package org.nestner.integrations;

import java.io.ByteArrayInputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import org.nestner.corpus.Rules;
import org.nestner.redact.Redactor;

final class Fixtures {
  /** Its quotes and backslash break JSON unless they are escaped. */
  static final String AWKWARD = "Bo \"Zed\" A\\B";

  static final Redactor REDACTOR = Redactor.builder().threads(1).source(awkwardName()).build();

  /** Gives PERSON_1, EMAIL_1 and CODE_1. */
  static final String PROMPT = "Ada Lovelace wrote from ada@example.org about " + AWKWARD + ".";

  record Customer(String name, long phone, int orders) {}

  static final Customer CUSTOMER = new Customer("Grace Hopper", 2025550143L, 3);
  static final String HIDDEN_CUSTOMER =
      "{\"name\":\"PERSON_2\",\"phone\":\"PHONE_1\",\"orders\":3}";

  private Fixtures() {}

  private static Rules awkwardName() {
    String rule = "pattern,label\n\"" + AWKWARD.replace("\"", "\"\"") + "\",CODE\n";
    return Rules.read(new ByteArrayInputStream(rule.getBytes(StandardCharsets.UTF_8)));
  }

  static Redactor closedRedactor() {
    Redactor redactor = Redactor.builder().noDefaultModels().build();
    redactor.close();
    return redactor;
  }

  static Arbitrary<String> replies() {
    return Arbitraries.of("PERSON_1", "EMAIL_1", "CODE_1", "PERS", "EMAIL_", "😀", "Hi,")
        .list()
        .ofMinSize(1)
        .ofMaxSize(4)
        .map(words -> String.join(" ", words));
  }

  static String restored(String reply) {
    return reply
        .replace("PERSON_1", "Ada Lovelace")
        .replace("EMAIL_1", "ada@example.org")
        .replace("CODE_1", AWKWARD);
  }

  /** The text cut once at each place, and cut at all places. */
  static List<List<String>> cuts(String text) {
    List<List<String>> cuts = new ArrayList<>();
    for (int at = 1; at < text.length(); at++) {
      cuts.add(List.of(text.substring(0, at), text.substring(at)));
    }
    cuts.add(text.chars().mapToObj(unit -> String.valueOf((char) unit)).toList());
    return cuts;
  }
}
