package org.nestner.internal.network.embed;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import org.nestner.internal.backend.Lookup;
import org.nestner.internal.backend.RowLists;
import org.nestner.internal.backend.Tensor;
import org.nestner.internal.backend.Workspace;
import org.nestner.internal.json.Json;
import org.nestner.internal.json.JsonObject;
import org.nestner.internal.network.LayerLoader;
import org.nestner.internal.network.NetworkConfig;
import org.nestner.internal.network.WordBatch;

/**
 * Sums the hashed embeddings of a word's shapes, prefixes and suffixes: most of what a character
 * BiLSTM learns, for a few look-ups. The features and their hash are part of the model format.
 */
public record SpellingConfig(int rows, int width) implements EmbedderConfig {
  static final String TYPE = "spelling";

  private static final int PREFIXES = 3;
  private static final int SUFFIXES = 4;
  private static final int FEATURES = 2 + PREFIXES + SUFFIXES;

  /** The long shape has at most this many characters of one kind in a row. */
  private static final int LONGEST_RUN = 5;

  public static SpellingConfig read(JsonObject json) {
    return new SpellingConfig(
        json.integer("rows", 1, 1 << 22), json.integer("width", 1, NetworkConfig.LARGEST_SIZE));
  }

  @Override
  public boolean isTrained() {
    return true;
  }

  @Override
  public ObjectNode toJson() {
    return Json.object().put("type", TYPE).put("rows", rows).put("width", width);
  }

  @Override
  public Embedder load(LayerLoader layers) {
    Tensor table = layers.device().constant(layers.matrix("weight", rows, width));
    return new Embedder() {
      @Override
      public boolean isContextual() {
        return false;
      }

      @Override
      public List<Lookup> embed(Workspace workspace, WordBatch batch) {
        return List.of(Lookup.of(table, rowsOf(batch.words())));
      }
    };
  }

  /** The rows that each word's embedding is the sum of. */
  public RowLists rowsOf(List<String> words) {
    int[] offsets = new int[words.size() + 1];
    int[] indices = new int[FEATURES * words.size()];
    for (int i = 0; i < words.size(); i++) {
      offsets[i + 1] = offsets[i] + FEATURES;
      hashShapes(words.get(i), indices, offsets[i]);
      hashAffixes(words.get(i), indices, offsets[i] + 2);
    }
    return new RowLists(offsets, indices, false);
  }

  /** "McDonald" has the short shape XxXx and the long shape XxXxxxxx. */
  private void hashShapes(String word, int[] into, int at) {
    int brief = 1;
    int full = 2;
    for (int i = 0, previous = -1, run = 0; i < word.length(); i++) {
      int kind = kindOf(word.charAt(i));
      run = kind == previous ? run + 1 : 1;
      brief = run == 1 ? mix(brief, kind) : brief;
      full = run <= LONGEST_RUN ? mix(full, kind) : full;
      previous = kind;
    }
    into[at] = row(brief);
    into[at + 1] = row(full);
  }

  private void hashAffixes(String word, int[] into, int at) {
    for (int i = 0, prefix = 3; i < PREFIXES; i++) {
      prefix = mix(prefix, lowerCaseAt(word, i));
      into[at + i] = row(prefix);
    }
    for (int i = 0, suffix = 4; i < SUFFIXES; i++) {
      suffix = mix(suffix, lowerCaseAt(word, word.length() - 1 - i));
      into[at + PREFIXES + i] = row(suffix);
    }
  }

  private static int kindOf(char character) {
    return switch (Character.getType(character)) {
      case Character.UPPERCASE_LETTER, Character.TITLECASE_LETTER -> 'X';
      case Character.LOWERCASE_LETTER, Character.NON_SPACING_MARK -> 'x';
      case Character.OTHER_LETTER, Character.MODIFIER_LETTER -> 'o';
      case Character.DECIMAL_DIGIT_NUMBER -> 'd';
      case Character.SURROGATE -> 's';
      default -> character;
    };
  }

  private static int lowerCaseAt(String word, int index) {
    return index < 0 || index >= word.length() ? ' ' : Character.toLowerCase(word.charAt(index));
  }

  private static int mix(int hash, int value) {
    return (Integer.rotateLeft(hash * 0x85EBCA6B, 13) ^ value) * 0x9E3779B1;
  }

  private int row(int hash) {
    return (int) ((Integer.toUnsignedLong(hash) * rows) >>> Integer.SIZE);
  }
}
