package org.nestner.internal.engine;

import java.util.ArrayList;
import java.util.List;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.function.Function;
import java.util.function.Supplier;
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

  /** Opens a device as {@code auto} does: with a self-check, if the backend needs one. */
  static Device openChecked(BackendProvider provider, Precision precision, Workers workers) {
    Device device = provider.open(workers);
    return closingOnFailure(
        device,
        () -> {
          if (provider.needsSelfCheck()) {
            SelfCheck.run(device, precision);
          }
          return device;
        });
  }

  /** A device, with the precision in which it was checked. */
  public record Opened(Device device, Precision precision) {}

  /** The device that {@code auto} would choose. */
  public static Opened openFastest(Precision preferred, Workers workers) {
    return openFastest(Backends::provider, preferred, workers);
  }

  static Opened openFastest(
      Function<Backend, BackendProvider> providers, Precision preferred, Workers workers) {
    for (Backend backend : ORDER) {
      try {
        BackendProvider provider = providers.apply(backend);
        Precision precision = choosePrecision(provider.precisions(), null, preferred);
        return new Opened(openChecked(provider, precision, workers), precision);
      } catch (BackendUnavailableException ignored) {
        // The last backend runs anywhere.
      }
    }
    throw new AssertionError("The pure-Java backend is always available");
  }

  /** A backend's hardware and precisions, or why it cannot run here. */
  public static String status(Backend backend) {
    try (Workers workers = new Workers(1)) {
      BackendProvider provider = provider(backend);
      try (Device device = openChecked(provider, provider.precisions().get(0), workers)) {
        return device.description() + "; " + Names.list(provider.precisions());
      }
    } catch (BackendUnavailableException e) {
      return "unavailable: " + e.getMessage();
    }
  }

  static Model load(
      String name,
      ModelFolder folder,
      ModelConfig config,
      Backend asked,
      @Nullable Precision precision,
      Workers workers) {
    return load(Backends::provider, name, folder, config, asked, precision, workers);
  }

  static Model load(
      Function<Backend, BackendProvider> providers,
      String name,
      ModelFolder folder,
      ModelConfig config,
      Backend asked,
      @Nullable Precision precision,
      Workers workers) {
    List<String> refusals = new ArrayList<>();
    for (Backend backend : asked == Backend.AUTO ? ORDER : List.of(asked)) {
      try {
        BackendProvider provider = providers.apply(backend);
        Precision chosen = choosePrecision(provider.precisions(), precision, config.precision());
        Device device =
            asked == Backend.AUTO ? openChecked(provider, chosen, workers) : provider.open(workers);
        Network network = closingOnFailure(device, () -> config.load(folder, device, chosen));
        Model model = new Model(name, config, device, network, workers);
        if (asked == Backend.AUTO && provider.needsSelfCheck()) {
          try (Model onCpu = loadOnCpu(providers, folder, config, workers)) {
            ProbeCheck.run(model, onCpu);
          } catch (RuntimeException | Error e) {
            try (model) {
              throw e;
            }
          }
        }
        if (asked == Backend.AUTO && backend == Backend.EJML) {
          System.getLogger("org.nestner")
              .log(
                  System.Logger.Level.WARNING,
                  "Using the much slower pure-Java backend. " + String.join("; ", refusals) + ".");
        }
        return model.reporting(report(backend, device, chosen, workers, refusals));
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

  private static Model loadOnCpu(
      Function<Backend, BackendProvider> providers,
      ModelFolder folder,
      ModelConfig config,
      Workers workers) {
    try {
      return load(providers, "cpu", folder, config, Backend.SIMD, Precision.FP32, workers);
    } catch (BackendUnavailableException e) {
      return load(providers, "cpu", folder, config, Backend.EJML, Precision.FP32, workers);
    }
  }

  private static <T> T closingOnFailure(Device device, Supplier<T> step) {
    try {
      return step.get();
    } catch (RuntimeException | Error e) {
      device.close();
      throw e;
    }
  }

  private static String report(
      Backend backend, Device device, Precision precision, Workers workers, List<String> refusals) {
    StringBuilder report = new StringBuilder(Names.of(backend));
    report.append(" (").append(device.description()).append("), ").append(Names.of(precision));
    report.append(", ").append(workers.threads());
    report.append(workers.threads() == 1 ? " thread" : " threads");
    refusals.forEach(refusal -> report.append("\npassed over ").append(refusal));
    return report.toString();
  }

  /** The one asked for, or else the preferred one if the backend has it. */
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
