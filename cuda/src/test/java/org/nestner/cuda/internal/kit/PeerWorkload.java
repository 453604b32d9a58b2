package org.nestner.cuda.internal.kit;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.nestner.Precision;
import org.nestner.internal.backend.Decoded;
import org.nestner.internal.backend.Device;
import org.nestner.internal.backend.RowLists;
import org.nestner.internal.backend.Tensor;
import org.nestner.internal.backend.Workspace;
import org.nestner.internal.engine.ModelConfig;
import org.nestner.internal.json.Json;
import org.nestner.internal.model.ModelFolder;
import org.nestner.internal.model.Vocabulary;
import org.nestner.internal.nesting.Direction;
import org.nestner.internal.nesting.Iteration;
import org.nestner.internal.nesting.Pass;
import org.nestner.internal.network.WordBatch;
import org.nestner.internal.network.bilstm.BiLstmConfig;
import org.nestner.internal.network.bilstm.SeenTags;
import org.nestner.internal.network.crf.CrfNetwork;
import org.nestner.internal.network.embed.CharacterEmbedder;
import org.nestner.internal.network.embed.Speller;
import org.nestner.internal.network.embed.WordEmbedder;
import org.nestner.internal.text.StandardSplitter;

/**
 * Records what the engine computes for some sentences, so that {@code peer.py} can do the same
 * passes in PyTorch and check that it gets the same emissions.
 */
final class PeerWorkload {
  private final CrfNetwork network;
  private final Workspace workspace;
  private final Vocabulary vocabulary;
  private final Speller speller;

  private PeerWorkload(
      CrfNetwork network, Workspace workspace, Vocabulary vocabulary, Speller speller) {
    this.network = network;
    this.workspace = workspace;
    this.vocabulary = vocabulary;
    this.speller = speller;
  }

  /** Empty unless the model is a BiLSTM over words and characters, the one that the peer has. */
  static Optional<ArrayNode> record(Device device, Path model, List<List<String>> sentences) {
    try (ModelFolder folder = ModelFolder.open(model)) {
      ModelConfig config = ModelConfig.read(folder.config());
      if (!(config.network() instanceof BiLstmConfig bilstm
          && bilstm.embedders().size() == 2
          && bilstm.embedders().get(0) instanceof WordEmbedder.Config words
          && bilstm.embedders().get(1) instanceof CharacterEmbedder.Config characters)) {
        return Optional.empty();
      }
      CrfNetwork network = (CrfNetwork) config.load(folder, device, Precision.FP16);
      Speller speller =
          new Speller(folder.vocabulary(characters.vocabulary()), characters.maxLength());
      try (Workspace workspace = device.newWorkspace()) {
        PeerWorkload recorder =
            new PeerWorkload(network, workspace, folder.vocabulary(words.vocabulary()), speller);
        ArrayNode recorded = Json.object().arrayNode();
        sentences.forEach(sentence -> recorded.add(recorder.sentence(sentence)));
        return Optional.of(recorded);
      }
    }
  }

  private ObjectNode sentence(List<String> given) {
    List<String> words = new StandardSplitter().split(given).orElseThrow().words();
    ObjectNode json = Json.object().put("givenWords", given.size());
    ArrayNode rows = json.putArray("words");
    words.forEach(word -> rows.add(vocabulary.row(WordEmbedder.key(word))));
    Speller.Spellings spellings = speller.spell(words);
    addLists(json.putArray("spellings"), spellings.words().bounds(), spellings.characters());

    WordBatch batch = WordBatch.of(List.of(words));
    CrfNetwork.Encoding encoding = network.encode(workspace, batch);
    ArrayNode taggers = json.putArray("taggers");
    for (int index = 0; index < Direction.values().length; index++) {
      CrfNetwork.Tagger tagger = encoding.prepare(index, workspace);
      ArrayNode passes = taggers.addArray();
      Iteration.run(
          pass -> decode(tagger, pass, passes.addObject()),
          batch.sentences(),
          network.tags(),
          OptionalInt.empty());
    }
    workspace.reset();
    return json;
  }

  private Decoded decode(CrfNetwork.Tagger tagger, Pass pass, ObjectNode json) {
    RowLists seen = SeenTags.of(pass, network.tags());
    addLists(json.putArray("seen"), seen.offsets(), seen.indices());
    Tensor emissions = tagger.emissions(pass);
    ArrayNode values = json.putArray("emissions");
    for (float value : workspace.download(emissions).values()) {
      values.add(value);
    }
    return workspace.crf(emissions, tagger.crf(), pass.sentences());
  }

  private static void addLists(ArrayNode json, int[] bounds, int[] values) {
    for (int i = 1; i < bounds.length; i++) {
      Arrays.stream(values, bounds[i - 1], bounds[i]).forEach(json.addArray()::add);
    }
  }
}
