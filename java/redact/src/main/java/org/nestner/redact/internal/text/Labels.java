package org.nestner.redact.internal.text;

import java.util.List;
import java.util.Set;

/** The labels that the redactor treats specially. Other models and rules may bring any. */
public final class Labels {
  public static final String PERSON = "PERSON";
  public static final String ORG = "ORG";
  public static final String GPE = "GPE";
  public static final String ADDRESS = "ADDRESS";
  public static final String POSTCODE = "POSTCODE";
  public static final String EMAIL = "EMAIL";
  public static final String URL = "URL";
  public static final String USERNAME = "USERNAME";
  public static final String PHONE = "PHONE";
  public static final String CARD = "CARD";
  public static final String IBAN = "IBAN";
  public static final String SSN = "SSN";
  public static final String ID = "ID";
  public static final String IP_ADDRESS = "IP_ADDRESS";
  public static final String MAC_ADDRESS = "MAC_ADDRESS";
  public static final String BIRTH_DATE = "BIRTH_DATE";
  public static final String SECRET = "SECRET";

  /** Words in a script that the bundled models cannot read, and so cannot call harmless. */
  public static final String OTHER_SCRIPT = "OTHER_SCRIPT";

  /** A date, a sum, a version or an order number, which a model may take for an identifier. */
  public static final String HARMLESS = "HARMLESS";

  /** What the models find but is hidden only on request. */
  public static final Set<String> NOT_PERSONAL =
      Words.setOf(
          "CARDINAL DATE EVENT LANGUAGE LAW MONEY NORP ORDINAL PERCENT PRODUCT QUANTITY TIME"
              + " WORK_OF_ART LOCderiv OTH OTHderiv OTHpart");

  /** What a model that takes any label is asked for. */
  public static final List<String> IN_WORDS =
      List.of("person", "organization", "location", "street address");

  private Labels() {}

  /** Models for other languages say {@code PER}, and their people are ours. */
  public static String usual(String label) {
    return switch (label) {
      case "PER", "person" -> PERSON;
      case "organization" -> ORG;
      case "location" -> GPE;
      case "street address" -> ADDRESS;
      default -> label;
    };
  }

  public static boolean isPlace(String label) {
    return label.equals(GPE) || label.equals("LOC") || label.equals("FAC");
  }

  public static boolean isName(String label) {
    return label.equals(PERSON) || isPlace(label) || label.equals(ORG);
  }

  public static boolean isNumber(String label) {
    return switch (label) {
      case PHONE, CARD, IBAN, SSN, ID, POSTCODE -> true;
      default -> false;
    };
  }
}
