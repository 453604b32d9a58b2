package org.nestner.corpus.internal.read;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.nestner.corpus.ReadOptions;
import org.nestner.corpus.internal.Corpus;
import org.nestner.corpus.internal.InputException;

class GeniaParserTest {
  @TempDir Path folder;

  private Path file(String xml) {
    return Corpus.write(folder.resolve("a.xml"), xml);
  }

  @Test
  void coordinationIsOneMentionAndOtherClassesAreCountedOrKept() {
    Path path =
        file(
            """
            <set><article><bibliomisc>M:1</bibliomisc><sentence>Title</sentence>
            <sentence><cons sem="(AND G#cell_type G#cell_type)"><cons>T</cons> &amp; <cons>B</cons> <cons>cells</cons></cons>
            of <cons sem="G#tissue"><![CDATA[blo]]><!-- no -->od</cons></sentence></article></set>
            """);
    ReadOptions all = Corpus.GOLD.allGeniaClasses(true);

    Corpus usual = Corpus.read(path);

    assertThat(usual.documents())
        .extracting(each -> each.id().orElse(null))
        .containsExactly("M:1-0", "M:1-1");
    assertThat(usual.mentions()).containsExactly("cell_type:T & B cells");
    assertThat(usual.warnings())
        .singleElement()
        .asString()
        .contains("--all-genia-classes", ": 1 (", "line 3");
    assertThat(Corpus.read(path, all).mentions())
        .containsExactly("cell_type:T & B cells", "tissue:blood");
  }

  @Test
  void neitherEntitiesNorTheDtdAreResolved() {
    Path secret = Corpus.write(folder.resolve("secret"), "classified");
    Path dtd = Corpus.write(folder.resolve("own.dtd"), "<!ENTITY x 'classified'>");

    for (String doctype :
        List.of(
            "[<!ENTITY x SYSTEM '" + secret.toUri() + "'>]",
            "SYSTEM '" + dtd.toUri() + "'",
            "[<!ENTITY x 'classified'>]")) {
      assertThatThrownBy(
              () ->
                  Corpus.read(
                      file("<!DOCTYPE set " + doctype + ">\n<set><sentence>&x;</sentence></set>")))
          .isInstanceOf(InputException.class)
          .hasMessageContainingAll("a.xml, line 2", "never resolved")
          .hasMessageNotContaining("classified");
    }
  }

  @ParameterizedTest
  @CsvSource({
    "<set><sentence>a</set>, broken XML",
    "<set><sentence>a, broken XML",
    "<html>a</html>, no <sentence>",
    "<set><sentence><cons sem=\"G#DNA\"/></sentence></set>, holds no text"
  })
  void badXmlIsNamed(String xml, String cause) {
    assertThatThrownBy(() -> Corpus.read(file(xml)))
        .isInstanceOf(InputException.class)
        .hasMessageContainingAll("a.xml", cause);
  }
}
