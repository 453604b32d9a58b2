package org.nestner.internal.engine;

import java.util.ArrayList;
import java.util.List;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import org.jspecify.annotations.Nullable;
import org.nestner.Backend;
import org.nestner.BackendUnavailableException;
import org.nestner.Precision;
import org.nestner.internal.Names;
import org.nestner.internal.backend.BackendProvider;
import org.nestner.internal.backend.Device;
import org.nestner.internal.backend.Workers;
import org.nestner.internal.ejml.EjmlProvider;
import org.nestner.internal.model.ModelFolder;
import org.nestner.internal.network.Network;

/** Finds the backends on the class path, and loads a network on the first that will take it. */
public final class Backends {
  /** The real backends, fastest first. */
  public static final List<Backend> ORDER = List.of(Backend.CUDA, Backend.SIMD, Backend.EJML);

  private Backends() {}

  /** A network on its device, with an account of the choice. */
  record Loaded(Device device, Network network, String report) {}

  /** Throws {@link BackendUnavailableException} if the backend's jar is not there. */
  public static BackendProvider provider(Backend backend) {
    if (backend == Backend.EJML) {
      // Not a service, so that the fallback survives a shaded jar that drops service files.
      return new EjmlProvider();
    }
    try {
      for (BackendProvider provider :
          ServiceLoader.load(BackendProvider.class, Backends.class.getClassLoader())) {
        if (provider.backend() == backend) {
          return provider;
        }
      }
    } catch (ServiceConfigurationError e) {
      throw new BackendUnavailableException("a backend's jar is damaged: " + e.getMessage(), e);
    }
    throw new BackendUnavailableException("it is not on the class path");
  }

  static Loaded load(
      ModelFolder folder,
      ModelConfig config,
      Backend asked,
      @Nullable Precision precision,
      Workers workers) {
    List<String> refusals = new ArrayList<>();
    for (Backend backend : asked == Backend.AUTO ? ORDER : List.of(asked)) {
      try {
        Loaded loaded = loadOn(provider(backend), folder, config, precision, workers, refusals);
        if (asked == Backend.AUTO && backend == Backend.EJML) {
          System.getLogger("org.nestner")
              .log(
                  System.Logger.Level.WARNING,
                  "Using the much slower pure-Java backend. " + String.join("; ", refusals) + ".");
        }
        return loaded;
      } catch (BackendUnavailableException e) {
        if (asked != Backend.AUTO) {
          throw new BackendUnavailableException(
              "Cannot use the " + Names.of(backend) + " backend: " + e.getMessage() + ".", e);
        }
        refusals.add(Names.of(backend) + ": " + e.getMessage());
      }
    }
    throw new BackendUnavailableException(
        "No backend can run this. " + String.join("; ", refusals) + ".");
  }

  private static Loaded loadOn(
      BackendProvider provider,
      ModelFolder folder,
      ModelConfig config,
      @Nullable Precision asked,
      Workers workers,
      List<String> refusals) {
    Precision precision = choosePrecision(provider.precisions(), asked, config.precision());
    Device device = provider.open(workers);
    try {
      StringBuilder report = new StringBuilder(Names.of(provider.backend()));
      report.append(" (").append(device.description()).append("), ").append(Names.of(precision));
      report.append(", ").append(workers.threads());
      report.append(workers.threads() == 1 ? " thread" : " threads");
      refusals.forEach(refusal -> report.append("\npassed over ").append(refusal));
      return new Loaded(device, config.load(folder, device, precision), report.toString());
    } catch (RuntimeException | Error e) {
      device.close();
      throw e;
    }
  }

  private static Precision choosePrecision(
      List<Precision> offered, @Nullable Precision asked, Precision preferred) {
    if (asked == null) {
      return offered.contains(preferred) ? preferred : offered.get(0);
    }
    if (!offered.contains(asked)) {
      throw new BackendUnavailableException(
          "it computes in " + Names.list(offered) + ", not in " + Names.of(asked));
    }
    return asked;
  }
}
