package org.nestner.internal.backend;

import java.util.List;
import org.nestner.Backend;
import org.nestner.Precision;

/** Opens one kind of backend. Found by {@link java.util.ServiceLoader}. */
public interface BackendProvider {
  /** Which backend this is. Must not load native code. */
  Backend backend();

  /** The precisions that it computes in, its own preference first. Always includes fp32. */
  List<Precision> precisions();

  /**
   * Whether {@code auto} takes this backend only after it has agreed with the CPU on a small
   * network, because it depends on hardware and a driver that the build could not test.
   */
  default boolean needsSelfCheck() {
    return false;
  }

  /**
   * Opens a device.
   *
   * @param workers the threads that the device may use; the caller closes them
   * @throws BackendUnavailableException with the reason, if it cannot run here
   */
  Device open(Workers workers);
}
