package org.nestner.importer.internal.vectors;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A file of words, each followed by its vector as text or as raw floats. All but GloVe's begin with
 * a line that gives the count and the width.
 */
final class VectorFile {
  private static final Pattern HEADER = Pattern.compile("\\s*(\\d+)[ \\t]+(\\d+)[ \\t\\r]*\\n");
  private static final Pattern CONTROL_BYTE = Pattern.compile("[\\x00-\\x08\\x0E-\\x1F]");
  private static final String BYTE_ORDER_MARK = "\u00EF\u00BB\u00BF";
  private static final int SAMPLE_BYTES = 1 << 18;

  /** The first bytes of files that people mistake for these, with what to do about them. */
  private static final Map<String, String> LOOKALIKES =
      Map.of(
          "\u00BA\u0016O/",
              "it is a fastText .bin model, which is not supported; use its .vec file",
          "PK\3\4", "it is a zip archive; unpack it first",
          "BZh91AY", "it is compressed with bzip2; only gzip and xz are supported",
          "\u0080", "it is a pickle; have gensim write it with save_word2vec_format",
          "\u00FF\u00FE", "it is UTF-16; save it as UTF-8",
          "\u00FE\u00FF", "it is UTF-16; save it as UTF-8");

  private final VectorInput in;
  private final Set<String> words;
  private final int leading;
  private final Map<String, float[]> vectors = new LinkedHashMap<>();
  private long count;
  private int width;

  private VectorFile(VectorInput in, Set<String> words, int leading) {
    this.in = in;
    this.words = words;
    this.leading = leading;
  }

  static Map<String, float[]> read(Path file, Set<String> words, int leading) throws IOException {
    try (VectorInput in = new VectorInput(file)) {
      for (Map.Entry<String, String> lookalike : LOOKALIKES.entrySet()) {
        if (in.peek(Long.BYTES).startsWith(lookalike.getKey())) {
          throw new IOException(lookalike.getValue());
        }
      }
      if (in.peek(BYTE_ORDER_MARK.length()).equals(BYTE_ORDER_MARK)) {
        in.take(BYTE_ORDER_MARK.length());
      }
      VectorFile reader = new VectorFile(in, words, leading);
      reader.readAll();
      if (reader.count == 0) {
        throw new IOException("it holds no vectors");
      }
      return reader.vectors;
    }
  }

  private void readAll() throws IOException {
    Matcher header = HEADER.matcher(in.peek(128));
    if (!header.lookingAt()) {
      readText(1);
      return;
    }
    double declaredWidth = Double.parseDouble(header.group(2));
    if (declaredWidth < 1 || declaredWidth > WordVectors.WIDEST) {
      throw new IOException(
          "it declares a width of %s; from 1 to %s are supported"
              .formatted(header.group(2), WordVectors.WIDEST));
    }
    width = (int) declaredWidth;
    in.take(header.end());
    if (isBinary()) {
      readBinary();
    } else {
      readText(header.group().lines().count() + 1);
    }
    if ((double) count != Double.parseDouble(header.group(1))) {
      throw new IOException(
          "its first line declares %s vectors, but it has %s".formatted(header.group(1), count));
    }
  }

  private boolean isBinary() throws IOException {
    String sample = in.peek(SAMPLE_BYTES);
    boolean startsAsText = new VectorLine(sample.strip().split("\n", 2)[0]).numbers() == width;
    return !startsAsText
        && (CONTROL_BYTE.matcher(sample).find()
            || !Arrays.equals(
                VectorInput.word(sample).getBytes(UTF_8), sample.getBytes(ISO_8859_1)));
  }

  private void readText(long firstLine) throws IOException {
    long number = firstLine;
    for (String text = in.until('\n'); text != null; text = in.until('\n'), number++) {
      VectorLine line = new VectorLine(text);
      if (line.isBlank()) {
        continue;
      }
      width = width > 0 ? width : Math.min(line.numbers(), WordVectors.WIDEST);
      if (line.numbers() != width || width == 0) {
        throw new IOException(
            "line %s must be a word and %s numbers, but has %s after \"%s\""
                .formatted(number, width > 0 ? width : "its", line.numbers(), line.lastField()));
      }
      String word = line.word();
      if (word.indexOf('\r') >= 0) {
        throw new IOException("line " + number + " has a carriage return inside; end lines in LF");
      }
      try {
        if (isWanted(word)) {
          vectors.put(word, WordVectors.requireFinite(word, line.vector()));
        }
      } catch (NumberFormatException e) {
        throw new IOException("line " + number + " has a broken number", e);
      }
      count++;
    }
  }

  private void readBinary() throws IOException {
    float[] vector = new float[width];
    for (String bytes = in.until(' '); bytes != null; bytes = in.until(' ')) {
      // The original tool ends each vector with a line break; gensim does not.
      String word = VectorInput.word(bytes.startsWith("\n") ? bytes.substring(1) : bytes);
      if (word.isEmpty() && in.peek(1).isEmpty()) {
        break;
      }
      in.take(width * Float.BYTES).asFloatBuffer().get(vector);
      WordVectors.requireFinite(word, vector);
      if (isWanted(word)) {
        vectors.put(word, vector.clone());
      }
      count++;
    }
  }

  /** Of a repeated word, the first vector counts. */
  private boolean isWanted(String word) {
    return (count < leading || words.contains(word)) && !vectors.containsKey(word);
  }
}
