package org.nestner.bench.compare;

import java.util.List;
import java.util.function.UnaryOperator;
import org.nestner.Backend;
import org.nestner.Mention;
import org.nestner.Options;
import org.nestner.Precision;
import org.nestner.bench.Rig;
import org.nestner.bench.peer.Graphs;
import org.nestner.bench.peer.PeerBiLstm;
import org.nestner.bench.peer.PeerTransformer;
import org.nestner.internal.backend.Device;
import org.nestner.internal.backend.Workers;
import org.nestner.internal.engine.Backends;
import org.nestner.internal.engine.Model;
import org.nestner.internal.engine.ModelConfig;
import org.nestner.internal.model.ModelFolder;
import org.nestner.internal.network.LayerLoader;
import org.nestner.internal.network.Network;
import org.nestner.internal.network.bilstm.BiLstmConfig;
import org.nestner.internal.network.crf.CrfNetwork;
import org.nestner.internal.network.transformer.TransformerConfig;
import org.nestner.internal.text.Input;

/** One runtime with a model, inside our engine. */
final class Side implements AutoCloseable {
  /**
   * How a peer is run.
   *
   * @param parallelOperators whether the peer divides each operator among the threads; otherwise
   *     our threads each take a batch, a tagger or a language model
   */
  record Tuning(boolean parallelOperators, int batchWords) {
    String threading() {
      return parallelOperators ? "threads within operators" : "threads across calls";
    }
  }

  private interface Loader {
    Network load(ModelFolder folder, ModelConfig config, Device device, Workers workers);
  }

  final Subject subject;
  final Device device;
  final CrfNetwork network;
  private final Model model;
  private final Workers workers;

  private Side(Subject subject, int threads, UnaryOperator<Device> wrap, Loader loader) {
    this.subject = subject;
    workers = new Workers(threads);
    device = wrap.apply(Backends.provider(Backend.SIMD).open(workers));
    try (ModelFolder folder = ModelFolder.open(subject.model())) {
      ModelConfig config = ModelConfig.read(folder.config());
      network = (CrfNetwork) loader.load(folder, config, device, workers);
      model = new Model(folder.name(), config, device, network, workers);
    }
  }

  static Side nestner(Subject subject, Precision precision, int threads) {
    return nestner(subject, precision, threads, device -> device);
  }

  static Side nestner(
      Subject subject, Precision precision, int threads, UnaryOperator<Device> wrap) {
    return new Side(
        subject,
        threads,
        wrap,
        (folder, config, device, workers) -> config.load(folder, device, precision));
  }

  /** The caller closes the graphs, which several sides may share. */
  static Side peer(Subject subject, Graphs graphs, Tuning tuning) {
    return new Side(
        subject,
        tuning.parallelOperators() ? 1 : Rig.THREADS,
        device -> device,
        (folder, config, device, workers) -> {
          LayerLoader layers =
              new LayerLoader(folder, folder.weights(), device, Precision.FP32, "");
          int labels = config.labels().size();
          return config.network() instanceof BiLstmConfig pair
              ? new PeerBiLstm(pair, labels, layers, graphs, workers, tuning.batchWords())
              : new PeerTransformer(
                  (TransformerConfig) config.network(),
                  labels,
                  layers,
                  graphs,
                  tuning.batchWords());
        });
  }

  int taggers() {
    return model.config().network().taggers();
  }

  List<List<Mention>> recognize(List<String> texts) {
    Options options = subject.options();
    return model.find(
        workers.map(texts, text -> Input.ofText(text, options, model::knows)), options);
  }

  /** The seconds of each of some calls. */
  double[] time(List<List<String>> calls) {
    double[] seconds = new double[calls.size()];
    for (int i = 0; i < seconds.length; i++) {
      long started = System.nanoTime();
      recognize(calls.get(i));
      seconds[i] = (double) (System.nanoTime() - started) / 1e9;
    }
    return seconds;
  }

  @Override
  public void close() {
    workers.close();
    model.close();
  }
}
