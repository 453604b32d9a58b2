package org.nestner.corpus.internal;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;

/** The same two sentences, with the same mentions, in each annotated format. */
enum Sample {
  JSONL(
      "a.jsonl",
      """
      {"text":"Le gène IL-2 agit .","entities":[{"start":3,"end":12,"label":"DNA","text":"gène IL-2"},{"start":8,"end":12,"label":"protein","text":"IL-2"}]}
      {"text":"Voilà p53","entities":[{"start":6,"end":9,"label":"protein","text":"p53"}]}
      """),
  CONLL(
      "a.tsv",
      """
      1\tLe\tO\tO
      2\tgène\tB-DNA\tO
      3\tIL-2\tI-DNA\tB-protein
      4\tagit\tO\tO
      5\t.\tO\tO

      1\tVoilà\tO\tO
      2\tp53\tB-protein\tO
      """),
  WRITTEN_CONLL(
      "a.conll",
      """
      # id = a
      # raw_part = 1/2
      # raw_text = "Le gène IL-2 agit . "
      Le\tO\tO
      gène\tB-DNA\tO
      IL-2\tI-DNA\tB-protein
      agit\tO\tO
      .\tO\tO

      # raw_part = 2/2
      # raw_text = "Voilà p53"
      Voilà\tO\tO
      p53\tB-protein\tO
      """),
  BRAT(
      "a.ann",
      """
      T1\tDNA 3 12\tgène IL-2
      #1\tAnnotatorNotes T1\ta note
      T2\tprotein 8 12\tIL-2
      T3\tprotein 26 29\tp53
      """),
  GENIA(
      "a.xml",
      """
      <?xml version="1.0" encoding="UTF-8"?>
      <!DOCTYPE set SYSTEM "gpml.dtd">
      <set><article><bibliomisc>M:1</bibliomisc>
      <sentence>Le <cons sem="G#DNA_molecule">gène <cons sem="G#protein_N/A">IL-2</cons></cons> agit .</sentence>
      <sentence>Voilà <cons sem="G#protein_molecule">p53</cons></sentence>
      </article></set>
      """),
  HUGGING_FACE(
      "a.jsonl",
      """
      {"tokens":["Le","gène","IL-2","agit","."],"ner_tags":["O","B-DNA","I-DNA#B-protein","O","O"]}
      {"tokens":["Voilà","p53"],"ner_tags":["O","B-protein"]}
      """),
  LABEL_STUDIO(
      "a.json",
      """
      [{"id":1,"data":{"note":"Le gène IL-2 agit ."},"annotations":[{"result":[
        {"type":"labels","value":{"start":3,"end":12,"text":"gène IL-2","labels":["DNA"]}},
        {"type":"relation","from_id":"a","to_id":"b"},
        {"type":"labels","value":{"start":8,"end":12,"text":"IL-2","labels":["protein"]}}]}]},
       {"id":2,"annotation_id":7,"note":"Voilà p53","ner":[{"start":6,"end":9,"text":"p53","labels":["protein"]}]}]
      """),
  PUBTATOR(
      "a.txt",
      """
      1|t|Le gène
      1|a|IL-2 agit .
      1\t3\t12\tgène IL-2\tDNA\tD1
      1\t8\t12\tIL-2\tprotein\tD2
      1\tCID\tD1\tD2

      2|t|Voilà p53
      2\t6\t9\tp53\tprotein
      """),
  BIOC(
      "a.xml",
      """
      <?xml version="1.0" encoding="UTF-8"?>
      <!DOCTYPE collection SYSTEM "BioC.dtd">
      <collection><document><id>1</id><passage><offset>0</offset><text>Le gène IL-2 agit .</text>
      <annotation><infon key="type">DNA</infon><location offset="3" length="9"/><text>gène IL-2</text></annotation>
      <annotation><infon key="type">protein</infon><location offset="8" length="4"/><text>IL-2</text></annotation>
      </passage><passage><offset>20</offset><sentence><offset>20</offset><text>Voilà p53</text>
      <annotation><infon key="type">protein</infon><location offset="26" length="3"/><text>p53</text></annotation>
      </sentence></passage></document></collection>
      """),
  BIOC_JSON(
      "a.json",
      """
      {"source":"x","documents":[{"id":"1","passages":[{"offset":0,"text":"Le gène IL-2 agit .","annotations":[
        {"infons":{"type":"DNA"},"text":"gène IL-2","locations":[{"offset":3,"length":9}]},
        {"infons":{"type":"protein"},"text":"IL-2","locations":[{"offset":8,"length":4}]}]},
       {"offset":20,"text":"Voilà p53","annotations":[
        {"infons":{"type":"protein"},"text":"p53","locations":[{"offset":26,"length":3}]}]}]}]}
      """),
  WEBANNO(
      "a.tsv",
      """
      #FORMAT=WebAnno TSV 3.3
      #T_SP=de.tudarmstadt.ukp.dkpro.core.api.ner.type.NamedEntity|identifier|value


      #Text=Le gène IL-2 agit .
      1-1\t0-2\tLe\t_\t_
      1-2\t3-7\tgène\t*[1]\tDNA[1]
      1-3\t8-12\tIL-2\t*[1]|*[2]\tDNA[1]|protein[2]
      1-4\t13-17\tagit\t_\t_
      1-5\t18-19\t.\t_\t_

      #Text=Voilà p53
      2-1\t20-25\tVoilà\t_\t_
      2-2\t26-29\tp53\t*\tprotein
      """),
  NNE(
      "a",
      """
      Le gène IL-2 agit .
      DT NN NNP VBZ .
      2,2 protein|1,2 DNA

      Voilà p53
      RB NNP
      1,1 protein
      """);

  static final List<String> MENTIONS = List.of("DNA:gène IL-2", "protein:IL-2", "protein:p53");

  private final String name;
  private final String text;

  Sample(String name, String text) {
    this.name = name;
    this.text = text;
  }

  /** Saves the sample's files in some way, and returns the path to read. */
  Path save(Path folder, Function<String, byte[]> saving) throws IOException {
    if (this == BRAT) {
      Files.write(folder.resolve("a.txt"), saving.apply("Le gène IL-2 agit .\nVoilà p53\n"));
    }
    return Files.write(folder.resolve(name), saving.apply(text));
  }

  /** Whether the format is one of lines, among which a comment may stand. */
  boolean takesComments() {
    return this != BRAT && !name.endsWith(".xml");
  }
}
