package org.nestner.bench.peer;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.nestner.internal.backend.Crf;
import org.nestner.internal.backend.Device;
import org.nestner.internal.backend.Matrix;
import org.nestner.internal.backend.Sequences;
import org.nestner.internal.backend.Tensor;
import org.nestner.internal.backend.Workers;
import org.nestner.internal.backend.Workspace;
import org.nestner.internal.model.Vocabulary;
import org.nestner.internal.nesting.Direction;
import org.nestner.internal.nesting.Pass;
import org.nestner.internal.nesting.TagSet;
import org.nestner.internal.network.LayerLoader;
import org.nestner.internal.network.Window;
import org.nestner.internal.network.WordBatch;
import org.nestner.internal.network.WordCache;
import org.nestner.internal.network.WordRows;
import org.nestner.internal.network.bilstm.BiLstmConfig;
import org.nestner.internal.network.bilstm.BiLstmNetwork;
import org.nestner.internal.network.bilstm.SeenTags;
import org.nestner.internal.network.crf.CrfNetwork;
import org.nestner.internal.network.embed.CharacterEmbedder;
import org.nestner.internal.network.embed.CharacterStream;
import org.nestner.internal.network.embed.EmbedderConfig;
import org.nestner.internal.network.embed.LanguageModelConfig;
import org.nestner.internal.network.embed.Speller;
import org.nestner.internal.network.embed.WordEmbedder;

/**
 * The BiLSTM pair in another runtime: a word table, a character BiLSTM, and any language models.
 */
public final class PeerBiLstm implements CrfNetwork {
  private record LanguageModel(String graph, LanguageModelConfig config, Vocabulary characters) {}

  private final Graphs graphs;
  private final Workers workers;
  private final int batchWords;
  private final TagSet tags;
  private final Vocabulary vocabulary;
  private final Speller speller;
  private final List<LanguageModel> languageModels = new ArrayList<>();
  private final List<Crf> crfs = new ArrayList<>();
  private final List<WordCache> caches = new ArrayList<>();

  public PeerBiLstm(
      BiLstmConfig config,
      int labels,
      LayerLoader loader,
      Graphs graphs,
      Workers workers,
      int batchWords) {
    this.graphs = graphs;
    this.workers = workers;
    this.batchWords = batchWords;
    tags = new TagSet(config.scheme(), labels);
    List<EmbedderConfig> embedders = config.embedders();
    vocabulary = loader.folder().vocabulary(embedders.get(0).toJson().get("vocabulary").asText());
    CharacterEmbedder.Config spelling = (CharacterEmbedder.Config) embedders.get(1);
    speller = new Speller(loader.folder().vocabulary(spelling.vocabulary()), spelling.maxLength());
    for (int index = 2; index < embedders.size(); index++) {
      LanguageModelConfig model = (LanguageModelConfig) embedders.get(index);
      languageModels.add(
          new LanguageModel(
              "language" + index, model, loader.folder().vocabulary(model.vocabulary())));
    }
    for (Direction direction : Direction.values()) {
      crfs.add(loader.under(direction.tensorPrefix()).crf("crf", tags));
      if (languageModels.isEmpty()) {
        caches.add(new WordCache(loader.device(), config.embeddingWidth()));
      }
    }
  }

  @Override
  public TagSet tags() {
    return tags;
  }

  @Override
  public boolean knows(String word) {
    return vocabulary.row(WordEmbedder.key(word)) != Vocabulary.UNKNOWN;
  }

  @Override
  public int batchWords(Device device) {
    return batchWords;
  }

  @Override
  public void forgetWords() {
    caches.forEach(WordCache::clear);
  }

  @Override
  public List<Window> windows(List<String> words) {
    return BiLstmNetwork.windows(words.size());
  }

  @Override
  public Encoding encode(Workspace shared, WordBatch batch) {
    return languageModels.isEmpty() ? encodeByWord(batch) : encodeInContext(batch);
  }

  private Encoding encodeByWord(WordBatch batch) {
    WordBatch.Rows distinct = batch.distinct();
    return (tagger, workspace) ->
        prepare(tagger, workspace, batch, cachedWords(tagger, workspace, distinct));
  }

  private Matrix cachedWords(int tagger, Workspace workspace, WordBatch.Rows distinct) {
    WordRows rows =
        caches
            .get(tagger)
            .rowsOf(
                workspace,
                distinct.batch().words(),
                words -> workspace.upload(embed(tagger, words)));
    return workspace.download(workspace.gather(rows.lookups(distinct.rowOfWord())));
  }

  private Encoding encodeInContext(WordBatch batch) {
    Feed[] states = new Feed[languageModels.size()];
    workers.runTasks(
        states.length, index -> states[index] = read(languageModels.get(index), batch));
    return (tagger, workspace) -> {
      List<Feed> features = new ArrayList<>(List.of(states));
      features.add(Feed.of("words", embed(tagger, batch.words())));
      return prepare(tagger, workspace, batch, graphs.run("static" + tagger, features));
    };
  }

  private Matrix embed(int tagger, List<String> words) {
    int[] rows = new int[words.size()];
    Arrays.setAll(rows, i -> vocabulary.row(WordEmbedder.key(words.get(i))));
    Speller.Spellings spellings = speller.spell(words);
    Padding padding = Padding.forLstm(spellings.words());
    return graphs.run(
        "words" + tagger,
        List.of(
            Feed.vector("words", rows),
            padding.padded("characters", spellings.characters()),
            padding.lengths()));
  }

  private Feed read(LanguageModel model, WordBatch batch) {
    Sequences sentences = batch.sentences();
    int[] lengths = new int[sentences.count()];
    IntStream.Builder characters = IntStream.builder();
    IntStream.Builder steps = IntStream.builder();
    for (int i = 0, start = 0; i < lengths.length; start += lengths[i++]) {
      CharacterStream stream =
          CharacterStream.of(
              batch.words().subList(sentences.start(i), sentences.end(i)), model.config());
      lengths[i] = stream.codePoints().length;
      for (int step : stream.stepOfWord()) {
        steps.add(start + step);
      }
      for (int codePoint : stream.codePoints()) {
        characters.add(model.characters().row(Character.toString(codePoint)));
      }
    }
    Padding padding = Padding.forLstm(Sequences.ofLengths(lengths));
    List<Feed> inputs =
        List.of(
            padding.padded("characters", characters.build().toArray()),
            padding.lengths(),
            padding.places(steps.build().toArray()));
    return Feed.of(model.graph(), graphs.run(model.graph(), inputs));
  }

  private Tagger prepare(int tagger, Workspace workspace, WordBatch batch, Matrix words) {
    return new Tagger() {
      @Override
      public Tensor emissions(Pass pass) {
        Padding padding = Padding.forLstm(pass.sentences());
        List<Feed> inputs =
            List.of(
                Feed.of("words", words),
                padding.padded("rows", pass.rowsIn(batch.sentences())),
                padding.counts("seen", SeenTags.of(pass, tags), SeenTags.bits(tags)),
                padding.lengths(),
                padding.places());
        return workspace.upload(graphs.run("pass" + tagger, inputs));
      }

      @Override
      public Crf crf() {
        return crfs.get(tagger);
      }
    };
  }
}
