package org.nestner.internal.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.nestner.ModelException;
import org.nestner.internal.json.Json;

/**
 * The strings that have a row in a table. Row 0 is for every other string; entries start at 1.
 *
 * <p>The entries lie end to end in one array. As strings in a map, a model's 200,000 words would
 * take several times as long to load, and a look-up would miss the cache twice as often.
 */
public final class Vocabulary {
  public static final int UNKNOWN = 0;

  private final char[] characters;

  /** Row r has the characters from {@code ends[r - 1]} up to {@code ends[r]}. */
  private final int[] ends;

  /** Open addressing, at most half full. A slot holds a row. */
  private final int[] slots;

  public Vocabulary(List<String> entries) {
    this(String.join("", entries).toCharArray(), endsOf(entries));
  }

  private Vocabulary(char[] characters, int[] ends) {
    this.characters = characters;
    this.ends = ends;
    slots = new int[Integer.highestOneBit(ends.length) << 2];
    // Of two equal entries the first is met first, since it takes the earlier slot.
    for (int row = 1; row < ends.length; row++) {
      insert(row);
    }
  }

  public static Vocabulary parse(byte[] bytes, Function<String, ModelException> failure) {
    return Json.stream(bytes, failure, parser -> read(parser, bytes.length, failure));
  }

  /** The file form: a JSON list. */
  public byte[] toBytes() {
    return (Json.array(entries()) + "\n").getBytes(UTF_8);
  }

  public List<String> entries() {
    return IntStream.range(1, ends.length)
        .mapToObj(row -> new String(characters, ends[row - 1], ends[row] - ends[row - 1]))
        .toList();
  }

  /** The number of table rows, the unknown one included. */
  public int rows() {
    return ends.length;
  }

  public int row(String entry) {
    int slot = firstSlot(entry.hashCode());
    while (slots[slot] != UNKNOWN && !holds(slots[slot], entry)) {
      slot = (slot + 1) & (slots.length - 1);
    }
    return slots[slot];
  }

  private boolean holds(int row, String entry) {
    int start = ends[row - 1];
    if (ends[row] - start != entry.length()) {
      return false;
    }
    for (int i = 0; i < entry.length(); i++) {
      if (characters[start + i] != entry.charAt(i)) {
        return false;
      }
    }
    return true;
  }

  private void insert(int row) {
    // As String.hashCode, which a word has usually computed already.
    int hash = 0;
    for (int i = ends[row - 1]; i < ends[row]; i++) {
      hash = 31 * hash + characters[i];
    }
    int slot = firstSlot(hash);
    while (slots[slot] != UNKNOWN) {
      slot = (slot + 1) & (slots.length - 1);
    }
    slots[slot] = row;
  }

  private int firstSlot(int hash) {
    return (int) ((Integer.toUnsignedLong(hash * 0x9E3779B1) * slots.length) >>> Integer.SIZE);
  }

  private static int[] endsOf(List<String> entries) {
    int[] ends = new int[entries.size() + 1];
    for (int i = 0; i < entries.size(); i++) {
      ends[i + 1] = ends[i] + entries.get(i).length();
    }
    return ends;
  }

  private static Vocabulary read(
      JsonParser parser, int fileBytes, Function<String, ModelException> failure)
      throws IOException {
    // An entry takes at least three bytes of the file, and a character at least one.
    char[] characters = new char[fileBytes];
    int[] ends = new int[fileBytes / 3 + 2];
    int rows = 1;
    boolean isList = parser.nextToken() == JsonToken.START_ARRAY;
    for (; isList && parser.nextToken() == JsonToken.VALUE_STRING; rows++) {
      char[] entry = parser.getTextCharacters();
      int length = parser.getTextLength();
      System.arraycopy(entry, parser.getTextOffset(), characters, ends[rows - 1], length);
      ends[rows] = ends[rows - 1] + length;
    }
    if (!isList || !parser.hasToken(JsonToken.END_ARRAY) || parser.nextToken() != null) {
      throw failure.apply("it must hold a JSON list of strings");
    }
    return new Vocabulary(Arrays.copyOf(characters, ends[rows - 1]), Arrays.copyOf(ends, rows));
  }
}
