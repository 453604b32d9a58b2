package org.nestner.internal.model;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.nestner.internal.json.Json;

class ProvenanceTest {
  @ParameterizedTest
  @CsvSource({
    "/home/ada/secret project/bert,bert",
    "/home/ada/bert/,bert",
    "/home/ada/bert/runs/..,bert",
    "../ada/vectors 50%.txt,vectors 50%.txt",
    "dslim/bert-base-NER,dslim/bert-base-NER",
    "en_core_web_lg,en_core_web_lg"
  })
  void pathBecomesItsNameAndAHubIdStays(String source, String name) {
    assertThat(Provenance.nameOf(source)).isEqualTo(name);
  }

  @Test
  void pathsGoAtAnyDepthOfARecipe() {
    ObjectNode recipe = Json.object().put("note", "and/or/both");
    recipe.putArray("embedders").addObject().put("vectors", "/home/ada/glove.txt").put("width", 4);

    assertThat(Provenance.withoutPaths(recipe, "note"))
        .hasToString(
            "{\"note\":\"and/or/both\",\"embedders\":[{\"vectors\":\"glove.txt\",\"width\":4}]}");
  }
}
