package org.nestner.internal.tokenizer;

import java.text.Normalizer;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.nestner.internal.json.JsonObject;
import org.nestner.internal.text.Spaces;

/** The {@code normalizer} of a tokenizer: it rewrites text before it is split. */
interface Normalization {
  Normalization NONE = text -> text;

  AlignedText apply(AlignedText text);

  static Normalization read(JsonObject json) {
    String type = json.string("type");
    return switch (type) {
      case "Sequence" ->
          inOrder(json.objects("normalizers").stream().map(Normalization::read).toList());
      case "BertNormalizer" -> BertNormalization.read(json);
      case "Precompiled" -> CharacterMap.read(json);
      case "NFC", "NFD", "NFKC", "NFKD" -> unicodeForm(Normalizer.Form.valueOf(type));
      case "Lowercase" -> text -> text.map(BertNormalization::lowerCase);
      case "StripAccents" -> text -> text.map(Normalization::unlessMark);
      case "Strip" -> strip(json.bool("strip_left"), json.bool("strip_right"));
      case "Replace" -> replace(pattern(json.object("pattern")), json.string("content"));
      default ->
          throw Settings.unsupportedType(
              json,
              "BertNormalizer, Precompiled, NFC, NFD, NFKC, NFKD, Lowercase, StripAccents, Strip,"
                  + " Replace and Sequence");
    };
  }

  private static Normalization inOrder(List<Normalization> steps) {
    return text -> {
      AlignedText result = text;
      for (Normalization step : steps) {
        result = step.apply(result);
      }
      return result;
    };
  }

  private static Normalization unicodeForm(Normalizer.Form form) {
    // Normalising a long run of marks is quadratic, and no vocabulary holds one.
    int longestGrapheme = 256;
    return text -> {
      AlignedText.Builder result = new AlignedText.Builder(text.length());
      for (Matcher each = Characters.GRAPHEME.matcher(text.text()); each.find(); ) {
        String old = each.group();
        String normal = old.length() > longestGrapheme ? old : Normalizer.normalize(old, form);
        result.replace(text, each.start(), each.end(), normal);
      }
      return result.build();
    };
  }

  private static void unlessMark(int codePoint, IntConsumer output) {
    if (!Characters.isMark(codePoint)) {
      output.accept(codePoint);
    }
  }

  private static Normalization strip(boolean left, boolean right) {
    return text -> {
      int from = 0;
      int to = text.length();
      while (left && from < to && Spaces.isUnicodeSpace(text.text().charAt(from))) {
        from++;
      }
      while (right && from < to && Spaces.isUnicodeSpace(text.text().charAt(to - 1))) {
        to--;
      }
      return text.slice(from, to);
    };
  }

  private static Normalization replace(Pattern pattern, String content) {
    return text -> {
      AlignedText.Builder result = new AlignedText.Builder(text.length());
      int done = 0;
      for (Matcher match = pattern.matcher(text.text()); match.find(); done = match.end()) {
        result.copy(text, done, match.start());
        if (match.end() > match.start()) {
          result.add(content, text, match.end() - 1);
        }
      }
      result.copy(text, done, text.length());
      return result.build();
    };
  }

  private static Pattern pattern(JsonObject json) {
    if (json.has("String")) {
      return Pattern.compile(json.string("String"), Pattern.LITERAL);
    }
    try {
      return Pattern.compile(json.string("Regex"), Pattern.UNICODE_CHARACTER_CLASS);
    } catch (PatternSyntaxException e) {
      throw json.invalid("Regex", "is not an expression that Java reads: " + e.getDescription());
    }
  }
}
