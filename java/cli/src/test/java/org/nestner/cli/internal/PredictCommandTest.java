package org.nestner.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.nestner.testing.RandomModel;

class PredictCommandTest {
  private static final String TEXT = RandomModel.TEXTS.get(0);
  private static final String LINE = "{\"text\":\"the human gene\"}\n";

  @TempDir static Path shared;
  @TempDir Path folder;
  private static String model;

  @BeforeAll
  static void write() {
    model = "--model=" + RandomModel.small().writeTo(shared.resolve("model"));
  }

  @Test
  void offsetsCountCodePointsAndParentsAreIndices() {
    String text = "😀😀 " + TEXT;
    JsonNode entities = Run.of("predict", model, "--text", text).json().get(0).get("entities");

    assertThat(entities).anyMatch(entity -> entity.get("parent").isInt());
    for (JsonNode entity : entities) {
      assertThat(entity.fieldNames())
          .toIterable()
          .containsExactly(
              "start", "end", "label", "text", "score", "pass", "parent", "source", "entity");
      int start = text.offsetByCodePoints(0, entity.get("start").asInt());
      int end = text.offsetByCodePoints(0, entity.get("end").asInt());
      assertThat(entity.get("text").asText()).isEqualTo(text.substring(start, end));
      if (entity.get("parent").isInt()) {
        assertThat(entities.get(entity.get("parent").asInt()).get("text").asText())
            .contains(entity.get("text").asText());
      }
    }
  }

  @Test
  void otherFieldsAreKeptExactlyAndEntitiesAreReplaced() {
    String before =
        "{\"id\":12345678901234567890123,\"x\":1.10,\"y\":{\"a\": [1e400,"
            + " \"\\u00e9\"]},\"text\":\"\",";
    String after = "\"z\":null,\"last\":-0";

    Run run = Run.withInput(before + "\"entities\":\"junk\"," + after + "}", "predict", model);

    assertThat(run.out()).isEqualTo(before + after + ",\"entities\":[]}\n");
  }

  @Test
  void tokensWinOverTextAndOffsetsCountThem() {
    JsonNode line =
        Run.withInput("{\"text\":\"ignored\",\"tokens\":[\"IL-2\",\"gene\"]}", "predict", model)
            .json()
            .get(0);

    assertThat(line.get("entities"))
        .isNotEmpty()
        .allMatch(
            entity ->
                entity.get("end").asInt() <= 2
                    && "IL-2 gene".contains(entity.get("text").asText()));
  }

  @Test
  void emptyTextGivesNoMentions() {
    assertThat(Run.of("predict", model, "--text", "").out())
        .isEqualTo("{\"text\":\"\",\"entities\":[]}\n");
  }

  @Test
  void folderIsReadInSortedOrderAndATextFileIsOneDocument() throws IOException {
    Path second = Files.writeString(folder.resolve("b.txt"), "{\"not\": \"json\"}\nsecond line\n");
    Path first = Files.writeString(folder.resolve("a"), "first");
    Files.write(folder.resolve(".hidden"), new byte[] {-1});

    assertThat(Run.of("predict", model, folder).json())
        .extracting(line -> line.get("id").asText(), line -> line.get("text").asText())
        .containsExactly(
            tuple(first.toString(), "first"), tuple(second.toString(), Files.readString(second)));
  }

  @Test
  void brokenLineEndsTheRunAfterTheEarlierResults() throws IOException {
    Path file =
        Files.writeString(folder.resolve("in.jsonl"), LINE + "\n" + LINE + "{\"text\":\n" + LINE);

    Run run = Run.of("predict", model, file);

    run.assertFailed(1, file + ", line 4", "broken JSON");
    assertThat(run.out()).hasLineCount(2);
  }

  @Test
  void eachLineIsAnsweredBeforeTheNextIsAwaited() {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    Typist typist = new Typist(LINE, 2, out);

    Run.on(typist, out, "predict", model);

    assertThat(typist.answeredAtEachRead()).startsWith(0L, 1L, 2L);
  }

