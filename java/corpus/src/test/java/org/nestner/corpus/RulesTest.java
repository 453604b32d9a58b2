package org.nestner.corpus;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.nestner.Mention;
import org.nestner.NestnerException;
import org.nestner.corpus.internal.Corpus;

class RulesTest {
  @TempDir Path folder;

  private static String shown(List<Mention> mentions) {
    return mentions.stream()
        .map(
            each ->
                each.label()
                    + ":"
                    + each.text()
                    + each.parent().map(parent -> "<" + parent.label()).orElse(""))
        .collect(Collectors.joining(";"));
  }

  private static Mention fromModel(String text, String part, String label) {
    return new Mention(
        text.indexOf(part),
        text.indexOf(part) + part.length(),
        label,
        part,
        0.5f,
        1,
        "model",
        Optional.empty(),
        0,
        List.of(),
        Optional.empty());
  }

  private Rules read(String name, String lines) {
    return Rules.read(
        Corpus.write(folder.resolve(name), lines.replace('\'', '"').replace('/', '\n')));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "A Velo3 Pro. | ITEM:Velo3 Pro", "A Ｖｅｌｏ３\u00A0Pro | ITEM:Ｖｅｌｏ３\u00A0Pro",
            "A Velo3 Prototype, a MyVelo3 Pro, a velo3 pro | ''",
        "We have sold the Velo3/Pro to many people. | ITEM:Velo3/Pro", "Velo3//Pro | ''",
            "in der HAUPTSTRASSE | ROAD:HAUPTSTRASSE",
        "the Oﬃce\u2010Kit | ITEM:Oﬃce\u2010Kit", "Ask Yahoo! Mail | ORG:Yahoo! Mail",
            "😀 ORD\u201142. | ORDER:ORD\u201142"
      })
  void matchesWholeWordsHoweverTheyAreTypeset(String text, String expected) {
    Rules rules =
        Rules.of(
            List.of(
                Rule.phrase("ITEM", "Velo3 Pro"),
                Rule.phrase("ITEM", "Office-Kit"),
                Rule.phrase("ORG", "Yahoo! Mail"),
                Rule.phrase("ROAD", "Hauptstraße").ignoreCase(),
                Rule.regex("ORDER", "ORD-[0-9]+")));

    assertThat(shown(rules.find(text.replace('/', '\n')))).isEqualTo(expected.replace('/', '\n'));
  }

  @Test
  void matchesNestWithEachOtherAndWithTheModelsMentions() {
    String text = "The Velo3 Pro Ulm Club";
    Rules rules =
        Rules.of(
            List.of(
                Rule.phrase("ITEM", "Velo3 Pro Ulm").id("sku-1"), Rule.phrase("LINE", "Velo3")));

    List<Mention> all =
        rules.addTo(
            text,
            List.of(
                fromModel(text, "Velo3 Pro Ulm Club", "ORG"),
                fromModel(text, "Velo3", "LINE"),
                fromModel(text, "Ulm", "GPE")));

    assertThat(shown(all))
        .isEqualTo("ORG:Velo3 Pro Ulm Club;ITEM:Velo3 Pro Ulm<ORG;LINE:Velo3<ITEM;GPE:Ulm<ITEM");
    assertThat(all)
        .extracting(each -> each.rule().orElse(""))
        .containsExactly("", "sku-1", "Velo3", "");
  }

  @Test
  void mentionsThatCrossAreAllKept() {
    String text = "Anna Berger Bank AG";
    Rules rules =
        Rules.of(List.of(Rule.phrase("SHORT", "Bank AG"), Rule.phrase("LONG", "Berger Bank")));
    List<Mention> model = List.of(fromModel(text, "Anna Berger", "PERSON"));

    assertThat(shown(rules.addTo(text, model)))
        .isEqualTo("PERSON:Anna Berger;LONG:Berger Bank;SHORT:Bank AG");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "Herr \\w+; Herr Schröder kam; Herr Schröder",
        "\\bJos\\w\\b; Josés José Jose; José,Jose",
        "\\bber\\b; über ber berühmt; ber",
        "\\b(?:Zo|Zoë)\\b; Zoë; Zoë",
        "\\bÉmile\\b.{1,5}\\bZola\\b; Émile und Zola; Émile und Zola",
        "\\b\\S{3}\\b; é abç abcd; abç",
        "[\\w.]+@x; zoë.b@x; zoë.b@x",
        "[^\\W\\d_]+; 1Ölaf_2; Ölaf",
        "[0-9]+\\x{2013}[0-9]+; pages 10–20; 10–20"
      })
  void classesAndBoundariesKnowUnicode(String regex, String text, String expected) {
    assertThat(Rules.of(List.of(Rule.regex("X", regex))).find(text))
        .extracting(Mention::text)
        .containsExactly(expected.split(",", -1));
  }

  @Test
  void ruleMarksOneGroup() {
    Rule order = Rule.regex("ORDER", "order (?:no\\. )?(?P<id>[0-9]+)|refund");

    for (Rule rule : List.of(order.group(1), order.group("id"))) {
      assertThat(shown(Rules.of(List.of(rule)).find("A refund for order no. 77, not 78.")))
          .isEqualTo("ORDER:77");
    }
    assertThatThrownBy(() -> Rules.of(List.of(order.group(2)))).hasMessageContaining("no group");
    assertThat(shown(read("r.jsonl", "{'label':'N','regex':'#([0-9])','group':1}").find("#4")))
        .isEqualTo("N:4");
  }

  @Test
  void nameIsFoundWhereALineWrapsAtItsHyphen() {
    Rules rules =
        Rules.of(
            List.of(
                Rule.phrase("NAME", "Ban Ki-moon"),
                Rule.phrase("WORD", "committee"),
                Rule.regex("CODE", "\\b[a-z]+-[a-z]+-[0-9]+")));
    String text =
        """
        They met on Monday and heard a long report written by Ban Ki-
        moon about the state of the roads, which the standing commit-
        tee then went on to discuss under the usual heading of abc-
        def-12 for the next year.\
        """;

    assertThat(rules.find(text))
        .extracting(Mention::text)
        .containsExactly("Ban Ki-\nmoon", "commit-\ntee", "abc-\ndef-12");
  }

  @Test
  void regexWhoseTimeGrowsWithTheSquareOfALineIsRefused() {
    Rules rules = Rules.of(List.of(Rule.regex("ORDER", "ORD-[0-9]+(.*urgent)?")));

    assertThat(rules.find("ORD-1 ".repeat(100))).hasSize(100);
    assertThatThrownBy(() -> rules.find("ORD-1 ".repeat(10_000)))
        .isInstanceOf(NestnerException.class)
        .hasMessageContaining("Bound its repetition");
  }

  @Test
  void offsetsInWordsCountWords() {
    List<Mention> found =
        Rules.of(List.of(Rule.regex("ORDER", "ORD-[0-9]+")))
            .addToWords(List.of("", "see", "#ORD-7", "now"), List.of());

    assertThat(found)
        .extracting(Mention::start, Mention::end, Mention::text)
        .containsExactly(tuple(2, 3, "#ORD-7"));
  }

  @Test
  void regexThatWouldBacktrackForEverEnds() {
    assertThat(Rules.of(List.of(Rule.regex("X", "(a+)+b"))).find("a".repeat(100_000))).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'label':'ITEM','pattern':'Velo3 Pro'}//# ours/{'label':'ORG','pattern':'acme,"
            + " inc','ignoreCase':true,'id':7}",
        "Velo3 Pro,ITEM/'Acme, Inc',ORG",
        "Velo3 Pro\tITEM/Acme, Inc\tORG",
        "\uFEFFOur list;;/Label;Note;Phrase\r/ITEM;new; Velo3 Pro \r/;;\r/ORG;;Acme, Inc",
        "pattern,label,regex,ignore_case/Velo3 Pro,ITEM,,/,ORG,'acme, \\w+',TRUE"
      })
  void everyLayoutOfAFileGivesTheSameRules(String lines) {
    assertThat(shown(read("rules", lines).find("Acme, Inc sells the Velo3 Pro")))
        .isEqualTo("ORG:Acme, Inc;ITEM:Velo3 Pro");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "{'label':'X','regex':'(a'} | not valid",
        "{'label':'X','regex':'(?<=a)b'} | look-around",
        "{'label':'X','regex':'a*'} | empty text",
        "{'label':'X','regex':'(?i)[а-中]'} | U+1C80",
        "{'label':'X','regex':'((a{1000}){1000}){1000}'} | too large",
        "{'label':'X','pattern':' '} | words",
        "{'pattern':'a'} | needs a label",
        "{'label':'X','pattern':'a','regex':'a'} | either",
        "{'label':'X','patern':'a'} | patern",
        "{'label':'X','pattern':[{'POS':'NOUN'}]} | tokens",
        "{'label' | broken JSON"
      })
  void badRuleIsRefusedWithItsLine(String rule, String cause) {
    assertThatThrownBy(() -> read("rules.jsonl", "{'label':'A','pattern':'a'}/" + rule))
        .isInstanceOf(NestnerException.class)
        .hasMessageContainingAll("line 2", cause);
  }

  @Test
  void phraseWithAnUnquotedCommaIsRefused() {
    assertThatThrownBy(() -> read("rules.csv", "Velo3,ITEM/Acme, Inc,ORG"))
        .hasMessageContainingAll("line 2", "quotes");
  }
}
