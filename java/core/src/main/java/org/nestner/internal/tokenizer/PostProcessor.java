package org.nestner.internal.tokenizer;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import org.nestner.internal.json.JsonObject;
import org.nestner.internal.text.Spaces;

/** The {@code post_processor} of a tokenizer: the ids around a sequence, and offset trimming. */
final class PostProcessor {
  private final List<Integer> before = new ArrayList<>();
  private final List<Integer> after = new ArrayList<>();
  private boolean trimsOffsets;
  private boolean addsSpace;

  PostProcessor(JsonObject json) {
    read(json);
    if (before.isEmpty() && after.isEmpty()) {
      throw json.invalid("type", "must put special tokens, such as [CLS] and [SEP], around a text");
    }
  }

  int[] before() {
    return before.stream().mapToInt(id -> id).toArray();
  }

  int[] after() {
    return after.stream().mapToInt(id -> id).toArray();
  }

  /** Takes the spaces at the ends of a piece, whose spelling is given, out of its offsets. */
  Piece trim(Piece piece, String spelling, String text, boolean isFirst) {
    if (!trimsOffsets) {
      return piece;
    }
    int leading = (int) spelling.chars().takeWhile(PostProcessor::spellsSpace).count();
    if (addsSpace && leading == 1 && (isFirst || piece.start() == 0)) {
      // That space is taken to be the added one, which has no place in the text.
      leading = 0;
    }
    int start = piece.start();
    int end = piece.end();
    for (int i = 0; i < leading && start < end; i++) {
      start = text.offsetByCodePoints(start, 1);
    }
    for (int i = spelling.length() - 1;
        i >= 0 && start < end && spellsSpace(spelling.charAt(i));
        i--) {
      end = text.offsetByCodePoints(end, -1);
    }
    return new Piece(piece.id(), start, end, piece.word());
  }

  private static boolean spellsSpace(int c) {
    return c == ByteLevel.SPACE || Spaces.isUnicodeSpace(c);
  }

  private void read(JsonObject json) {
    switch (json.string("type")) {
      case "Sequence" -> json.objects("processors").forEach(this::read);
      case "TemplateProcessing" -> readTemplate(json);
      case "BertProcessing" -> readPair(json);
      case "ByteLevel" -> readTrimming(json);
      case "RobertaProcessing" -> {
        readPair(json);
        readTrimming(json);
      }
      default ->
          throw Settings.unsupportedType(
              json,
              "TemplateProcessing, BertProcessing, RobertaProcessing, ByteLevel and Sequence");
    }
  }

  private void readPair(JsonObject json) {
    before.add(0, Settings.id(json.raw("cls").path(1), json, "cls"));
    after.add(Settings.id(json.raw("sep").path(1), json, "sep"));
  }

  private void readTrimming(JsonObject json) {
    trimsOffsets = Settings.flag(json, "trim_offsets", true);
    addsSpace = Settings.flag(json, "add_prefix_space", true);
  }

  private void readTemplate(JsonObject json) {
    List<Integer> side = before;
    for (JsonObject item : json.objects("single")) {
      if (item.has("Sequence")) {
        side = after;
      } else {
        String name = item.object("SpecialToken").string("id");
        JsonObject token = json.object("special_tokens").object(name);
        for (JsonNode id : token.raw("ids")) {
          side.add(Settings.id(id, token, "ids"));
        }
      }
    }
  }
}