  @Test
  void treeIndentsChildrenAndDisarmsControlCharacters() {
    String tree =
        Run.of("predict", model, "--format", "pretty", "--text", TEXT + "\u001b[2J").out();

    assertThat(tree)
        .startsWith(TEXT)
        .doesNotContain("\u001b")
        .containsPattern("(?m)^[│ ]  [├└]─ .+  \\[(inner|outer) \\d\\.\\d\\d]$");
  }

  @Test
  void outNeverReplacesAnInputNorAnOlderFileAfterAFailure() throws IOException {
    Path input = Files.writeString(folder.resolve("in.jsonl"), LINE);
    Path out = folder.resolve("out.jsonl");

    Run.of("predict", model, "--out", folder.resolve("./in.jsonl"), input)
        .assertFailed(2, "overwrite");
    assertThat(Run.of("predict", model, "--out", out, input).status()).isZero();
    Run.withInput(LINE + LINE + "{", "predict", model, "--out", out)
        .assertFailed(1, "standard input, line 3");

    assertThat(input).hasContent(LINE);
    assertThat(out).hasContent(Run.of("predict", model, input).out());
  }

  @ParameterizedTest
  @CsvSource({"Broken pipe,0,''", "No space left on device,1,No space left"})
  void closedPipeEndsQuietlyButAFullDiskDoesNot(String reason, int status, String message) {
    OutputStream failing =
        new OutputStream() {
          @Override
          public void write(int value) throws IOException {
            throw new IOException(reason);
          }
        };

    Run run = Run.on(InputStream.nullInputStream(), failing, "predict", model, "--text", TEXT);

    assertThat(run.status()).isEqualTo(status);
    assertThat(run.err()).contains(message).hasLineCount(status);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "--policy=best | outside-in, inside-out, intersection",
        "--threads=0 | --threads",
        "--max-passes=0 | --max-passes",
        "--min-score=2 | from 0 to 1",
        "--colour | Unknown option",
        "some.txt | in place of paths"
      })
  void wrongCallExitsWithTwo(String argument, String message) {
    Run.of("predict", model, "--text", TEXT, argument).assertFailed(2, message);
  }

  @Test
  void missingThingsAreNamed() {
    Run.of().assertFailed(2, "subcommand");
    Run.of("predict", model, "absent.txt").assertFailed(1, "absent.txt: no such file");
    Run.of("predict", "--model", "absent", "--text", TEXT).assertFailed(1, "\"absent\" is neither");
    Run.of("predict", model, "--backend", "ejml", "--precision", "int8", "--text", TEXT)
        .assertFailed(1, "not in int8");
  }

  @Test
  void infoDescribesTheModelAndEveryBackend() {
    assertThat(Run.of("info", model).out())
        .contains("inner, outer", "version 1", "union", "cuda", "simd", "ejml");
  }

  @Test
  void defaultModelReadsEverydayEnglish() {
    JsonNode found =
        Run.of("predict", "--text", "Ann Lee joined the Bank of England.").json().get(0);

    assertThat(found.get("entities"))
        .extracting(each -> each.get("label").asText() + " " + each.get("text").asText())
        .containsExactly("PERSON Ann Lee", "ORG Bank of England", "GPE England");
  }

  @Test
  void textInAnUnknownScriptIsRefusedWithItsPlaceAfterTheEarlierAnswers() throws IOException {
    Path input =
        Files.writeString(
            folder.resolve("mixed.jsonl"),
            "{\"text\":\"Paris\"}\n{\"text\":\"Анна Иванова живёт в Москве\"}\n");

    Run run = Run.of("predict", input);

    assertThat(run.status()).isOne();
    assertThat(run.out()).hasLineCount(1);
    assertThat(run.err()).contains("mixed.jsonl, line 2", "cyrillic");
  }

  @Test
  void modelsAndRulesMayEachBeGivenSeveralTimes() throws IOException {
    Path items = Files.writeString(folder.resolve("items.csv"), "phrase,label\nVelo3,ITEM\n");
    Path orders =
        Files.writeString(folder.resolve("orders.csv"), "regex,label\nORD-[0-9]+,ORDER\n");

    Run run =
        Run.of(
            "predict",
            "--model=english",
            "--model=biomedical",
            "--rules",
            items,
            "--rules",
            orders,
            "--labels=person,disease,item,order",
            "--text",
            "Ann Lee has asthma and a Velo3 from ORD-7.");

    assertThat(run.json().get(0).get("entities"))
        .extracting(each -> each.get("label").asText())
        .contains("PERSON", "disease", "ITEM", "ORDER");
  }

  @Test
  void wrongModelNameListsAllTheBundledOnes() {
    Run.of("predict", "--model", "englsh", "--text", "Paris")
        .assertFailed(1, "\"englsh\"", "english", "genia", "germeval");
  }

  @Test
  void outIsNoFileThatTheCommandReadsUnderAnyName() throws IOException {
    Path own = RandomModel.small().writeTo(folder.resolve("model"));
    Path rules = Files.writeString(folder.resolve("rules.csv"), "gene,X\n");
    Path text = Files.writeString(folder.resolve("a.txt"), "gene");
    Path standoff = Files.writeString(folder.resolve("a.ann"), "T1\tX 0 4\tgene\n");
    Path link = Files.createSymbolicLink(folder.resolve("link"), rules);
    Path hardLink = Files.createLink(folder.resolve("hard"), own.resolve("model.safetensors"));

    for (Path out : List.of(rules, link, hardLink, standoff, own.resolve("config.json"))) {
      Run.of("predict", "--model", own, "--rules", rules, "--out", out, text)
          .assertFailed(2, "overwrite");
      Run.of("evaluate", "--model", own, "--rules", rules, "--errors", out, text)
          .assertFailed(2, "overwrite");
    }
    Run.of("predict", "--rules", link, "--out", rules, "--text", "a").assertFailed(2, "overwrite");
    Path results = Files.writeString(own.resolve("results.jsonl"), "");
    assertThat(Run.of("predict", "--model", own, "--out", results, text).status()).isZero();
    assertThat(rules).hasContent("gene,X");
  }

  @Test
  void everyRequestOnAPipeGetsOneReplyWhenBadLinesAreSkipped() throws IOException {
    String requests =
        LINE + "{\"text\":\n{\"id\":\"r\",\"text\":\"Анна Иванова живёт в Москве\"}\n" + LINE;
    Run piped = Run.withInput(requests, "predict", "--skip-bad-lines");
    List<JsonNode> replies = piped.json();

    assertThat(replies)
        .extracting(reply -> reply.has("entities"))
        .containsExactly(true, false, false, true);
    assertThat(replies.get(1).get("error").asText()).contains("line 2", "broken JSON");
    assertThat(replies.get(2).get("error").asText()).contains("line 3", "cyrillic");
    assertThat(replies.get(2).get("id").asText()).isEqualTo("r");
    assertThat(piped.err()).contains("skipped: 2");
    assertThat(
            Run.of(
                    "predict",
                    "--skip-bad-lines",
                    Files.writeString(folder.resolve("a.jsonl"), requests))
                .json())
        .hasSize(2);
  }

  @Test
  void documentThatTheModelCannotReadCountsAsMissed() {
    String gold = "{\"text\":\"Анна Иванова живёт в Москве\",\"entities\":[[0,4,\"PERSON\"]]}";

    assertThat(
            Run.withInput(gold, "evaluate", "--json", "--skip-bad-lines", "-")
                .json()
                .get(0)
                .at("/errors/missed")
                .asInt())
        .isOne();
  }
}
