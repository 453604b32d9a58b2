package org.nestner.corpus;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import java.io.ByteArrayInputStream;
import java.nio.file.Path;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.nestner.Mention;
import org.nestner.corpus.internal.Corpus;

class WordListTest {
  private static String found(String list, String text) {
    byte[] bytes = list.replace('\'', '"').replace('/', '\n').getBytes(UTF_8);
    return Rules.read(new ByteArrayInputStream(bytes)).find(text).stream()
        .map(each -> each.label() + ":" + each.text())
        .collect(Collectors.joining(" "));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "IBM,org",
        "IBM,org/SAP,software/BMW,car",
        "keyword,label/IBM,org",
        "entity,label/IBM,org",
        "word,tag/IBM,org",
        "Begriff;Typ/IBM;org",
        "sep=;/IBM;org",
        "entity,phrase/org,IBM",
        "name,pattern,label/keyword,IBM,org",
        "IBM;org/Acme, Inc;org"
      })
  void phraseAndLabelAreNeverSwappedAndAHeaderIsNoRule(String list) {
    assertThat(found(list, "IBM is an org, a keyword, a word, an entity, a Begriff"))
        .isEqualTo("org:IBM");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Firma,Label/IBM,org",
        "Sana;Luokka/IBM;ORG/Ada;PER",
        "ORG,IBM/PERSON,Ada",
        "DRUG\tVelo Pro",
        "bike,Velo/bike,Rad"
      })
  void listThatMayBeMeantOtherwiseAsksForAHeader(String list) {
    assertThatThrownBy(() -> found(list, ""))
        .hasMessageContaining("names the columns phrase and label");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "{'label':'X','pattern':[{'lower':'red'},{'lower':'pepper'}]} | X:Red Pepper X:red pepper"
            + " X:Red pepper",
        "{'label':'X','pattern':[{'ORTH':'Red'},{'TEXT':'Pepper'}]} | X:Red Pepper",
        "{'label':'X','pattern':[{'ORTH':'Red'},{'LOWER':'pepper'}]} | X:Red Pepper X:Red pepper",
        "label,pattern/X,'[{''LOWER'': ''peppers''}]' | X:peppers"
      })
  void spacyTokenPatternsAreRead(String list, String mentions) {
    assertThat(found(list, "Red Pepper, red pepper, Red pepper, Red peppers")).isEqualTo(mentions);
  }

  @Test
  void letterOfASymbolIsNoWord() {
    assertThat(found("C,X/R,X/C++,Y", "C++, C#, R&D and R & C")).isEqualTo("Y:C++ X:R X:C");
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void rulesMayComeFromANamedPipe(@TempDir Path folder) throws Exception {
    Path pipe = folder.resolve("63");
    assertThat(new ProcessBuilder("mkfifo", pipe.toString()).start().waitFor()).isZero();
    new Thread(() -> Corpus.write(pipe, "IBM,ORG\n")).start();

    assertThat(Rules.read(pipe).find("IBM"))
        .extracting(Mention::label, Mention::source)
        .containsExactly(tuple("ORG", "rules"));
  }
}
