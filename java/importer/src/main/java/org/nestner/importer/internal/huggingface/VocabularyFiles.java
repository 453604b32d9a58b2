package org.nestner.importer.internal.huggingface;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.nestner.internal.json.Json;

/** Builds {@code tokenizer.json} for a model that has only the files that came before it. */
final class VocabularyFiles {
  /** A tokenizer, and the file to blame for its faults. */
  record Built(ObjectNode json, Path from) {}

  private final ObjectNode settings;
  private final ObjectNode vocabulary;
  private final ObjectNode json = Json.object();
  private final ArrayNode addedTokens = json.putArray("added_tokens");

  private VocabularyFiles(ObjectNode settings, ObjectNode vocabulary) {
    this.settings = settings;
    this.vocabulary = vocabulary;
  }

  /** The {@code kind} is the name of the tokenizer's class, or else of the model's family. */
  static Built build(ModelFiles files, ObjectNode settings, String kind) {
    Optional<SentencePiece.Dialect> dialect = SentencePiece.Dialect.of(kind);
    if (dialect.isPresent()) {
      Path file =
          files
              .find(dialect.get().file)
              .orElseThrow(() -> files.lacks("tokenizer.json or " + dialect.get().file));
      SentencePiece model = new SentencePiece(file, dialect.get());
      return new VocabularyFiles(settings, model.ids())
          .unigram(model, dialect.get())
          .finish(files, file);
    }
    Optional<Path> words = files.find("vocab.txt");
    if (words.isPresent()) {
      ObjectNode vocabulary = Json.object();
      List<String> lines = SmallFiles.lines(words.get());
      for (int id = 0; id < lines.size(); id++) {
        vocabulary.put(lines.get(id), id);
      }
      return new VocabularyFiles(settings, vocabulary).wordPiece().finish(files, words.get());
    }
    Optional<Path> pieces = files.find("vocab.json");
    Optional<Path> merges = pieces.flatMap(found -> files.find("merges.txt"));
    if (merges.isEmpty()) {
      throw files.lacks("tokenizer.json, vocab.txt, or vocab.json with merges.txt");
    }
    return new VocabularyFiles(settings, SmallFiles.json(pieces.get()))
        .bytePairs(SmallFiles.lines(merges.get()))
        .finish(files, pieces.get());
  }

  private VocabularyFiles wordPiece() {

    json.putObject("normalizer").put("type", "BertNormalizer");
    json.putObject("pre_tokenizer").put("type", "BertPreTokenizer");
    frame("BertProcessing", special("cls_token", "[CLS]"), special("sep_token", "[SEP]"));
    special("pad_token", "[PAD]");
    special("mask_token", "[MASK]");
    json.putObject("model")
        .put("type", "WordPiece")
        .put("unk_token", special("unk_token", "[UNK]"))
        .put("max_input_chars_per_word", 100)
        .set("vocab", vocabulary);
    return this;
  }

  private VocabularyFiles bytePairs(List<String> merges) {
    json.putObject("pre_tokenizer").put("type", "ByteLevel").put("add_prefix_space", false);
    frame("RobertaProcessing", special("cls_token", "<s>"), special("sep_token", "</s>"))
        .put("add_prefix_space", false);
    special("pad_token", "<pad>");
    special("unk_token", "<unk>");
    special("mask_token", "<mask>");
    ObjectNode model = json.putObject("model").put("type", "BPE");
    model.set("vocab", vocabulary);
    model.set(
        "merges",
        Json.array(
            merges.stream()
                .filter(line -> !line.isEmpty() && !line.startsWith("#version"))
                .toList()));
    return this;
  }

  private VocabularyFiles unigram(SentencePiece model, SentencePiece.Dialect dialect) {
    boolean isDeberta = dialect == SentencePiece.Dialect.DEBERTA;
    model.addStagesTo(json, settings);
    model.wholePieces().forEach(piece -> addToken(piece, vocabulary.get(piece)));
    frame(
        "BertProcessing",
        special("cls_token", isDeberta ? "[CLS]" : "<s>"),
        special("sep_token", isDeberta ? "[SEP]" : "</s>"));
    special("pad_token", isDeberta ? "[PAD]" : "<pad>");
    special("unk_token", isDeberta ? "[UNK]" : "<unk>");
    special("mask_token", isDeberta ? "[MASK]" : "<mask>");
    return this;
  }

  private Built finish(ModelFiles files, Path from) {
    ObjectNode added =
        files.find("added_tokens.json").map(SmallFiles::json).orElseGet(Json::object);
    for (Map.Entry<String, JsonNode> token : added.properties()) {
      if (!vocabulary.has(token.getKey())) {
        addToken(token.getKey(), token.getValue()).put("normalized", true);
      }
    }
    return new Built(json, from);
  }

  private ObjectNode frame(String type, String first, String last) {
    ObjectNode processor = json.putObject("post_processor").put("type", type);
    processor.putArray("cls").add(first).add(vocabulary.get(first));
    processor.putArray("sep").add(last).add(vocabulary.get(last));
    return processor;
  }

  /** Registers a special token if the vocabulary has it, and returns its spelling. */
  private String special(String role, String usual) {
    JsonNode stated = settings.path(role);
    String content = stated.isTextual() ? stated.asText() : stated.path("content").asText(usual);
    if (vocabulary.has(content)) {
      addToken(content, vocabulary.get(content));
    }
    return content;
  }

  private ObjectNode addToken(String content, JsonNode id) {
    return addedTokens.addObject().put("content", content).set("id", id);
  }
}
