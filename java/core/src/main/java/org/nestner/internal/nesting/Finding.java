package org.nestner.internal.nesting;

/** How sure a tagger was of a mention in the pass that first found it, counted from 1. */
public record Finding(float confidence, int pass) {}
