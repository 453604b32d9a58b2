package org.nestner.internal.tokenizer;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.function.Consumer;
import java.util.function.IntConsumer;
import org.nestner.internal.json.JsonObject;

/** GPT-2's words, each respelled with one visible character for each of its UTF-8 bytes. */
record ByteLevel(boolean addsSpace, PreTokenizer cutter) implements PreTokenizer {
  private static final char[] ALPHABET = alphabet();

  /** How a space is spelled. */
  static final char SPACE = ALPHABET[' '];

  private static final PreTokenizer GPT2_WORDS =
      PreTokenizer.matching(
          "'(?:[stmd]|re|ve|ll)| ?\\p{L}+| ?\\p{N}+| ?[^\\s\\p{L}\\p{N}]+|\\s+(?!\\S)|\\s+");

  static ByteLevel read(JsonObject json, boolean givenWords) {
    return new ByteLevel(
        givenWords || Settings.flag(json, "add_prefix_space", true),
        Settings.flag(json, "use_regex", true) ? GPT2_WORDS : PreTokenizer.NONE);
  }

  @Override
  public void split(AlignedText text, Consumer<AlignedText> words) {
    AlignedText spaced = addsSpace && !text.text().startsWith(" ") ? text.prepend(" ") : text;
    cutter.split(spaced, word -> words.accept(word.map(ByteLevel::spell)));
  }

  private static void spell(int codePoint, IntConsumer output) {
    for (byte unit : Character.toString(codePoint).getBytes(UTF_8)) {
      output.accept(ALPHABET[Byte.toUnsignedInt(unit)]);
    }
  }

  /** Visible Latin-1 characters spell themselves, and the other bytes take what follows Latin-1. */
  private static char[] alphabet() {
    char[] alphabet = new char[256];
    char spare = 256;
    for (char unit = 0; unit < alphabet.length; unit++) {
      boolean isVisible = (unit >= '!' && unit <= '~') || (unit >= 0xA1 && unit != 0xAD);
      alphabet[unit] = isVisible ? unit : spare++;
    }
    return alphabet;
  }
}
