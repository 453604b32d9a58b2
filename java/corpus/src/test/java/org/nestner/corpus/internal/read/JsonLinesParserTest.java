package org.nestner.corpus.internal.read;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.nestner.corpus.internal.Corpus;

class JsonLinesParserTest {
  @TempDir Path folder;

  private Corpus read(String lines) {
    return Corpus.read(Corpus.write(folder.resolve("a.jsonl"), lines.replace('\'', '"')));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'text':'In New"
            + " York','tokens':[{'id':0,'start':0,'end':2}],'ents':[{'start':3,'end':11,'label':'GPE'}],'spans':{'sc':[{'start':7,'end':11,'label':'X'},{'start':3,'end':11,'label':'GPE'}]}}",
        "{'text':'In New"
            + " York','tokens':[{'text':'In'}],'label':'news','answer':'accept','spans':[{'start':3,'end':11,'token_start':1,'token_end':2,'label':'GPE'},{'start':7,'end':11,'label':'X','text':'York'}]}",
        "{'id':1,'text':'In New York','label':[[7,11,'X'],[3,11,'GPE']]}",
        "{'id':1,'data':'In New York','label':[[7,11,'X'],[3,11,'GPE']]}",
        "{'text':'In New York','labels':[[3,11,'GPE'],[7,11,'X']]}",
        "{'text':'In New"
            + " York','entities':[{'start_offset':3,'end_offset':11,'label':'GPE'},{'start_offset':7,'end_offset':11,'label':'X'}],'relations':[]}",
        "{'tokens':['In','New','York'],'entities':[{'start':1,'end':3,'type':'GPE'},[2,3,'X']]}",
        "{'text':'In  New"
            + " York','tokens':['In','New','York'],'spans':[{'start':4,'end':12,'label':'GPE'},{'start':8,'end':12,'label':'X'}]}"
      })
  void everyToolsShapeGivesTheSameMentions(String line) {
    Corpus corpus = read(line);

    assertThat(corpus.mentions()).containsExactly("GPE:New York", "X:York");
    assertThat(corpus.warnings()).isEmpty();
  }

  @Test
  void declinedProdigyTaskIsLeftOutAndAnEmptyOneIsNot() {
    Corpus corpus =
        read(
            "{'text':'a','_task_hash':1,'answer':'accept'}\n"
                + "{'text':'b','spans':[],'answer':'reject'}");

    assertThat(corpus.texts()).containsExactly("a");
    assertThat(corpus.warnings()).singleElement().asString().contains("rejected", "line 2");
  }

  @Test
  void misquotedMentionIsAnError() {
    String line = "{'text':'Ada sang','%s':[{'start':0,'end':2,'label':'PER','text':'Ada'}]}";

    assertThatThrownBy(() -> read(line.formatted("spans")))
        .hasMessageContainingAll("line 1", "spans[0]", "--trust-offsets");
    assertThatThrownBy(() -> read(line.formatted("entities")))
        .hasMessageContainingAll("line 1", "\"Ad\"", "--trust-offsets");
  }

  @Test
  void unquotedOffsetsThatCutWordsOnlyAsTheyAreCountedAreRefused() {
    assertThatThrownBy(() -> read("{'text':'😀 Ada sang','label':[[3,6,'PER']]}"))
        .hasMessageContaining("--offsets utf-16");
    assertThatThrownBy(() -> read("{'text':'e\u0301 Ada sang','label':[[2,5,'PER']]}"))
        .hasMessageContaining("accents");
    assertThatThrownBy(
            () ->
                read(
                    "{'text':'🚒 Ada Lee met Bo in Ulm"
                        + " now','label':[[3,11,'PER'],[15,16,'X'],[21,24,'LOC']]}"))
        .hasMessageContaining("--offsets utf-16");
    assertThat(read("{'text':'antiIL2 gene','label':[[4,7,'protein']]}").warnings()).isEmpty();
  }

  @Test
  void labelsAreEqualHoweverTheirAccentsAreSaved() {
    assertThat(read("{'text':'a b','label':[[0,1,'é'],[2,3,'e\u0301']]}").mentions())
        .containsExactly("é:a", "é:b");
  }

  @Test
  void partOfAWordIsNotTakenForAShiftOnceTheFileHasShownItsUnit() {
    String plain = "{'text':'😀 Ada sang','label':[[2,5,'PER']]}\n";

    assertThat(read(plain + plain + "{'text':'😀 Ada sang','label':[[3,6,'X']]}").mentions())
        .containsExactly("PER:Ada", "PER:Ada", "X:da ");
  }

  @Test
  void listsThatDifferAreRefusedUnlessOursWasAddedLast() {
    String line =
        "{'text':'Ada"
            + " sang','label':[[0,3,'OLD']],'entities':[{'start':0,'end':3,'label':'NEW'%s}]%s}";

    assertThatThrownBy(() -> read(line.formatted("", ""))).hasMessageContaining("--mentions-field");
    assertThatThrownBy(() -> read(line.formatted(",'parent':null", ",'Comments':[]")))
        .hasMessageContaining("--mentions-field");
    assertThat(read(line.formatted(",'parent':null", "")).mentions()).containsExactly("NEW:Ada");
  }

  @Test
  void nullTextIsAnEmptyOne() {
    assertThat(read("{'text':null,'entities':[]}").texts()).containsExactly("");
  }
}
