package org.nestner.bench.limit;

import java.util.List;
import org.nestner.Backend;
import org.nestner.Options;
import org.nestner.Precision;
import org.nestner.internal.backend.Workers;
import org.nestner.internal.engine.Backends;
import org.nestner.internal.engine.Model;
import org.nestner.internal.engine.ModelConfig;
import org.nestner.internal.model.ModelFolder;
import org.nestner.internal.text.Input;

/** Counts the multiply-adds that a bundled model makes. */
public final class ModelWork {
  private ModelWork() {}

  /** For sentences that are recognized one at a time, again and again. */
  public static double multiplyAdds(String model, List<String> texts) {
    Workers workers = new Workers(1);
    CountingDevice device = new CountingDevice(Backends.provider(Backend.SIMD).open(workers));
    try (ModelFolder folder = ModelFolder.bundled(model)) {
      ModelConfig config = ModelConfig.read(folder.config());
      Options options = Options.defaults();
      try (Model counted =
          new Model(model, config, device, config.load(folder, device, Precision.FP32), workers)) {
        for (int lap = 0; lap < 2; lap++) {
          device.drain();
          texts.forEach(
              text -> counted.find(List.of(Input.ofText(text, options, counted::knows)), options));
        }
      }
    }
    return (double) device.drain().stream().mapToLong(Work::multiplyAdds).sum();
  }
}
