package org.nestner.internal.tokenizer;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Base64;
import java.util.regex.Matcher;
import org.jspecify.annotations.Nullable;
import org.nestner.internal.json.JsonObject;

/**
 * SentencePiece's precompiled normalisation: a double-array trie over UTF-8, whose leaves point
 * into a block of zero-terminated replacements.
 */
final class CharacterMap implements Normalization {
  private static final String KEY = "precompiled_charsmap";

  /** Hugging Face looks up a longer grapheme one character at a time. */
  private static final int LONGEST_GRAPHEME_BYTES = 5;

  private static final int HAS_LEAF = 1 << 8;
  private static final int HAS_WIDE_OFFSET = 1 << 9;
  private static final int LABEL = 0x800000FF;

  private final int[] trie;
  private final byte[] replacements;

  private CharacterMap(int[] trie, byte[] replacements) {
    this.trie = trie;
    this.replacements = replacements;
  }

  static Normalization read(JsonObject json) {
    ByteBuffer bytes;
    try {
      bytes = ByteBuffer.wrap(Base64.getDecoder().decode(Settings.text(json, KEY, "")));
    } catch (IllegalArgumentException e) {
      throw json.invalid(KEY, "is not base64");
    }
    if (!bytes.hasRemaining()) {
      return Normalization.NONE;
    }
    bytes.order(ByteOrder.LITTLE_ENDIAN);
    int trieBytes = bytes.remaining() < Integer.BYTES ? 0 : bytes.getInt();
    if (trieBytes < Integer.BYTES || trieBytes > bytes.remaining()) {
      throw json.invalid(KEY, "is truncated or corrupt");
    }
    int[] trie = new int[trieBytes / Integer.BYTES];
    bytes.asIntBuffer().get(trie);
    return new CharacterMap(
        trie, Arrays.copyOfRange(bytes.array(), Integer.BYTES + trieBytes, bytes.limit()));
  }

  @Override
  public AlignedText apply(AlignedText text) {
    AlignedText.Builder result = new AlignedText.Builder(text.length());
    for (Matcher each = Characters.GRAPHEME.matcher(text.text()); each.find(); ) {
      byte[] grapheme = each.group().getBytes(UTF_8);
      String whole = grapheme.length > LONGEST_GRAPHEME_BYTES ? null : replacement(grapheme);
      if (whole != null) {
        result.replace(text, each.start(), each.end(), whole);
      } else {
        replaceEachCharacter(text, each.start(), each.end(), result);
      }
    }
    return result.build();
  }

  private void replaceEachCharacter(
      AlignedText text, int from, int to, AlignedText.Builder result) {
    for (int at = from, next; at < to; at = next) {
      next = text.text().offsetByCodePoints(at, 1);
      String character = text.text().substring(at, next);
      String replacement = replacement(character.getBytes(UTF_8));
      result.add(replacement != null ? replacement : character, text, at);
    }
  }

  /** What the shortest listed prefix of the key becomes, if there is one. */
  private @Nullable String replacement(byte[] key) {
    int node = offset(unit(0));
    for (byte signed : key) {
      int label = Byte.toUnsignedInt(signed);
      node ^= label;
      int unit = unit(node);
      if (label == 0 || (unit & LABEL) != label) {
        return null;
      }
      node ^= offset(unit);
      if ((unit & HAS_LEAF) != 0) {
        return stringAt(unit(node) & Integer.MAX_VALUE);
      }
    }
    return null;
  }

  /** A corrupt table can point anywhere; outside it, nothing matches. */
  private int unit(int node) {
    return node >= 0 && node < trie.length ? trie[node] : -1;
  }

  private static int offset(int unit) {
    return (unit >>> 10) << ((unit & HAS_WIDE_OFFSET) != 0 ? 8 : 0);
  }

  private @Nullable String stringAt(int start) {
    for (int end = start; end < replacements.length; end++) {
      if (replacements[end] == 0) {
        return new String(replacements, start, end - start, UTF_8);
      }
    }
    return null;
  }
}
