package org.nestner.documents.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.nestner.documents.internal.format.FileFormat;

class JsonTest {
  private static String json(String quoted) {
    return quoted.replace('\'', '"');
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          { 'a' : [ {'b':'hi Ann Lee'} ], 'n':1.50e3 } | { 'a' : [ {'b':'hi PERSON'} ], 'n':1.50e3 }
          {'t':'\\u00e9\\/\\nJos\\u00e9 Müller \\ud800'} | {'t':'\\u00e9\\/\\nPERSON \\ud800'}
          {'user':{'lastName':'Stone'},'m':'Stone'}    | {'user':{'lastName':'PERSON'},'m':'PERSON'}
          {'phone':2025550143,'ts':1741079564,'x':NaN} | {'phone':'#PHONE','ts':1741079564,'x':NaN}
          {'Ann Lee':1,'Bo Ek':2,'PERSON':3}           | {'PERSON (2)':1,'PERSON (3)':2,'PERSON':3}
          {'a':'Ann Lee','a':'Bo Ek'}                  | {'a':'PERSON','a':'PERSON'}
          {'jdoe':{'login':'jdoe'}}                    | {'USERNAME':{'login':'USERNAME'}}
          'Ann Lee'                                    | 'PERSON'
          """)
  void onlyThePersonalDataChanges(String before, String after) {
    assertThat(Samples.redact(FileFormat.JSONL, "\uFEFF" + json(before) + "\r\n\r\n"))
        .isEqualTo("\uFEFF" + json(after) + "\r\n\r\n");
    assertThat(Samples.redact(FileFormat.JSON, "[\n" + json(before) + "\n]\n"))
        .isEqualTo("[\n" + json(after) + "\n]\n");
  }

  @Test
  void longDocumentIsReadInSections() {
    String document =
        json(
            "{'rows':[\n"
                + ("{'a':'Ann Lee'," + " ".repeat(997) + "'b':[1]},").repeat(1200)
                + "0]}");

    assertThat(Samples.redact(FileFormat.JSON, document))
        .isEqualTo(document.replace("Ann Lee", "PERSON"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"{'a':Annabel}", "{'a':'Annabel'", "{'a':1} Annabel", "// Annabel"})
  void brokenLineIsNeitherCopiedNorQuoted(String line) {
    String log = json("{'a':1}\n" + line + "\n{'a':'Bo Ek'}\n");

    assertThatThrownBy(() -> Samples.redact(FileFormat.JSONL, log))
        .hasMessageContaining("line 2")
        .hasMessageNotContaining("Annabel");
    assertThat(
            Samples.rewrite(
                    Rewriting.redacting(Samples.REDACTOR, null),
                    FileFormat.JSONL,
                    log.getBytes(UTF_8),
                    true)
                .text())
        .isEqualTo(json("{'a':1}\n{'a':'PERSON'}\n"));
  }

  @Test
  void logWithNoTellingNameMayMixJsonAndText() {
    assertThat(Samples.redact(null, json("{'surname':'Stone'}\n  at Ann Lee\n")))
        .isEqualTo(json("{'surname':'PERSON'}\n  at PERSON\n"));
  }
}
