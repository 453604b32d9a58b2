package org.nestner.train;

/** Which of the mentions that are left a transformer is taught to find next. */
public enum Order {
  SHORT_TO_LARGE,
  LARGE_TO_SHORT,
  /** Those that are closest to what it predicts. */
  GREEDY
}
