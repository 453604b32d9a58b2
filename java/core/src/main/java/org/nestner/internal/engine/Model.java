package org.nestner.internal.engine;

import java.util.ArrayList;
import java.util.List;
import org.nestner.Mention;
import org.nestner.Options;
import org.nestner.SentenceSplitting;
import org.nestner.internal.backend.Device;
import org.nestner.internal.backend.Workers;
import org.nestner.internal.network.Decoding;
import org.nestner.internal.network.Network;
import org.nestner.internal.text.Input;
import org.nestner.internal.text.Splitter;

/**
 * A network on its device, which finds mentions in inputs. It reads them in blocks of some batches.
 * Only a block's words exist at once, and the blocks of one long text go to all threads.
 */
public final class Model implements AutoCloseable {
  /** Enough batches that sorting by length fills each with similar sentences. */
  private static final int BATCHES_A_BLOCK = 12;

  private static final int CHARACTERS_A_WORD = 5;

  private final String name;
  private final ModelConfig config;
  private final Device device;
  private final Network network;
  private final Workers workers;
  private final Splitter splitter;
  private final BatchRunner runner;
  private final int blockCharacters;
  private List<String> labels;
  private String backendReport;

  /** Takes over the device. The caller closes the threads. */
  public Model(String name, ModelConfig config, Device device, Network network, Workers workers) {
    this.name = name;
    this.config = config;
    this.device = device;
    this.network = network;
    this.workers = workers;
    splitter =
        network.ownSplitter().or(() -> ModelConfig.splitterNamed(config.splitter())).orElseThrow();
    runner = new BatchRunner(device, network, workers);
    blockCharacters = BATCHES_A_BLOCK * CHARACTERS_A_WORD * network.batchWords(device);
    labels = config.labels();
    backendReport = device.description();
  }

  /** Leaves out the mentions with other labels. It is for use while loading. */
  Model giving(List<String> only) {
    labels = labels.stream().filter(only::contains).toList();
    return this;
  }

  /** Says how its backend was chosen. It is for use while loading. */
  Model reporting(String report) {
    backendReport = report;
    return this;
  }

  public ModelConfig config() {
    return config;
  }

  public List<String> labels() {
    return labels;
  }

  public boolean knows(String word) {
    return network.knows(word);
  }

  String backendReport() {
    return backendReport;
  }

  /** Each input's mentions, in order, without entities or parents. */
  public List<List<Mention>> find(List<Input> inputs, Options options) {
    List<List<Passage>> blocks = blocks(inputs);
    Decoding decoding = new Decoding(options, config.policies());
    Thread caller = Thread.currentThread();
    workers.runTasks(blocks.size(), block -> read(blocks.get(block), decoding, caller));
    List<List<Mention>> mentions = new ArrayList<>(inputs.size());
    for (List<Passage> block : blocks) {
      for (Passage passage : block) {
        if (passage.isFirst()) {
          mentions.add(new ArrayList<>());
        }
        mentions.get(mentions.size() - 1).addAll(passage.mentions());
      }
    }
    if (labels.size() < config.labels().size()) {
      mentions.forEach(own -> own.removeIf(mention -> !labels.contains(mention.label())));
    }
    return mentions;
  }

  @Override
  public void close() {
    try (device) {
      runner.close();
    }
  }

  private List<List<Passage>> blocks(List<Input> inputs) {
    List<List<Passage>> blocks = new ArrayList<>();
    int room = 0;
    for (Input input : inputs) {
      int from = 0;
      do {
        if (room <= 0) {
          blocks.add(new ArrayList<>());
          room = blockCharacters;
        }
        int to =
            input.length() - from <= room || network.readsWholeTexts()
                ? input.length()
                : input.nextCut(from + room);
        blocks.get(blocks.size() - 1).add(new Passage(input, from, to));
        room -= to - from;
        from = to;
      } while (from < input.length());
    }
    return blocks;
  }

  private void read(List<Passage> block, Decoding decoding, Thread caller) {
    BatchRunner.requireRunning(caller);
    List<Segment> segments = new ArrayList<>();
    Options options = decoding.options();
    boolean joins = network.readsWholeTexts() && options.sentences() == SentenceSplitting.AUTO;
    workers
        .map(block, passage -> passage.split(splitter, network, joins))
        .forEach(segments::addAll);
    runner.run(segments, decoding, caller);
    List<String> named = config.network().takesAnyLabel() ? options.labels() : config.labels();
    workers.forEach(block, passage -> passage.collect(name, named, options.alternatives()));
  }
}
