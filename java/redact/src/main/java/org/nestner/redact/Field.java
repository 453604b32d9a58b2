package org.nestner.redact;

import static java.util.Objects.requireNonNull;

/**
 * One value of a record, such as a cell, a JSON string or a mail's header.
 *
 * @param name the column or key, such as {@code first_name} or {@code user.dob}, which helps to
 *     tell what the text is. It may be empty or repeated, and is not itself redacted.
 * @param text the value
 */
public record Field(String name, String text) {
  /** Refuses null. */
  public Field {
    requireNonNull(name, "name");
    requireNonNull(text, "text");
  }
}
