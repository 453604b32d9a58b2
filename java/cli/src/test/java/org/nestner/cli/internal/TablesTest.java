package org.nestner.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Tables in and out, with rules alone, so that every mention is known. */
class TablesTest {
  private static final String HEADER =
      "document,start,end,label,text,score,parent,rule,source,entity,alternatives";
  @TempDir Path folder;

  private Path file(String name, String lines) throws IOException {
    return Files.writeString(folder.resolve(name), lines.replace('\'', '"').replace('/', '\n'));
  }

  private Run predict(Object... args) throws IOException {
    Path rules =
        file("rules.csv", "phrase,label/Velo3 Pro,ITEM/Velo3,LINE/=1+1,SUM/Ann,PERSON/Bo,PERSON");
    return Run.of(
        Stream.concat(Stream.of("predict", "--model", "none", "--rules", rules), Stream.of(args))
            .toArray());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "id,note,shop/7,'Ann, hi',Ulm/",
        "\uFEFFid;Note;shop\r/7;Ann, hi;Ulm\r/;;\r/",
        "id\t NOTE \tshop/7\tAnn, hi\tUlm",
        "sep=;/Our notes;;;//id;note;shop;/7;Ann, hi;Ulm;"
      })
  void everyWayOfSavingGivesTheSameDocument(String lines) throws IOException {
    assertThat(predict("--text-field", "note", file("notes.csv", lines)).out().replace('"', '\''))
        .isEqualTo(
            "{'id':'7','text':'Ann,"
                + " hi','shop':'Ulm','entities':[{'start':0,'end':3,'label':'PERSON','text':'Ann','score':1.0,'parent':null,'rule':'Ann','source':'rules.csv','entity':1}]}\n");
  }

  @Test
  void cellsMayHoldLineBreaksAndQuotes() throws IOException {
    assertThat(
            predict("--text-field", "note", file("a.csv", "note/'a//''b''" + "'/5' nail")).json())
        .extracting(line -> line.get("text").asText())
        .containsExactly("a\n\n\"b\"", "5\" nail");
    assertThat(
            predict(
                    "--text-field",
                    "note",
                    file("a.tsv", "id\tnote/1\t'Hi', I said/2\t'open/3\tBo"))
                .json())
        .extracting(line -> line.get("text").asText())
        .containsExactly("\"Hi\", I said", "\"open", "Bo");
  }

  @ParameterizedTest
  @ValueSource(strings = {"2,a,b", "2", "2,'open", "2,'a'b"})
  void brokenRowIsNamedAfterTheRowsBeforeItOrSkipped(String row) throws IOException {
    Path table = file("a.csv", "id,note/1,Ann/" + row + "/3,Bo/");

    Run stopped = predict("--text-field", "note", table);

    stopped.assertFailed(1, "a.csv, line 3");
    assertThat(stopped.out()).hasLineCount(1);
    assertThat(predict("--text-field", "note", "--skip-bad-lines", table).json())
        .extracting(line -> line.get("id").asText())
        .containsExactly("1", "3");
  }

  @Test
  void missingColumnIsNamedWithThoseThatThereAre() throws IOException {
    predict("--text-field", "body", file("a.csv", "id;note/1;Ann"))
        .assertFailed(1, "\"body\"", "id, note");
    assertThat(predict(folder.resolve("a.csv")).err()).contains("--text-field");
  }

  @Test
  void csvHasARowForEachMentionAndNoFormula() throws IOException {
    Path notes =
        file("a.jsonl", "{'body':'😀 Velo3 Pro =1+1','label':'@x;=y','n':-5}/{'body':'none'}");

    assertThat(predict("--text-field", "body", "--format", "csv", notes).out().lines())
        .containsExactly(
            HEADER + ",label_,n",
            "1,2,11,ITEM,Velo3 Pro,1.0,,Velo3 Pro,rules.csv,1,,\"'@x;=y\",-5",
            "1,2,7,LINE,Velo3,1.0,0,Velo3,rules.csv,2,,\"'@x;=y\",-5",
            "1,12,16,SUM,'=1+1,1.0,,'=1+1,rules.csv,3,,\"'@x;=y\",-5");
  }

  @Test
  void labelsAreChosenBeforeTheOutermost() throws IOException {
    assertThat(
            predict("--text", "Velo3 Pro", "--outermost").json().get(0).findValuesAsText("label"))
        .containsExactly("ITEM");
    assertThat(
            predict("--text", "Velo3 Pro", "--outermost", "--labels", "line,PERSON")
                .json()
                .get(0)
                .findValuesAsText("label"))
        .containsExactly("LINE");
    predict("--text", "Ann", "--labels", "PER").assertFailed(2, "\"PER\"", "PERSON");
  }

  @Test
  void redactionLeavesTheRestOfAFileAsItIs() throws IOException {
    Path letter = file("a.txt", "Ann and Bo,\r//Ann has a Velo3");

    assertThat(predict("--format", "redacted", letter).out())
        .isEqualTo("PERSON and PERSON,\r\n\nPERSON has a LINE");
    assertThat(predict("--format", "redacted", "--pseudonyms", "--labels", "PERSON", letter).out())
        .isEqualTo("PERSON_1 and PERSON_2,\r\n\nPERSON_1 has a Velo3");
  }

  @Test
  void noModelAndNoRulesIsRefused() {
    Run.of("predict", "--model", "none", "--text", "a").assertFailed(2, "--rules");
  }

  @Test
  void csvHasTheFieldsOfAllDocumentsAndDropsOnlyTheText() throws IOException {
    Path notes =
        file("a.jsonl", "{'body':'Ann','title':'Ann'}/{'body':'Bo','title':'Hi','shop':'Ulm'}");

    assertThat(predict("--text-field", "body", "--format", "csv", notes).out().lines())
        .containsExactly(
            HEADER + ",title,shop",
            "1,0,3,PERSON,Ann,1.0,,Ann,rules.csv,1,,Ann,",
            "2,0,2,PERSON,Bo,1.0,,Bo,rules.csv,1,,Hi,Ulm");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "a.csv | sep=;/note/Ann, Ulm/ | Ann, Ulm",
        "a.csv | note/Ann, Ulm/'Bo; hi'/a;b | Ann, Ulm+Bo; hi+a;b",
        "a.csv | Note//id;note/1;Ann, Ulm | Ann, Ulm",
        "a.csv | Note;;/id;note;x/1;Ann;2 | Ann",
        "a.csv | note/thanks, note/Ann, Ulm | thanks, note+Ann, Ulm",
        "a.csv | note,'Customer/ID'/Ann,1 | Ann",
        "a.csv | The 5' report/id,note/1,'Ann' | Ann",
        "a.tsv | id\tnote/1\t'Hi/2\tAnn/3\tsaid he'/4\t'a/b' | 'Hi+Ann+said he'+a/b"
      })
  void tableGivesTheTextsThatItsAuthorSees(String name, String lines, String texts)
      throws IOException {
    assertThat(predict("--text-field", "note", file(name, lines)).json())
        .extracting(line -> line.get("text").asText().replace('"', '\'').replace('\n', '/'))
        .containsExactly(texts.split("\\+", -1));
  }

  @Test
  void headerCellMayHoldALineBreak() throws IOException {
    assertThat(
            predict("--text-field", "note", file("a.csv", "'Customer/ID',note/1,Ann"))
                .json()
                .get(0)
                .get("Customer\nID")
                .asText())
        .isEqualTo("1");
  }

  @Test
  void longQuotedCellIsOneDocument() throws IOException {
    assertThat(
            predict(
                    "--text-field",
                    "note",
                    file("a.tsv", "note/'" + "x was late/".repeat(20_000) + "'/Ann"))
                .json())
        .hasSize(2);
  }

  @Test
  void csvDoesNotRepeatAnotherToolsList() throws IOException {
    assertThat(
            Run.of(
                    "convert",
                    "--format=csv",
                    file("a.jsonl", "{'text':'x','label':[]}/{'text':'Ann','label':[[0,3,'P']]}"))
                .out()
                .lines())
        .containsExactly(HEADER, "2,0,3,P,Ann,,,,,,");
  }

  @ParameterizedTest
  @CsvSource({"code-points,4", "utf-16,5", "utf-8,8"})
  void offsetsSetsTheUnitOfTheOutput(String unit, int start) throws IOException {
    assertThat(
            predict("--text", "😀 é Ann", "--offsets", unit)
                .json()
                .get(0)
                .at("/entities/0/start")
                .asInt())
        .isEqualTo(start);
    assertThat(predict("--text", "😀 é Ann", "--offsets", unit, "--format=csv").out())
        .contains("1," + start + "," + (start + 3) + ",PERSON");
  }

  @Test
  void wideTableKeepsEveryColumnUnderANameOfItsOwn() throws IOException {
    Path table = file("a.csv", "x,".repeat(20_000) + "note/" + "v,".repeat(20_000) + "Ann");
    List<String> lines =
        predict("--text-field", "note", "--format=csv", table).out().lines().toList();

    assertThat(lines.get(0)).startsWith(HEADER + ",x,x_,x_2,").endsWith(",x_19999");
    assertThat(lines.get(1)).endsWith(",v".repeat(20_000));
  }
}
