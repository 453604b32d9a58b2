package org.nestner.documents.internal;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import java.io.IOException;
import java.io.StringReader;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;
import org.apache.commons.csv.CSVRecord;
import org.nestner.documents.internal.format.FileFormat;
import org.nestner.redact.Mapping;

class RoundTripProperties {
  private static final List<String> PIECES =
      List.of(
          " Ann Lee ",
          "Lee, Ann",
          "Al \"Ace\" Roy",
          "José Müller",
          "ann@mail.example",
          "+44 20 7946 0958",
          "PERSON_1",
          "#",
          "#2025550143",
          "=",
          " ",
          ",",
          ";",
          "\t",
          "\"",
          "\\",
          "\\n",
          "\n",
          "\r\n",
          "😀",
          "&amp;",
          "x");

  private static String text(Random random) {
    return random
        .ints(random.nextInt(6), 0, PIECES.size())
        .mapToObj(PIECES::get)
        .collect(Collectors.joining());
  }

  private static String roundTrip(FileFormat format, String file) {
    Mapping mapping = new Mapping();
    String redacted = Samples.redact(format, file, mapping);
    assertThat(redacted).doesNotContain(" Ann Lee ");
    return Samples.restore(format, redacted, Mapping.fromJson(mapping.toJson()));
  }

  @Property(seed = "1", tries = 200)
  void textComesBackByteForByte(@ForAll long seed) {
    Random random = new Random(seed);
    String file = (random.nextBoolean() ? "\uFEFF" : "") + text(random) + text(random);

    assertThat(roundTrip(FileFormat.TEXT, file)).isEqualTo(file);
  }

  @Property(seed = "2", tries = 200)
  void tableComesBackWithTheSameValues(@ForAll long seed) throws IOException {
    Random random = new Random(seed);
    CSVFormat format =
        CSVFormat.RFC4180.builder().setDelimiter(",;\t".charAt(random.nextInt(3))).get();
    StringBuilder file = new StringBuilder();
    try (CSVPrinter table = new CSVPrinter(file, format)) {
      table.printRecord("note", "password", "name");
      for (int row = 0; row < 3; row++) {
        table.printRecord(text(random), text(random), text(random));
      }
    }

    assertThat(values(roundTrip(FileFormat.CSV, file.toString()), format))
        .isEqualTo(values(file.toString(), format));
  }

  @Property(seed = "3", tries = 200)
  void jsonComesBackWithTheSameValues(@ForAll long seed) throws IOException {
    Random random = new Random(seed);
    ObjectMapper mapper = new ObjectMapper();
    ArrayNode list = mapper.createArrayNode();
    for (int i = 0; i < 3; i++) {
      list.addObject()
          .put(text(random), text(random))
          .put("phone", 2_025_550_100 + random.nextInt(99))
          .put("password", text(random))
          .putArray("mobile")
          .add(text(random))
          .add(-random.nextDouble());
    }
    String file = random.nextBoolean() ? list.toString() : list.toPrettyString();

    assertThat(mapper.readTree(roundTrip(FileFormat.JSON, file))).isEqualTo(list);
  }

  private static List<List<String>> values(String table, CSVFormat format) throws IOException {
    return format.parse(new StringReader(table)).stream().map(CSVRecord::toList).toList();
  }
}
