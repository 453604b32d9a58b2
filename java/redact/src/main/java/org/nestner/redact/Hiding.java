package org.nestner.redact;

/** What takes the place of personal data. */
public enum Hiding {
  /** The label, as in {@code PERSON}. With a {@link Mapping} it is numbered. */
  PLACEHOLDER,

  /** The label and a number, as in {@code PERSON_1}, which is one person's through a record. */
  NUMBERED,

  /** An asterisk for each character but white space. It cannot be restored. */
  MASK,

  /**
   * The label and a keyed hash, as in {@code PERSON_3f9a1c07d2b45e68}, which is the same in every
   * run that has the {@linkplain Redactor.Builder#key key}.
   */
  HASH,

  /** Invented data of the same kind and shape, which a key makes the same in every run. */
  SURROGATE
}
