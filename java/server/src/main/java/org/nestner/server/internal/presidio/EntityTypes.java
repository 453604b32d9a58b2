package org.nestner.server.internal.presidio;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.nestner.redact.Redactor;

/** Presidio's names for the redactor's labels. A label that it lacks keeps its own name. */
final class EntityTypes {
  private static final Map<String, String> NAMES =
      Map.ofEntries(
          Map.entry("ORG", "ORGANIZATION"),
          Map.entry("GPE", "LOCATION"),
          Map.entry("LOC", "LOCATION"),
          Map.entry("FAC", "LOCATION"),
          Map.entry("ADDRESS", "LOCATION"),
          Map.entry("POSTCODE", "LOCATION"),
          Map.entry("EMAIL", "EMAIL_ADDRESS"),
          Map.entry("PHONE", "PHONE_NUMBER"),
          Map.entry("CARD", "CREDIT_CARD"),
          Map.entry("IBAN", "IBAN_CODE"),
          Map.entry("SSN", "US_SSN"),
          Map.entry("BIRTH_DATE", "DATE_TIME"),
          Map.entry("DATE", "DATE_TIME"),
          Map.entry("TIME", "DATE_TIME"),
          Map.entry("NORP", "NRP"));

  private EntityTypes() {}

  static String of(String label) {
    return NAMES.getOrDefault(label, label);
  }

  /** The labels of each type: all that a redactor hides, and the dates and groups of Presidio. */
  static Map<String, List<String>> labelsByType(Redactor redactor) {
    return redactor.availableLabels().stream()
        .filter(label -> NAMES.containsKey(label) || redactor.labels().contains(label))
        .collect(Collectors.groupingBy(EntityTypes::of, TreeMap::new, Collectors.toList()));
  }
}
