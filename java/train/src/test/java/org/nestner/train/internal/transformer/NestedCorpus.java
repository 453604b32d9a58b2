package org.nestner.train.internal.transformer;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.nestner.internal.json.Json;
import org.nestner.testing.TestFiles;

/** Names that nest four deep within one label, around a word that has two labels. */
final class NestedCorpus {
  static final Path ENCODER =
      TestFiles.root().resolve("java/importer/src/test/resources/checkpoints/hf-bert");

  private static final List<String> FILLERS = List.of("works", "for", "in", "and", "will", "merge");
  private static final List<String> HEADS = List.of("Norda", "Cape", "Anna");
  private static final List<String> TAILS = List.of("Bank", "of", "Town");

  private NestedCorpus() {}

  static Path write(Path file, int sentences, long seed) throws IOException {
    SplittableRandom random = new SplittableRandom(seed);
    List<String> lines = new ArrayList<>();
    for (int i = 0; i < sentences; i++) {
      List<String> words = new ArrayList<>();
      addFillers(words, random);
      int start = words.size();
      int tails = i % (TAILS.size() + 1);
      words.add(HEADS.get(random.nextInt(HEADS.size())));
      words.addAll(TAILS.subList(0, tails));
      addFillers(words, random);
      ObjectNode line = Json.object().set("tokens", Json.array(words));
      ArrayNode entities = line.putArray("entities");
      for (int length = tails + 1; length > 0; length--) {
        entities.addObject().put("start", start).put("end", start + length).put("label", "ORG");
      }
      entities.addObject().put("start", start).put("end", start + 1).put("label", "NAME");
      lines.add(line.toString());
    }
    return Files.write(file, lines);
  }

  private static void addFillers(List<String> words, SplittableRandom random) {
    random.ints(random.nextInt(3), 0, FILLERS.size()).forEach(i -> words.add(FILLERS.get(i)));
  }
}
