package org.nestner.documents.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.nestner.NestnerException;
import org.nestner.corpus.internal.Warnings;
import org.nestner.documents.internal.format.FileFormat;
import org.nestner.documents.internal.format.PageAndMailText;
import org.nestner.redact.Mapping;

class MailTest {
  private static final String MAIL =
      """
      From: =?utf-8?Q?Jos=C3=A9_M=C3=BCller?= <jm@mail.example>
      To: "Stone, Kim" <kim@mail.example>,
       Bo Ek <bo@mail.example>
      Subject: =?iso-8859-1?Q?Gr=FC=DFe_an_Ann_Lee?=
      DKIM-Signature: v=1; bh=abc
      Date: Tue, 4 Mar 2025 09:12:44 +0100
      MIME-Version: 1.0
      Content-Type: multipart/mixed; boundary="a b"

      before Ann Lee
      --a b
      Content-Type: text/plain; charset=iso-8859-1
      Content-Transfer-Encoding: quoted-printable

      Caf=E9 with Jos=E9 M=FC=
      ller and Stone
      --a b
      Content-Type: text/html; charset=utf-8
      Content-Transfer-Encoding: base64

      PGI+QW5uPC9iPiBMZWU=
      --a b
      Content-Type: text/plain
      Content-Transfer-Encoding: quoted-printable

      nothing =74o hide
      --a b
      Content-Type: application/octet-stream
      Content-Disposition: attachment; filename*0*=utf-8''Ann%20L; filename*1*=ee.csv

      id,surname
      1,Marsh
      --a b
      Content-Type: image/png; name="Bo Ek (1).png"
      Content-Transfer-Encoding: base64

      iVBORw0KGgo=
      --a b
      Content-Type: message/rfc822

      Subject: for Bo Ek

      Ann Lee
      --a b--
      after Bo Ek
      """;

  @ParameterizedTest
  @ValueSource(strings = {"\n", "\r\n"})
  void headersAndTextPartsAreRedactedInTheirEncodings(String lineEnd) {
    Samples.Output mail = Samples.redact(null, MAIL.replace("\n", lineEnd).getBytes(UTF_8));

    assertThat(mail.text())
        .isEqualTo(
            """
            From: PERSON <EMAIL>
            To: "PERSON" <EMAIL>,
             PERSON <EMAIL>
            Subject: =?UTF-8?Q?Gr=C3=BC=C3=9Fe_an_PERSON?=
            Date: Tue, 4 Mar 2025 09:12:44 +0100
            MIME-Version: 1.0
            Content-Type: multipart/mixed; boundary="a b"

            before PERSON
            --a b
            Content-Type: text/plain; charset=iso-8859-1
            Content-Transfer-Encoding: quoted-printable

            Caf=E9 with PERSON and PERSON
            --a b
            Content-Type: text/html; charset=utf-8
            Content-Transfer-Encoding: base64

            PGI+UEVSU09OPC9iPg==

            --a b
            Content-Type: text/plain
            Content-Transfer-Encoding: quoted-printable

            nothing =74o hide
            --a b
            Content-Type: application/octet-stream
            Content-Disposition: attachment;
             filename="PERSON.csv"

            id,surname
            1,PERSON
            --a b
            Content-Type: text/plain; charset=utf-8
            Content-Transfer-Encoding: quoted-printable

            [Attachment removed: PERSON (1).png]

            --a b
            Content-Type: message/rfc822

            Subject: for PERSON

            PERSON
            --a b--
            after PERSON
            """
                .replace("\n", lineEnd));
    assertThat(mail.warnings())
        .hasSize(2)
        .anyMatch(line -> line.contains("cannot be redacted, removed: 1"));
  }

  @Test
  void restoredMailSaysTheSame() throws IOException {
    Mapping mapping = new Mapping();
    String restored =
        Samples.restore(FileFormat.EML, Samples.redact(FileFormat.EML, MAIL, mapping), mapping);

    assertThat(
            new PageAndMailText()
                .text(restored.getBytes(UTF_8), "a.eml", "a.eml", null, new Warnings()))
        .contains(
            "From: José Müller <jm@mail.example>",
            "Grüße an Ann Lee",
            "Café with José Müller and Stone",
            "Marsh");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Content-Transfer-Encoding: x-uuencode\n\nAnn",
        "Content-Type: text/plain; charset=unknown\n\nAnn",
        "Content-Type: multipart/mixed; boundary=a\n\n--b\n\nQW5u",
        "Subject: =?unknown?B?QW5u?=\n\n"
      })
  void mailThatCannotBeReadIsRefused(String mail) {
    assertThatThrownBy(() -> Samples.redact(FileFormat.EML, mail))
        .isInstanceOf(NestnerException.class);
  }
}
