package org.nestner.cli.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.nestner.internal.json.Json;

class RedactCommandTest {
  private static final Path CASES =
      Path.of(System.getProperty("nestner.root"), "java/redact/src/test/resources/cases");

  @TempDir Path folder;

  private Path file(String name, String text) throws IOException {
    Path file = folder.resolve(name);
    Files.createDirectories(file.getParent());
    return Files.writeString(file, text);
  }

  /** With the patterns alone. */
  private static Run redact(Object... args) {
    return Run.of(Stream.concat(Stream.of("redact", "--model", "none"), Stream.of(args)).toArray());
  }

  private static List<String> names(Path root) throws IOException {
    try (Stream<Path> tree = Files.walk(root)) {
      return tree.filter(Files::isRegularFile)
          .map(file -> root.relativize(file).toString())
          .toList();
    }
  }

  private static String[] strings(JsonNode list) {
    return list.valueStream().map(JsonNode::asText).toArray(String[]::new);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "escaped-newline",
        "name-in-email",
        "pseudonym-collision",
        "regex-accents",
        "repeated-name",
        "street-address"
      })
  void predictHidesWhatUsersExpectAndTheSameAsRedact(String name) throws IOException {
    JsonNode json =
        Json.parse(Files.readAllBytes(CASES.resolve(name + ".json")), IllegalStateException::new);
    List<String> args = new ArrayList<>(List.of(strings(json.get("args"))));
    args.replaceAll(arg -> arg.endsWith(".jsonl") ? CASES.resolve(arg).toString() : arg);
    String input = json.get("stdin").asText();

    String predicted = Run.withInput(input, args.toArray()).out();

    assertThat(predicted)
        .contains(strings(json.get("must_contain")))
        .doesNotContain(strings(json.get("must_not_contain")));
    args.removeAll(List.of("--format", "redacted"));
    args.set(0, "redact");
    args.replaceAll(arg -> arg.equals("--pseudonyms") ? "--hiding=numbered" : arg);
    assertThat(Run.withInput(input, args.toArray()).out()).isEqualTo(predicted);
  }

  @Test
  void ordinaryFilesLoseTheirPersonalDataAndGetItBack() throws IOException {
    List<String> files = List.of("app.jsonl", "chat.txt", "export.csv", "mail.eml", "tickets.txt");
    for (String name : files) {
      file("in/" + name, Files.readString(CASES.resolve(name)));
    }
    Path mapping = folder.resolve("mapping.json");

    assertThat(
            Run.of(
                    "redact",
                    folder.resolve("in"),
                    "--out",
                    folder.resolve("out"),
                    "--mapping",
                    mapping)
                .err())
        .isEmpty();
    assertThat(
            Run.of(
                    "restore",
                    folder.resolve("out"),
                    "--out",
                    folder.resolve("back"),
                    "--mapping",
                    mapping)
                .err())
        .isEmpty();

    String personal =
        """
        thaddeus wrenfield fernmail 192.0 4012888888881881 ines carvalho 500013 kwame boateng 5550143 \
        marchetti tanvir hossain brigid halloran 3782 quarry leeds 2ab 900123 rohan grace db8 dubois \
        leopold szymanski danuta aiko tanabe chidi nwosu 555- birchwood 60201 harbor 98101 pecan 77002 \
        lindqvist annika norrhavn gideon abernathy seun adebayo 198.51 fenwick rosalind 3704 \
        kastanienallee 10435 wexford 02110 priyanka raghunathan 4111 5698 900461 larkspur 7qt tobias \
        okonkwo dwayne kowalczyk 203.0 0132 1120 alder 98402 1984 xiaowen zhu marisol etxeberria 4444\
        """;
    for (String name : files) {
      String original = Files.readString(CASES.resolve(name));
      assertThat(Files.readString(folder.resolve("out").resolve(name)))
          .doesNotContainIgnoringCase(personal.split(" ", -1))
          .hasLineCount((int) original.lines().count());
      assertThat(folder.resolve("back").resolve(name)).content(UTF_8).isEqualTo(original);
    }
    assertThat(Files.getPosixFilePermissions(mapping))
        .isEqualTo(PosixFilePermissions.fromString("rw-------"));
  }

  @Test
  void headerAndKeysStay() throws IOException {
    String header = "Customer ID,First Name,DOB,Company,City,Zip,SKU,Qty,Email Address,IBAN\n";

    assertThat(Run.of("redact", file("a.csv", header)).out()).isEqualTo(header);
  }

  @Test
  void folderGetsRedactedNamesThatDoNotCollide() throws IOException {
    file("in/Hope Stone/stone_payslip.csv", "id,last_name\n1,Stone\n");
    file("in/ann@mail.example.txt", "a");
    file("in/bo@mail.example.txt", "b");
    Files.write(folder.resolve("in/photo.png"), "\u0089PNG".getBytes(ISO_8859_1));
    try (OutputStream out =
        new GZIPOutputStream(Files.newOutputStream(folder.resolve("in/log.jsonl.gz")))) {
      out.write("{\"surname\":\"Marsh\"}\n".getBytes(UTF_8));
    }
    Path out = folder.resolve("out");

    Run run = redact(folder.resolve("in"), "--out", out);

    assertThat(run.err()).contains("left out: 1", "photo.png");
    assertThat(names(out))
        .hasSize(4)
        .contains("EMAIL.txt", "EMAIL (2).txt")
        .noneMatch(name -> name.contains("tone"));
    try (InputStream log = new GZIPInputStream(Files.newInputStream(out.resolve("log.jsonl.gz")))) {
      assertThat(log).hasContent("{\"surname\":\"PERSON\"}");
    }
  }

  @Test
  void failureLeavesNoOutputAtAll() throws IOException {
    Path log = file("in/a.jsonl", "{\"a\":1}\n".repeat(40_000) + "{ann@mail.example\n");
    Path mapping = folder.resolve("mapping.json");

    Run toPipe = redact(log);
    toPipe.assertFailed(1, "line 40001", "--skip-bad-lines");
    assertThat(toPipe.out()).isEmpty();
    redact(file("in/0.txt", "a").getParent(), "--out", folder.resolve("out"), "--mapping", mapping)
        .assertFailed(1, "a.jsonl");
    assertThat(folder.toFile().list()).containsExactly("in");
  }

  @Test
  void noOutputIsAnInputOrAnotherOutput() throws IOException {
    Path text = file("a.txt", "ann@mail.example");
    Path other = folder.resolve("b");

    for (String flag : List.of("--out", "--report", "--mapping")) {
      redact(text, flag, text).assertFailed(2, "overwrite");
    }
    redact(text, "--out", other, "--mapping", other).assertFailed(2, "apart");
    redact(folder, "--out", folder).assertFailed(2, "empty folder");
    redact(folder).assertFailed(2, "--out");
    redact("--text", "a", "--mapping", text).assertFailed(1, "a.txt", "mapping");
    Run.of("restore", "--text", "a", "--mapping", text, "--out", text).assertFailed(2, "overwrite");
    assertThat(text).hasContent("ann@mail.example");
  }

  @Test
  void optionsChooseWhatIsHiddenAndHow() throws IOException {
    String text = "a@x.example b@x.example 192.0.2.1";
    Path key = file("key", "sixteen bytes or more\n");

    assertThat(
            redact(
                    "--text",
                    text,
                    "--labels",
                    "email",
                    "--allow-list",
                    file("ok", "\uFEFFb@x.example\r\n"))
                .out())
        .isEqualTo("EMAIL b@x.example 192.0.2.1\n");
    assertThat(redact("--text", "a@x.example", "--hiding", "mask").out())
        .isEqualTo("***********\n");
    assertThat(
            redact(
                    file("a.csv", "email\na@x.example\nb@x.example\na@x.example\n"),
                    "--hiding",
                    "numbered")
                .out())
        .isEqualTo("email\nEMAIL_1\nEMAIL_2\nEMAIL_1\n");
    assertThat(redact("--text", text, "--key", key).out())
        .containsPattern("EMAIL_[0-9a-f]{16} ")
        .isEqualTo(redact("--text", text, "--key", file("same", "sixteen bytes or more")).out());
    assertThat(redact("--text", text, "--key", "my own secret").err())
        .contains("takes a file")
        .doesNotContain("my own");
    redact("--text", text, "--labels", "MAIL").assertFailed(2, "MAIL", "EMAIL");
  }

  @Test
  void mappingIsContinuedAndRestoresAReply() {
    Path mapping = folder.resolve("mapping.json");
    redact("--text", "a@x.example", "--mapping", mapping);

    assertThat(redact("--text", "b@x.example a@x.example", "--mapping", mapping).out())
        .isEqualTo("EMAIL_2 EMAIL_1\n");
    assertThat(Run.withInput("Write to EMAIL_2.", "restore", "--mapping", mapping).out())
        .isEqualTo("Write to b@x.example.");
  }

  @Test
  void reportIsPrivateAndKeepsTextAsText() throws IOException {
    Path report = file("report.html", "old");

    redact(
        "--text",
        "<script>x</script> a@x.example Иван",
        "--keep-other-scripts",
        "--report",
        report);

    assertThat(Files.readString(report))
        .contains("&lt;script&gt;x", "<del>a@x.example</del><ins>EMAIL</ins>", "<mark>Иван")
        .doesNotContain("<script");
    assertThat(Files.getPosixFilePermissions(report))
        .isEqualTo(PosixFilePermissions.fromString("rw-------"));
  }

  @Test
  void predictKeepsTheMarkAndWarnsOfHalfAPair() throws IOException {
    assertThat(
            Run.of(
                    "predict",
                    "--model",
                    "none",
                    "--format",
                    "redacted",
                    file("a.txt", "\uFEFFa@x.example\r\n"))
                .out())
        .isEqualTo("\uFEFFEMAIL\r\n");
    Run half =
        Run.withInput(
            "{\"text\":\"a \\ud800\"}", "predict", "--model", "none", "--format", "redacted");
    assertThat(half.out()).isEqualTo("a \uFFFD\n");
    assertThat(half.err()).contains("half a surrogate pair");
  }

  @Test
  void predictReadsTheTextOfPagesAndMail() throws IOException {
    Path page = file("a.html", "<p>Ann <b>L&eacute;e</b><script>x</script>");
    Path mail =
        file("b.eml", "Subject: =?utf-8?Q?H=C3=A9?=\nContent-Transfer-Encoding: base64\n\nQW5u\n");

    assertThat(Run.of("predict", page, mail).json())
        .extracting(line -> line.get("text").asText())
        .containsExactly("Ann Lée", "Subject: Hé\n\nAnn");
  }

  @Test
  void evaluateCountsHiddenItemsAndLostWords() throws IOException {
    Path gold =
        file(
            "gold.jsonl",
            """
            {"text":"Ann wrote to bo@x.example in Ulm","entities":[{"start":0,"end":3,"label":"PERSON"},\
            {"start":13,"end":25,"label":"MAIL"},{"start":29,"end":32,"label":"GPE"}]}
            """);

    JsonNode own =
        Run.of("evaluate", "--redaction", "--model", "none", "--json", gold).json().get(0);
    Run other =
        Run.of(
            "evaluate",
            "--redaction",
            "--predicted",
            file("o.jsonl", "{\"text\":\"X to X in\"}"),
            gold);

    assertThat(own.at("/hidden/share").asDouble()).isEqualTo(0.5);
    assertThat(own.at("/hiddenByLabel/MAIL/count").asInt()).isEqualTo(1);
    assertThat(other.out())
        .containsPattern("all +100.0 +2 +2")
        .containsPattern("ordinary words +33.3 +1 +3");
  }
}
