package org.nestner.importer.internal.huggingface;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.protobuf.ByteString;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.UnknownFieldSet;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.nestner.importer.internal.Failure;
import org.nestner.importer.internal.JsonFiles;
import org.nestner.internal.json.Json;

/** A SentencePiece model, numbered and normalised as {@code transformers} converts it. */
final class SentencePiece {
  // Field numbers and enum values of sentencepiece_model.proto.
  private static final int PIECES = 1;
  private static final int TRAINER = 2;
  private static final int NORMALIZER = 3;
  private static final int PIECE_TEXT = 1;
  private static final int PIECE_SCORE = 2;
  private static final int PIECE_TYPE = 3;
  private static final int ALGORITHM = 3;
  private static final int UNKNOWN_ID = 40;
  private static final int CHARACTER_MAP = 2;
  private static final long UNIGRAM = 1;
  private static final long CONTROL = 3;
  private static final long USER_DEFINED = 4;
  private static final String SPACE = "\u2581";

  /** The families made with fairseq put pieces of their own in place of the model's first ones. */
  enum Dialect {
    XLM_ROBERTA("sentencepiece.bpe.model", 3, "<s> <pad> </s> <unk>"),
    CAMEMBERT("sentencepiece.bpe.model", 1, "<s>NOTUSED <pad> </s>NOTUSED <unk> <unk>NOTUSED"),
    DEBERTA("spm.model", 0, "");

    final String file;
    private final int replaced;
    private final String first;

    Dialect(String file, int replaced, String first) {
      this.file = file;
      this.replaced = replaced;
      this.first = first;
    }

    static Optional<Dialect> of(String tokenizerOrFamily) {
      String name = tokenizerOrFamily.replace("-", "").toUpperCase(Locale.ROOT);
      return Stream.of(values())
          .filter(each -> name.startsWith(each.name().replace("_", "")))
          .findFirst();
    }
  }

  private final Dialect dialect;
  private final ArrayNode pieces = Json.object().arrayNode();
  private final List<String> wholePieces = new ArrayList<>();
  private final ByteString characterMap;
  private final long unknown;

  SentencePiece(Path file, Dialect dialect) {
    this.dialect = dialect;
    try {
      UnknownFieldSet model = UnknownFieldSet.parseFrom(JsonFiles.bytes(file));
      UnknownFieldSet trainer = UnknownFieldSet.parseFrom(bytes(model, TRAINER));
      if (!model.hasField(TRAINER) || !model.hasField(NORMALIZER)) {
        throw new InvalidProtocolBufferException("it ends early");
      }
      if (number(trainer, ALGORITHM, UNIGRAM) != UNIGRAM) {
        throw new Failure(file)
            .apply(
                "it is not a unigram model. To turn it into tokenizer.json, load it with"
                    + " AutoTokenizer and call save_pretrained");
      }
      readPieces(model);
      characterMap = bytes(UnknownFieldSet.parseFrom(bytes(model, NORMALIZER)), CHARACTER_MAP);
      unknown = dialect == Dialect.DEBERTA ? number(trainer, UNKNOWN_ID, 0) : 3;
    } catch (InvalidProtocolBufferException e) {
      throw new Failure(file).apply("it is cut short, or is not a SentencePiece model");
    }
  }

  ObjectNode ids() {
    ObjectNode ids = Json.object();
    for (int id = 0; id < pieces.size(); id++) {
      ids.put(pieces.get(id).get(0).asText(), id);
    }
    return ids;
  }

  /** The pieces that are matched in a text before it is cut. */
  List<String> wholePieces() {
    return wholePieces;
  }

  /** Adds the normaliser, the pre-tokenizer and the model to a {@code tokenizer.json}. */
  void addStagesTo(ObjectNode json, ObjectNode settings) {
    boolean isDeberta = dialect == Dialect.DEBERTA;
    ArrayNode steps = json.putObject("normalizer").put("type", "Sequence").putArray("normalizers");
    if (isDeberta && settings.path("do_lower_case").asBoolean()) {
      steps.addObject().put("type", "Lowercase");
    }
    if (!characterMap.isEmpty()) {
      steps
          .addObject()
          .put("type", "Precompiled")
          .put(
              "precompiled_charsmap",
              Base64.getEncoder().encodeToString(characterMap.toByteArray()));
    }
    steps
        .insertObject(steps.size() - (isDeberta && !characterMap.isEmpty() ? 1 : 0))
        .put("type", "Strip")
        .put("strip_left", isDeberta)
        .put("strip_right", true);
    steps
        .addObject()
        .put("type", "Replace")
        .put("content", isDeberta ? " " : SPACE)
        .putObject("pattern")
        .put("Regex", " {2,}");
    ArrayNode cuts =
        json.putObject("pre_tokenizer").put("type", "Sequence").putArray("pretokenizers");
    if (isDeberta && settings.path("split_by_punct").asBoolean()) {
      cuts.addObject().put("type", "Punctuation");
    }
    cuts.addObject().put("type", "Metaspace").put("replacement", SPACE);
    json.putObject("model")
        .put("type", "Unigram")
        .put("unk_id", (int) unknown)
        .set("vocab", pieces);
  }

  private void readPieces(UnknownFieldSet model) throws InvalidProtocolBufferException {
    if (dialect != Dialect.DEBERTA) {
      Stream.of(dialect.first.split(" ", -1))
          .forEach(
              piece -> pieces.addArray().add(piece).add(piece.equals("<unk>NOTUSED") ? -100 : 0));
    }
    for (ByteString stored :
        model.getField(PIECES).getLengthDelimitedList().stream().skip(dialect.replaced).toList()) {
      UnknownFieldSet piece = UnknownFieldSet.parseFrom(stored);
      String text = bytes(piece, PIECE_TEXT).toStringUtf8();
      int score = piece.getField(PIECE_SCORE).getFixed32List().stream().findFirst().orElse(0);
      pieces.addArray().add(text).add((double) Float.intBitsToFloat(score));
      long type = number(piece, PIECE_TYPE, 1);
      if (type == CONTROL || type == USER_DEFINED) {
        wholePieces.add(text);
      }
    }
    String mask = dialect == Dialect.DEBERTA ? "[MASK]" : "<mask>";
    if (!ids().has(mask)) {
      pieces.addArray().add(mask).add(0);
    }
  }

  private static ByteString bytes(UnknownFieldSet message, int field) {
    return message.getField(field).getLengthDelimitedList().stream()
        .findFirst()
        .orElse(ByteString.EMPTY);
  }

  private static long number(UnknownFieldSet message, int field, long otherwise) {
    return message.getField(field).getVarintList().stream().findFirst().orElse(otherwise);
  }
}
