package org.nestner.internal.tokenizer;

import java.text.Normalizer;
import java.util.Locale;
import java.util.function.IntConsumer;
import org.nestner.internal.json.JsonObject;
import org.nestner.internal.text.Spaces;

/** BERT's cleaning, spacing of ideographs, accent stripping and lower-casing. */
record BertNormalization(
    boolean cleans, boolean spacesIdeographs, boolean stripsAccents, boolean lowersCase)
    implements Normalization {
  private static final int REPLACEMENT_CHARACTER = 0xFFFD;
  private static final int FIRST_ACCENTED = 0xC0;

  static BertNormalization read(JsonObject json) {
    boolean lowersCase = Settings.flag(json, "lowercase", true);
    return new BertNormalization(
        Settings.flag(json, "clean_text", true),
        Settings.flag(json, "handle_chinese_chars", true),
        Settings.flag(json, "strip_accents", lowersCase),
        lowersCase);
  }

  /** Lower-cases one character without regard to its neighbours. */
  static void lowerCase(int codePoint, IntConsumer output) {
    if (codePoint == 'İ') {
      // The one character whose lower case is two.
      "İ".toLowerCase(Locale.ROOT).codePoints().forEach(output);
    } else {
      output.accept(Character.toLowerCase(codePoint));
    }
  }

  @Override
  public AlignedText apply(AlignedText text) {
    return text.map(this::normalise);
  }

  private void normalise(int codePoint, IntConsumer output) {
    if (cleans && (codePoint == REPLACEMENT_CHARACTER || Characters.isControl(codePoint))) {
      return;
    }
    if (spacesIdeographs && Characters.isIdeograph(codePoint)) {
      output.accept(' ');
      fold(codePoint, output);
      output.accept(' ');
    } else {
      fold(cleans && Spaces.isUnicodeSpace(codePoint) ? ' ' : codePoint, output);
    }
  }

  private void fold(int codePoint, IntConsumer output) {
    IntConsumer cased = lowersCase ? c -> lowerCase(c, output) : output;
    if (stripsAccents && codePoint >= FIRST_ACCENTED) {
      Normalizer.normalize(Character.toString(codePoint), Normalizer.Form.NFD)
          .codePoints()
          .filter(c -> Character.getType(c) != Character.NON_SPACING_MARK)
          .forEach(cased);
    } else {
      cased.accept(codePoint);
    }
  }
}
