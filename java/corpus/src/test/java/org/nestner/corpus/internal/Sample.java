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
}
