/** Finds personal data, hides it and puts it back. */
@SuppressWarnings("requires-automatic")
module nestner.redact {
  requires static org.jspecify;
  requires transitive nestner.core;
  requires com.fasterxml.jackson.databind;
  requires com.google.i18n.phonenumbers.libphonenumber;
  requires org.apache.commons.text;
  requires org.apache.commons.validator;

  exports org.nestner.redact;
}
