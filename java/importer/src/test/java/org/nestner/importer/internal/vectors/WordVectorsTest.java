package org.nestner.importer.internal.vectors;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.msgpack.core.MessageBufferPacker;
import org.msgpack.core.MessagePack;
import org.nestner.NestnerException;
import org.nestner.importer.Mutations;

class WordVectorsTest {
  private static final String ROWS = "the 0.5 -1\ncafé 2 3e-1\n1999 4 5\ncoffee 6 7\n";
  private static final List<String> WORDS = List.of("the", "café", "1999", "coffee");
  private static final float[][] VECTORS = {{0.5f, -1}, {2, 0.3f}, {4, 5}, {6, 7}};

  @TempDir Path folder;

  static Stream<Arguments> files() throws IOException {
    Map<String, byte[]> plain =
        new TreeMap<>(
            Map.of(
                "GloVe", ROWS.getBytes(UTF_8),
                "word2vec text", ("4 2\n" + ROWS).getBytes(UTF_8),
                "fastText", ("4 2\n" + ROWS.replace("\n", " \n")).getBytes(UTF_8),
                "Windows", ("\uFEFF4 2\n" + ROWS + "\n").replace("\n", "\r\n").getBytes(UTF_8),
                "tabs, no last line break", ROWS.replace(' ', '\t').strip().getBytes(UTF_8),
                "Latin-1", ("4 2\n" + ROWS).getBytes(ISO_8859_1),
                "word2vec binary", binary("\n"),
                "gensim binary", binary("")));
    List<Arguments> files = new ArrayList<>();
    for (Map.Entry<String, byte[]> file : plain.entrySet()) {
      files.add(Arguments.of(file.getKey(), file.getValue()));
      files.add(Arguments.of(file.getKey() + ", gzipped", gzip(file.getValue())));
    }
    return files.stream();
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("files")
  void everyFormatGivesTheLeadingAndTheWantedWords(String format, byte[] content)
      throws IOException {
    Path file = Files.write(folder.resolve("vectors"), content);
    Map<String, float[]> all = WordVectors.read(file, Set.of(), 10);
    assertThat(all.keySet()).as(format).containsExactlyElementsOf(WORDS);
    assertThat(all.values()).containsExactly(VECTORS);
    assertThat(WordVectors.read(file, Set.of("1999", "tea"), 1)).containsOnlyKeys("the", "1999");
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("files")
  void damagedFileIsReadOrRefusedClearly(String format, byte[] content) throws IOException {
    Path file = folder.resolve(format);
    Mutations.check(
        content,
        content.length,
        60,
        damaged -> WordVectors.read(Mutations.write(file, damaged), Set.of(), 10));
  }

  @Test
  void wordsMayHoldSpacesAndTheFirstOfTwoCounts() throws IOException {
    Path file = Files.writeString(folder.resolve("glove.txt"), ". 1 2\n. . . 3 4\n. 5 6\n");
    assertThat(WordVectors.read(file, Set.of(".", ". . ."), 0).values())
        .containsExactly(new float[] {1, 2}, new float[] {3, 4});
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "3 2;a 1 2;b 3 4;|declares 3 vectors, but it has 2",
        "99999999999999999999 2;a 1 2;|but it has 1",
        "1 2000000000;a 1 2;|declares a width of 2000000000",
        "a 1 2;b 3;|line 2 must be a word and 2 numbers, but has 1",
        "2 2;a 1 2;b 3 4 5;|line 3 must be a word and 2 numbers, but has 3",
        "a 1 2;unused nan 4;|but has 1 after \"nan\"",
        "a 1e99 2;|the vector of \"a\" holds Infinity",
        "a 1 2\rb 3 4|line 1 has a carriage return",
        "a 1.2.3 2;|line 1 has a broken number",
        "a 0,5 0,25;|line 1 must be a word and its numbers",
        ";|it holds no vectors"
      })
  void brokenTextIsRefusedWithItsPlace(String content, String message) throws IOException {
    Path file = Files.writeString(folder.resolve("broken.vec"), content.replace(';', '\n'));
    assertThatThrownBy(() -> WordVectors.read(file, Set.of("a"), 0))
        .isInstanceOf(NestnerException.class)
        .hasMessageContainingAll("broken.vec", message);
  }

  @Test
  void spacyModelIsReadByItsHashes() throws IOException {
    writeSpacyModel();
    assertThat(WordVectors.read(folder, Set.of("coffee", "tea"), 0).values())
        .containsExactly(VECTORS[1]);
    assertThat(WordVectors.read(folder, Set.of(), 1)).containsOnlyKeys("coffee");
  }

  @ParameterizedTest
  @ValueSource(ints = {14, 15, 70_000})
  void spacyKeysAreReadInEveryWidthThatMessagePackHas(int others) throws IOException {
    Path vocab = writeSpacyModel();
    try (MessageBufferPacker keys = MessagePack.newDefaultBufferPacker()) {
      keys.packMapHeader(others + 1);
      for (int i = 0; i < others; i++) {
        keys.packBigInteger(BigInteger.ONE.shiftLeft(i % 64)).packInt(i);
      }
      keys.packLong(3197928453018144401L).packInt(1);
      Files.write(vocab.resolve("key2row"), keys.toByteArray());
    }
    assertThat(WordVectors.read(folder, Set.of("coffee"), 0).values()).containsExactly(VECTORS[1]);
  }

  @ParameterizedTest
  @ValueSource(strings = {"vectors", "key2row", "strings.json"})
  void damagedSpacyModelIsReadOrRefusedClearly(String name) throws IOException {
    Path file = writeSpacyModel().resolve(name);
    byte[] whole = Files.readAllBytes(file);
    Mutations.check(
        whole,
        whole.length,
        150,
        damaged -> {
          Mutations.write(file, damaged);
          WordVectors.read(folder, Set.of("coffee"), 1);
        });
  }

  private Path writeSpacyModel() throws IOException {
    Path vocab = Files.createDirectory(folder.resolve("vocab"));
    String header = "{'descr': '<f4', 'fortran_order': False, 'shape': (2, 2), }\n";
    ByteBuffer table = ByteBuffer.allocate(26 + header.length()).order(ByteOrder.LITTLE_ENDIAN);
    table.put("\223NUMPY\1\0".getBytes(ISO_8859_1)).putShort((short) header.length());
    table.put(header.getBytes(UTF_8)).asFloatBuffer().put(VECTORS[0]).put(VECTORS[1]);
    Files.write(vocab.resolve("vectors"), table.array());
    Files.writeString(vocab.resolve("strings.json"), "[\"apple\", \"coffee\"]");
    try (MessageBufferPacker keys = MessagePack.newDefaultBufferPacker()) {
      // The keys that spaCy gives "coffee" and "apple".
      keys.packMapHeader(2)
          .packLong(3197928453018144401L)
          .packInt(1)
          .packLong(8566208034543834098L)
          .packInt(0);
      Files.write(vocab.resolve("key2row"), keys.toByteArray());
    }
    return vocab;
  }

  private static byte[] binary(String afterVector) {
    ByteBuffer bytes =
        ByteBuffer.allocate(100).order(ByteOrder.LITTLE_ENDIAN).put("4 2\n".getBytes(UTF_8));
    for (int i = 0; i < VECTORS.length; i++) {
      bytes
          .put((WORDS.get(i) + " ").getBytes(UTF_8))
          .putFloat(VECTORS[i][0])
          .putFloat(VECTORS[i][1]);
      bytes.put(afterVector.getBytes(UTF_8));
    }
    return Arrays.copyOf(bytes.array(), bytes.position());
  }

  private static byte[] gzip(byte[] content) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(bytes)) {
      out.write(content);
    }
    return bytes.toByteArray();
  }
}
