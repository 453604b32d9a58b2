package org.nestner.redact;

/**
 * One change that a redaction made.
 *
 * @param span what was hidden, at the offsets of the original text
 * @param text what stands in its place
 */
public record Replacement(Span span, String text) {}
