package org.nestner.corpus;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.StringJoiner;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.nestner.corpus.internal.Corpus;

/** Files that other tools write, read with no option but the one that an error asks for. */
class OtherToolsTest {
  private static final String ADA = "PER:Ada Lovelace;LOC:London";
  @TempDir Path folder;

  private record Read(String mentions, List<String> warnings) {}

  private static Read read(Path path, ReadOptions options) {
    try (CorpusReader reader = CorpusReader.open(path, options)) {
      StringJoiner mentions = new StringJoiner(";");
      for (Document document : reader) {
        document
            .annotations()
            .forEach(each -> mentions.add(each.label() + ":" + document.text(each)));
      }
      return new Read(mentions.toString(), reader.warnings());
    }
  }

  private static Read read(String name, ReadOptions options) {
    return read(Path.of("src/test/resources/tools", name), options);
  }

  private static Read read(String name) {
    return read(name, ReadOptions.defaults().requireAnnotations());
  }

  private Read readText(String name, String text) {
    return read(Corpus.write(folder.resolve(name), text), ReadOptions.defaults());
  }

  @ParameterizedTest
  @CsvSource({
    "hf-labels.jsonl," + ADA,
    "hf-str.jsonl," + ADA,
    "labelstudio.json," + ADA,
    "labelstudio-min.json," + ADA,
    "ner-then-chunk.conll," + ADA,
    "pos-chunk-gum.conll," + ADA,
    "plus-reordered.conllup," + ADA,
    "webanno.tsv," + ADA,
    "webanno-bio.tsv," + ADA,
    "io-bare.conll,PERSON:Ada Lovelace;LOCATION:London",
    "bioc.xml,Chemical:Aspirin",
    "bioc-sentences.xml,Chemical:Aspirin",
    "bioc.json,''",
    "pubtator.txt,Chemical:Aspirin;Disease:asthma",
    "empty-entities-hides-label/input.jsonl,PER:Tom",
    "float-offsets/input.jsonl,PER:Tom",
    "io-tags/input.conll,PERSON:Tom Reed;LOCATION:Oslo",
    "label-with-space/input.conll,First Name:Tom;Company Name:Norda Bank",
    "underscore-tags/input.conll,PER:Tom Reed;LOC:Oslo"
  })
  void readsWithoutAWord(String name, String mentions) {
    assertThat(read(name)).isEqualTo(new Read(mentions, List.of()));
  }

  @ParameterizedTest
  @CsvSource({
    "prodigy-span-reject.jsonl,PER:Ada Lovelace,rejected",
    "prodigy-teach.jsonl,'',--keep-partial",
    "ill-formed-tags/predicted.conll,LOC:Cape Town,--strict-tags",
    "space-at-mention-edge/gold.jsonl,PER:Tom ;LOC: Oslo,white space at an edge"
  })
  void warnsOfWhatItChoseOrLeftOut(String name, String mentions, String warning) {
    assertThat(read(name).mentions()).isEqualTo(mentions);
    assertThat(read(name).warnings()).singleElement().asString().contains(warning, "line 1");
  }

  @ParameterizedTest
  @CsvSource({
    "doccano-meta.jsonl,--mentions-field",
    "prodigy-meta.jsonl,--mentions-field",
    "hf-int.jsonl,--tag-names",
    "hf-wikiann.jsonl,--tag-names",
    "label-with-space-silent/input.conll,labels that hold a space"
  })
  void refusesWhatIsAmbiguous(String name, String cause) {
    assertThatThrownBy(() -> read(name)).hasMessageContaining(cause);
  }

