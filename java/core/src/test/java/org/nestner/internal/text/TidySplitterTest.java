package org.nestner.internal.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.text.Normalizer;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.nestner.SentenceSplitting;
import org.nestner.testing.Typeset;

class TidySplitterTest {
  private static final Set<String> KNOWN = Set.of("well", "known", "receptor", "monocytes");
  private final Splitter splitter = new TidySplitter(new StandardSplitter(), KNOWN::contains);

  private List<String> sentences(String text) {
    return splitter.split(text, SentenceSplitting.AUTO).stream()
        .map(each -> text.substring(each.starts()[0], each.ends()[each.length() - 1]))
        .toList();
  }

  private String words(String text) {
    return splitter.split(text, SentenceSplitting.AUTO).stream()
        .map(each -> String.join(" ", each.words()))
        .collect(Collectors.joining("|"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '>',
      quoteCharacter = '`',
      value = {
        "Karl\u2010Heinz, IL\u20112 > Karl - Heinz , IL - 2",
        "Steﬃ Hoﬀmann > Steffi Hoffmann",
        "„O’Brien“ > \" O ' Brien \"",
        "ＩＢＭ　２０２０ > IBM 2020",
        "Lon\u200Bdon Pa\u2060ris > London Paris",
        "in \u001B[1;31mOslo\u001B[0m now > in Oslo now",
        "5 m² > 5 m²"
      })
  void foldsWhatIsOnlyTypography(String text, String expected) {
    assertThat(words(text)).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '>',
      value = {
        "mono-/cytes > monocytes", "Branden\u00AD/burg > Brandenburg", "well-/known > well - known",
            "IL-/2 > IL - 2",
        "Baden-/Württemberg > Baden - Württemberg", "pre-/and post > pre - and post",
            "T-/cell > T - cell", "co-opt or co-/opt > co - opt or co - opt"
      })
  void joinsABrokenWordAndKeepsARealHyphen(String text, String expected) {
    for (String lineEnd : List.of("\n", "\r\n")) {
      assertThat(words("We saw " + text.replace("/", lineEnd) + " there."))
          .isEqualTo("We saw " + expected + " there .");
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Guests/Anna Berger/Tom Reed/Lena Vogt/London/Paris",
        "Anna Berger/Norda Bank GmbH/Hauptstraße 12/89073 Ulm/Germany",
        "- the first of the items/- the second of the items/- a third one as well",
        "1. open the lid of the box/2. take out the two parts/3. put them back together",
        "Name\tCity and country/Anna Berger\tUlm in Germany/Tom Reed\tLeeds in England",
        "From: Anna Berger of Ulm/To: Tom Reed of Leeds/Subject: the next meeting",
        "Kind regards,/Anna Berger/anna@example.org"
      })
  void linesOfAListAnAddressOrATableStayApart(String lines) {
    assertThat(sentences(lines.replace('/', '\n')).stream().filter(each -> each.contains("\n")))
        .isEmpty();
  }

  @Test
  void proseWrappedAtAnyWidthHasItsOwnSentences() {
    String prose =
        "Anna Berger of the Bank of England spoke in Bad Homburg on Monday. She said that the"
            + " European Central Bank would wait until the spring. Tom Reed did not agree with"
            + " her.";
    for (int columns = 20; columns <= 160; columns++) {
      assertThat(words(Typeset.of(prose).wrapped(columns, columns % 2 == 0 ? "\n" : "\r\n").text()))
          .as("%d columns", columns)
          .isEqualTo(words(prose));
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Er spielt beim 1. FC Köln.|Am 3. Oktober fehlte er.",
        "Die Müller GmbH & Co. KG sitzt in Ulm.",
        "Das Werk von Joh. Seb. Bach erklang.",
        "Ludwig XIV. König von Frankreich.",
        "It was sold to Acme Inc.|The price is unknown.",
        "It binds IL-2.|Cells then grow.",
        "He was born in 1950.|Paris was his home."
      })
  void ordinalOrAbbreviationEndsNoSentence(String marked) {
    assertThat(sentences(marked.replace('|', ' '))).containsExactly(marked.split("\\|", -1));
  }

  @Test
  void callersWordsAreNotFolded() {
    assertThat(splitter.split(List.of("Steﬃ")).orElseThrow().words()).containsExactly("Steﬃ");
  }

  @Property(seed = "16", tries = 2000)
  void eachWordLiesOnTheCharactersThatItWasFoldedFrom(
      @ForAll("texts") String text, @ForAll SentenceSplitting mode) {
    int reached = 0;
    for (Sentence sentence : splitter.split(text, mode)) {
      for (int i = 0; i < sentence.length(); i++) {
        assertThat(sentence.starts()[i]).isBetween(reached, sentence.ends()[i] - 1);
        reached = sentence.starts()[i];
        assertThat(letters(text.substring(reached, sentence.ends()[i])))
            .isEqualTo(letters(sentence.words().get(i)));
      }
    }
  }

  private static String letters(String text) {
    return Normalizer.normalize(text.replace("\u001B[1m", ""), Normalizer.Form.NFKD)
        .replaceAll("[^\\p{L}\\p{N}]", "");
  }

  @Provide
  Arbitrary<String> texts() {
    return Arbitraries.of(
            "ab",
            "Cd",
            "1",
            " ",
            " ",
            ". ",
            "-",
            "\n",
            "\r\n",
            "-\n",
            "\u00AD",
            "\u00AD\n",
            "\u2010",
            "ﬃ",
            "e\u0301",
            "„",
            "’",
            "Ａ",
            "\u200B",
            "\uFEFF",
            "\u001B[1m",
            "…",
            "𝐀",
            "😀",
            "東",
            "> ")
        .list()
        .ofMaxSize(30)
        .map(parts -> String.join("", parts));
  }
}
