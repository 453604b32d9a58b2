package org.nestner.testing;

import java.nio.file.Path;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.nestner.Backend;
import org.nestner.BackendUnavailableException;
import org.nestner.Precision;
import org.nestner.internal.backend.Decoded;
import org.nestner.internal.backend.Device;
import org.nestner.internal.backend.Matrix;
import org.nestner.internal.backend.Tensor;
import org.nestner.internal.backend.Workers;
import org.nestner.internal.backend.Workspace;
import org.nestner.internal.engine.Backends;
import org.nestner.internal.engine.ModelConfig;
import org.nestner.internal.model.ModelFolder;
import org.nestner.internal.nesting.History;
import org.nestner.internal.nesting.Iteration;
import org.nestner.internal.nesting.Pass;
import org.nestner.internal.network.WordBatch;
import org.nestner.internal.network.crf.CrfNetwork;

/** A model folder's network on one backend, for tests that look at emissions. */
public final class LoadedNetwork implements AutoCloseable {
  private final Workers workers = new Workers(1);
  private final ModelConfig config;
  private final Device device;
  private final Workspace workspace;
  private final CrfNetwork network;

  /** Computes in fp32. */
  public LoadedNetwork(Path model, Backend backend) {
    this(model, backend, Precision.FP32);
  }

  public LoadedNetwork(Path model, Backend backend, Precision precision) {
    try (ModelFolder folder = ModelFolder.open(model)) {
      config = ModelConfig.read(folder.config());
      device = Backends.provider(backend).open(workers);
      network = (CrfNetwork) config.load(folder, device, precision);
      workspace = device.newWorkspace();
    }
  }

  /** The backends that are on the class path and run here. */
  public static List<Backend> backends() {
    return Backends.ORDER.stream().filter(LoadedNetwork::opens).toList();
  }

  public ModelConfig config() {
    return config;
  }

  public CrfNetwork network() {
    return network;
  }

  /** The first tagger, ready for passes over some sentences. */
  public CrfNetwork.Tagger prepare(WordBatch batch) {
    return network.encode(workspace, batch).prepare(0, workspace);
  }

  public Matrix emissions(CrfNetwork.Tagger tagger, Pass pass) {
    try (Tensor emissions = tagger.emissions(pass)) {
      return workspace.download(emissions);
    }
  }

  /** The emissions of the first pass over one sentence. */
  public Matrix emissions(List<String> words) {
    WordBatch batch = WordBatch.of(List.of(words));
    Pass first = Pass.of(batch.sentences(), List.of(new History()), new int[] {0});
    Matrix emissions = emissions(prepare(batch), first);
    workspace.reset();
    return emissions;
  }

  /** Runs the iterative loop, showing each pass and its emissions before they are decoded. */
  public List<History> iterate(WordBatch batch, int maxPasses, BiConsumer<Pass, Matrix> observer) {
    return iterate(0, batch, maxPasses, observer);
  }

  /** The same, for any of the network's taggers. */
  public List<History> iterate(
      int index, WordBatch batch, int maxPasses, BiConsumer<Pass, Matrix> observer) {
    CrfNetwork.Tagger tagger = network.encode(workspace, batch).prepare(index, workspace);
    Function<Pass, Decoded> decode =
        pass -> {
          try (Tensor emissions = tagger.emissions(pass)) {
            observer.accept(pass, workspace.download(emissions));
            return workspace.crf(emissions, tagger.crf(), pass.sentences());
          }
        };
    return Iteration.run(decode, batch.sentences(), network.tags(), OptionalInt.of(maxPasses));
  }

  @Override
  public void close() {
    workspace.close();
    device.close();
    workers.close();
  }

  private static boolean opens(Backend backend) {
    try (Workers one = new Workers(1)) {
      Backends.provider(backend).open(one).close();
      return true;
    } catch (BackendUnavailableException e) {
      return false;
    }
  }
}
