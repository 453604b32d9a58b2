package org.nestner.cuda.internal;

import org.bytedeco.javacpp.annotation.Cast;
import org.bytedeco.javacpp.annotation.Namespace;
import org.bytedeco.javacpp.annotation.NoException;
import org.bytedeco.javacpp.annotation.Platform;

/** The functions of {@code driver_calls.h}. */
@Platform(include = "driver_calls.h", library = "jninestnercuda")
@Namespace("nestner::driver")
@NoException
final class DriverCalls {
  static final int MOST_ARGUMENTS = 11;

  private DriverCalls() {}

  /** The address of a function of the driver, or 0. */
  static native long find(String name);

  static native int call(long function, @Cast("const int64_t*") long[] arguments);
}
