package org.nestner.corpus;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.nestner.OffsetUnit;
import org.nestner.corpus.internal.Corpus;

/** What annotation tools and published corpora really write. */
class ExportsTest {
  @TempDir Path folder;

  private Corpus read(String name, String text, ReadOptions options) {
    return Corpus.read(
        Corpus.write(folder.resolve(name), text.replace('\'', '"').replace('`', '\'')), options);
  }

  private Corpus read(String name, String text) {
    return read(name, text, Corpus.GOLD);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "'label':[[4,6,'PER'],[7,9,'LOC']],'Comments':[]",
        "'labels':[[4,6,'PER'],[7,9,'LOC']],'annotation_approver':null",
        "'entities':[{'start_offset':4,'end_offset':6,'label':'PER'},{'start_offset':7,'end_offset':9,'label':'LOC'}]"
      })
  void doccanoCountsUtf16(String mentions) throws IOException {
    Corpus corpus = read("a.jsonl", "{'id':1,'text':'😀今天张三在北京工作'," + mentions + "}");
    CorpusWriter.writeAll(folder.resolve("b.jsonl"), OutputFormat.JSONL, corpus.documents());

    assertThat(corpus.mentions()).containsExactly("PER:张三", "LOC:北京");
    assertThat(Corpus.read(folder.resolve("b.jsonl")).mentions()).isEqualTo(corpus.mentions());
  }

  @Test
  void doccanoKeepsItsUnitWhereSpacesWereSelected() {
    assertThat(
            read(
                    "a.jsonl",
                    "{'text':'🚒 Ada met Bo now','label':[[2,6,'A'],[11,14,'B']],'Comments':[]}")
                .mentions())
        .containsExactly("A: Ada", "B:Bo ");
  }

  @Test
  void unitThatNothingSettlesIsAskedFor() {
    String bare = "{'id':1,'text':'😀今天张三在北京','label':[[3,5,'PER']]}";
    String graphemes = "{'text':'😀 Ada sang','label':[[2,5,'PER']],'Comments':[]}";
    ReadOptions named = Corpus.GOLD.offsets(OffsetUnit.CODE_POINTS);

    assertThatThrownBy(() -> read("a.jsonl", bare)).hasMessageContaining("--offsets utf-16");
    assertThatThrownBy(() -> read("a.jsonl", graphemes))
        .hasMessageContaining("--offsets code-points");
    assertThat(read("a.jsonl", bare + "\n" + graphemes, named).mentions())
        .containsExactly("PER:张三", "PER:Ada");
  }

  private static String bioc(String infons) {
    return "<collection><document><passage><offset>0</offset><text>Ada sang</text><annotation>"
        + infons.replaceAll("(\\w+)=(\\S+)", "<infon key='$1'>$2</infon>")
        + "<location offset='0'"
        + " length='3'/><text>Ada</text></annotation></passage></document></collection>";
  }

  @ParameterizedTest
  @CsvSource({
    "type=de.tudarmstadt.ukp.dkpro.core.api.ner.type.NamedEntity identifier=Q1 value=PER,PER:Ada",
    "type=custom.Span label=PER,PER:Ada",
    "type=webanno.custom.Term kind=PER,PER:Ada",
    "type=custom.Person,Person:Ada",
    "value=PER,PER:Ada",
    "type=Gene identifier=7 value=x,Gene:Ada",
    "type=de.tudarmstadt.ukp.dkpro.core.api.segmentation.type.Lemma value=ada,''"
  })
  void biocLabelIsNeverTheLayer(String infons, String mention) {
    assertThat(String.join("", read("a.xml", bioc(infons)).mentions())).isEqualTo(mention);
  }

  @Test
  void biocFeatureIsNamedWhereSeveralCouldBeTheLabel() {
    String xml = bioc("type=custom.Span kind=PER role=singer");

    assertThatThrownBy(() -> read("a.xml", xml))
        .hasMessageContaining("--mentions-field names one of kind, role");
    assertThat(read("a.xml", xml, Corpus.GOLD.mentionsField("role")).mentions())
        .containsExactly("singer:Ada");
  }

  @Test
  void taxonomyLabelsARegionThatHasNoOtherLabel() {
    List<String> regions =
        List.of(
            "{'start':0,'end':3,'text':'Ada','taxonomy':[['Person','Scientist']]}",
            "{'start':4,'end':6,'taxonomy':[['Detail']]}",
            "{'start':4,'end':6,'labels':['PER']}");
    String results =
        regions.stream()
            .map(each -> "{'type':'x','value':" + each + "}")
            .collect(Collectors.joining(","));
    String note = ",{'type':'textarea','value':{'start':7,'end':9,'text':['why']}}";
    Corpus full =
        read(
            "a.json",
            "[{'data':{'text':'Ada Bo Cy'},'annotations':[{'result':[" + results + note + "]}]}]");

    assertThat(full.mentions()).containsExactly("Person/Scientist:Ada", "PER:Bo");
    assertThat(full.warnings()).singleElement().asString().contains("without a label");
    assertThat(read("a.json", "[{'text':'Ada Bo Cy','topic':" + regions + "}]").mentions())
        .isEqualTo(full.mentions());
  }

  @Test
  void shortExportGivesEachTaskOnceByItsLatestAnswer() {
    String answer =
        "{'id':%s,'text':'Ada','annotation_id':9,'updated_at':'%s','label':[{'start':0,'end':3,'labels':['%s']}]}";
    Corpus corpus =
        read(
            "a.json",
            List.of(
                    answer.formatted(1, 2021, "A"),
                    answer.formatted(1, 2020, "B"),
                    answer.formatted(2, 2020, "C"),
                    answer.formatted(1, 2022, "D"))
                .toString());

    assertThat(corpus.mentions()).containsExactly("D:Ada", "C:Ada");
    assertThat(corpus.warnings()).singleElement().asString().contains("several answers");
  }

  @ParameterizedTest
  @ValueSource(strings = {",", "\t", ";"})
  void labelStudioTableIsReadWithNoOption(String separator) {
    String label = "'[{''end'': 3, ''text'': ''Ada'', ''start'': 0, ''labels'': [''%s'']}]'";
    String table =
        "annotation_id|id|ner|text\n1|1|%s|Ada sang\n2|1|%s|Ada sang\n3|2||Nobody\n|3||Not done\n"
            .formatted(label.formatted("OLD"), label.formatted("PER"));
    Corpus corpus = read(separator.equals("\t") ? "a.tsv" : "a.csv", table.replace("|", separator));

    assertThat(corpus.mentions()).containsExactly("PER:Ada");
    assertThat(corpus.texts()).containsExactly("Ada sang", "Nobody");
  }

  @Test
  void dataFrameHoldsPythonsListsButAClassIsNoMention() {
    assertThat(read("a.csv", "text,entities\nAda sang,'[(0, 3, `PER`)]'\nNobody,[]\n").mentions())
        .containsExactly("PER:Ada");
    assertThatThrownBy(
            () -> read("a.csv", "text,label\nAda sang,music\n", Corpus.GOLD.textField("text")))
        .hasMessageContaining("no cell lists mentions");
  }

  @Test
  void loneSurrogateComesBackFromLabelStudio() throws IOException {
    Document odd =
        Document.ofText("a \uD800 b").withAnnotations(List.of(new Annotation(0, 5, "X")));
    CorpusWriter.writeAll(folder.resolve("a.json"), OutputFormat.LABEL_STUDIO, List.of(odd));

    assertThat(Corpus.read(folder.resolve("a.json")).texts()).containsExactly(odd.text());
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "# global.columns = ID FORM NE\n"})
  void rangesAndEmptyNodesAreNoWords(String header) {
    String rows =
        "1 Voy O/2-3 al _/2 a O/3 el O/4 Banco B-ORG/5-6 del I-ORG/5 de _/6 el _/7 Sur I-ORG/7.1 x"
            + " _/";
    Corpus corpus = read("a.conllup", header + rows.replace(' ', '\t').replace('/', '\n'));

    assertThat(corpus.texts()).containsExactly("Voy a el Banco de el Sur");
    assertThat(corpus.mentions()).containsExactly("ORG:Banco de el Sur");
    assertThat(corpus.warnings()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "a.conllu,name=B-ORG SpaceAfter=No|name=I-ORG name=I-ORG#B-GPE name=O",
    "a.txt,Entity=(1-ORG-new-1 _ Entity=(2-GPE-new)1)|SpaceAfter=No _",
    "a.conllu,Entity=(ORG-1 _ Entity=(GPE-2)ORG-1) _"
  })
  void conllUHoldsMentionsInItsLastColumn(String name, String cells) {
    String[] words = "Bank of China opened".split(" ", -1);
    String[] misc = cells.split(" ", -1);
    String rows =
        IntStream.range(0, 4)
            .mapToObj(
                i -> "%s\t%s\t_\tX\t_\t_\t0\tdep\t_\t%s\n".formatted(i + 1, words[i], misc[i]))
            .collect(Collectors.joining());

    assertThat(read(name, "# sent_id = 1\n" + rows).mentions())
        .containsExactly("ORG:Bank of China", "GPE:China");
  }

  @Test
  void pubTatorMayQuoteAQuotationMarkAsASpaceOrChangeTheCase() {
    String title = "1|t|The 'mild' form of ERK\n1|a|x\n";

    assertThat(
            read("a.txt", title + "1\t4\t15\t mild  form\tDisease\tD1\n1\t19\t22\tErk\tGene\t5\n")
                .mentions())
        .containsExactly("Disease:\"mild\" form", "Gene:ERK");
    assertThatThrownBy(() -> read("a.txt", title + "1\t19\t22\tMEK\tGene\n"))
        .hasMessageContaining("--trust-offsets");
  }

  @Test
  void webAnnoSpanOfNoWidthIsCounted() {
    Corpus corpus =
        read(
            "a.tsv",
"""
#FORMAT=WebAnno TSV 3.3
#T_SP=webanno.custom.Term|kind

#Text=Ada
1-1\t0-3\tAda\tPER
1-1.1\t3-3\t\tX
""");

    assertThat(corpus.mentions()).containsExactly("PER:Ada");
    assertThat(corpus.warnings()).singleElement().asString().contains("cover no text");
  }

  @Test
  void skippingIsNotAdvisedWhereNothingWouldBeLeft() {
    assertThatThrownBy(() -> read("a.txt", "Ada sang", Corpus.GOLD.skipBadLines(true)))
        .hasMessageNotContaining("--skip-bad-lines");
  }
}