  @Test
  void eachOptionSettlesItsCase() {
    ReadOptions plain = ReadOptions.defaults();
    ReadOptions named =
        plain.tagNames(List.of("O", "B-PER", "I-PER", "B-ORG", "I-ORG", "B-LOC", "I-LOC"));

    assertThat(read("hf-int.jsonl", named).mentions()).isEqualTo(ADA);
    assertThat(read("hf-wikiann.jsonl", named).mentions()).isEqualTo(ADA);
    assertThat(read("doccano-meta.jsonl", plain.mentionsField("entities")))
        .isEqualTo(new Read("PER:Ada", List.of()));
    assertThat(read("prodigy-teach.jsonl", plain.keepPartial(true)).mentions()).isEqualTo(ADA);
    assertThat(read("ill-formed-tags/predicted.conll", plain.strictTags(true)).mentions())
        .isEmpty();
    assertThat(read("ill-formed-tags/gold.conll", plain.strictTags(true)).mentions())
        .isEqualTo("LOC:Cape Town");
  }

  @Test
  void labelStudioTaskIsReadByItsLatestAnswerAndNeverByItsPrediction() {
    String answer =
        "{'updated_at':'%s','result':[{'type':'labels','value':{'start':0,'end':3,'labels':['%s']}}]}";
    String task =
        "{'data':{'text':'Ada sang'},'annotations':[%s],'predictions':["
            + answer.formatted("2030", "GUESS")
            + "]}";
    String answers = answer.formatted("2021", "NEW") + "," + answer.formatted("2020", "OLD");

    Read read =
        readText(
            "a.json",
            ("[" + task.formatted(answers) + "," + task.formatted("") + "]").replace('\'', '"'));

    assertThat(read.mentions()).isEqualTo("NEW:Ada");
    assertThat(String.join("\n", read.warnings()))
        .contains("several answers", "nobody has annotated");
  }

  @Test
  void biocOffsetsMayCountBytes() {
    String mention =
        "<annotation><infon key='type'>P</infon><location offset='7'"
            + " length='3'/><text>p53</text></annotation>";

    assertThat(
            readText(
                    "a.xml",
                    "<collection><document><passage><offset>0</offset><text>Voilà p53</text>"
                        + mention
                        + "</passage></document></collection>")
                .mentions())
        .isEqualTo("P:p53");
  }

  @Test
  void biocNeverResolvesAnEntity() {
    Path secret = Corpus.write(folder.resolve("secret"), "hidden");
    String xml =
        "<!DOCTYPE collection [<!ENTITY e SYSTEM"
            + " '%s'>]><collection><document><passage><offset>0</offset><text>&e;</text></passage></document></collection>";

    assertThatThrownBy(() -> readText("a.xml", xml.formatted(secret.toUri())))
        .hasMessageContaining("a.xml")
        .hasMessageNotContaining("hidden");
  }

  @Test
  void webAnnoMentionMayCoverPartOfATokenOrRunThroughSentences() {
    String rows =
        """
        #FORMAT=WebAnno TSV 3.3
        #T_SP=webanno.custom.Term|kind

        #Text=antiIL2 St.
        1-1,0-7,antiIL2,_
        1-1.1,4-7,IL2,cell\\_line
        1-2,8-11,St.,LOC[1]

        #Text=Ives
        2-1,12-16,Ives,LOC[1]
        """;

    assertThat(readText("a.tsv", rows.replace(',', '\t')))
        .isEqualTo(new Read("cell_line:IL2;LOC:St. Ives", List.of()));
  }

  @Test
  void webAnnoSavedFromASpreadsheetReadsTheSameOrIsRefused() throws IOException {
    String clean = Files.readString(Path.of("src/test/resources/tools/webanno.tsv"));

    assertThat(readText("a.tsv", clean.replaceAll("([^\t\n]+)\t", "\"$1\"\t")).mentions())
        .isEqualTo(ADA);
    assertThat(readText("a.tsv", clean.replace("1-2\t", "\t\t\n1-2\t")).mentions()).isEqualTo(ADA);
    assertThatThrownBy(() -> readText("a.tsv", clean.replaceAll("(1-\\d)\t(.*)", "x\t$2$1")))
        .hasMessageContaining("not a WebAnno row");
  }
}
