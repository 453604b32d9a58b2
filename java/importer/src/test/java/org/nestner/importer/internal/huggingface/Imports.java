package org.nestner.importer.internal.huggingface;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.nestner.importer.Samples;
import org.nestner.importer.internal.Failure;
import org.nestner.internal.json.Json;
import org.nestner.internal.json.JsonObject;
import org.nestner.internal.model.ModelFolderWriter;
import org.nestner.internal.tokenizer.Piece;
import org.nestner.internal.tokenizer.Tokenizer;

/** Imports and alters the Hugging Face samples. */
final class Imports {
  static final List<String> SAMPLES = List.of("hf-bert", "hf-roberta", "hf-camembert");

  private Imports() {}

  static Tokenizer tokenizer(ModelFiles files) {
    Path config = files.find("config.json").orElseThrow();
    return TokenizerSource.read(files, JsonObject.of(SmallFiles.json(config), new Failure(config)))
        .tokenizer();
  }

  static Path classifier(Path source, Path out) {
    return classifier(ModelFiles.in(source), out);
  }

  static Path classifier(ModelFiles files, Path out) {
    try (HuggingFaceImporter importer = new HuggingFaceImporter("sample", files)) {
      ModelFolderWriter writer = new ModelFolderWriter();
      writer.write(out, importer.importClassifier(writer).toJson());
    }
    return out;
  }

  /** A copy of a sample that a test may change. */
  static Path copy(String sample, Path parent) throws IOException {
    Path folder = Files.createDirectories(parent.resolve(sample));
    try (Stream<Path> files = Files.list(Samples.file(sample))) {
      for (Path file : files.toList()) {
        Files.copy(file, folder.resolve(file.getFileName()));
      }
    }
    return folder;
  }

  static void edit(Path file, Consumer<ObjectNode> change) throws IOException {
    ObjectNode json = SmallFiles.json(file);
    change.accept(json);
    Files.write(file, Json.pretty(json));
  }

  static int[] ints(JsonNode list) {
    return list.valueStream().mapToInt(JsonNode::asInt).toArray();
  }

  /** The ids of some pieces, between the special tokens. */
  static int[] framed(Tokenizer tokenizer, IntStream ids) {
    return Stream.of(IntStream.of(tokenizer.before()), ids, IntStream.of(tokenizer.after()))
        .flatMapToInt(part -> part)
        .toArray();
  }

  static List<String> firstPieceTags(JsonNode sentence) {
    JsonNode words = sentence.get("word_ids");
    return IntStream.range(1, words.size() - 1)
        .filter(i -> !words.get(i).equals(words.get(i - 1)))
        .mapToObj(i -> sentence.get("tags").get(i).asText())
        .toList();
  }

  /** Checks ids, words and offsets against a record of what {@code transformers} gives. */
  static void assertTokenizes(Tokenizer tokenizer, JsonNode expected) {
    String text = expected.get("text").asText();
    List<Piece> pieces = tokenizer.pieces(text);
    assertThat(framed(tokenizer, pieces.stream().mapToInt(Piece::id)))
        .as(text)
        .isEqualTo(ints(expected.get("input_ids")));
    for (int i = 0; i < pieces.size(); i++) {
      Piece piece = pieces.get(i);
      int[] offsets = {text.codePointCount(0, piece.start()), text.codePointCount(0, piece.end())};
      assertThat(offsets)
          .as("piece %d of %s", i, text)
          .isEqualTo(ints(expected.get("offsets").get(i + 1)));
      if (expected.has("word_ids")) {
        assertThat(piece.word()).as(text).isEqualTo(expected.get("word_ids").get(i + 1).asInt());
      }
    }
  }
}
