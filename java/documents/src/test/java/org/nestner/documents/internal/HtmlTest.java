package org.nestner.documents.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.nestner.documents.internal.format.FileFormat;
import org.nestner.redact.Mapping;

class HtmlTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          <P CLASS=a>Se&aacute;n O&#39;Malley &amp; co  | <P CLASS=a>PERSON &amp; co
          <b class='x'>Ann</b> L<i>ee</i> left          | <b class='x'>PERSON</b><i></i> left
          <p>Ann</p><p>Lee</p>                          | <p>Ann</p><p>Lee</p>
          <img alt="Ann Lee" alt='Bo Ek'></a title="Bo Ek"> | <img alt="PERSON" alt='PERSON'></a title="PERSON">
          <input name=last_name value=Stone>            | <input name=last_name value=PERSON>
          <!-- by Ann Lee --><![CDATA[Bo Ek]]>          | <!-- by PERSON --><![CDATA[PERSON]]>
          <script>if (a<b) n = "Jos\\u00e9 Müller"</script> | <script>if (a<b) n = "PERSON"</script>
          <style>/* Bo Ek */ a { color: #1234567 }</style> | <style>/* PERSON */ a { color: #1234567 }</style>
          write to <ann&commat;mail.example>            | write to <EMAIL>
          <p>left open <a title="Ann Lee                | <p>left open <a title="PERSON
          """)
  void personalDataIsHiddenWhereverItStands(String before, String after) {
    assertThat(Samples.redact(FileFormat.HTML, before)).isEqualTo(after);
  }

  @Test
  void pageWithNothingToHideKeepsItsBytes() {
    byte[] page =
        ("<!DOCTYPE html PUBLIC \"-//W3C//DTD HTML 4.01//EN\""
                + " \"http://www.w3.org/TR/html4/strict.dtd\">\r\n"
                + "<html xmlns='http://www.w3.org/1999/xhtml'><meta charset=iso-8859-1>\r\n"
                + "<p>café  &nbsp;<br/>")
            .getBytes(ISO_8859_1);

    assertThat(Samples.redact(null, page).bytes()).isEqualTo(page);
  }

  @Test
  void fileInThePageIsRemovedAndReported() {
    Samples.Output page =
        Samples.redact(
            FileFormat.HTML, "<img src='data:image/png;base64,QW5uIExlZQ=='>".getBytes(UTF_8));

    assertThat(page.text()).isEqualTo("<img src='data:,'>");
    assertThat(page.warnings()).singleElement().asString().contains("removed: 1");
  }

  @Test
  void restoredTextIsNeverMarkup() {
    Mapping mapping = new Mapping();
    String name = Samples.redact(FileFormat.TEXT, "Al \"Ace\" Roy", mapping);

    assertThat(
            Samples.restore(
                FileFormat.HTML,
                "<a title=N>N</a><script>'N'</script>".replace("N", name),
                mapping))
        .isEqualTo(
            "<a title=Al&#32;&quot;Ace&quot;&#32;Roy>Al &quot;Ace&quot; Roy</a>"
                + "<script>'Al \\u0022Ace\\u0022 Roy'</script>");
  }
}
