package org.nestner.documents.internal.format;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Base64;
import org.apache.james.mime4j.codec.Base64InputStream;
import org.apache.james.mime4j.codec.DecodeMonitor;
import org.apache.james.mime4j.codec.QuotedPrintableInputStream;
import org.apache.james.mime4j.codec.QuotedPrintableOutputStream;
import org.nestner.corpus.internal.InputException;

/** How the body of a mail is written. Texts here have a character for each byte. */
enum TransferEncoding {
  NONE,
  BASE64,
  QUOTED_PRINTABLE;

  private static final int LINE_LENGTH = 76;

  static TransferEncoding named(String name, String file) {
    return switch (name) {
      case "", "7bit", "8bit", "binary" -> NONE;
      case "base64" -> BASE64;
      case "quoted-printable" -> QUOTED_PRINTABLE;
      default -> throw new InputException(file, "a part's transfer encoding is unknown");
    };
  }

  byte[] decode(String body) throws IOException {
    InputStream bytes = new ByteArrayInputStream(body.getBytes(ISO_8859_1));
    try (InputStream in =
        switch (this) {
          case NONE -> bytes;
          case BASE64 -> new Base64InputStream(bytes, DecodeMonitor.STRICT);
          case QUOTED_PRINTABLE -> new QuotedPrintableInputStream(bytes, DecodeMonitor.SILENT);
        }) {
      return in.readAllBytes();
    }
  }

  String encode(byte[] bytes, String lineEnd) {
    return switch (this) {
      case NONE -> new String(bytes, ISO_8859_1);
      case BASE64 ->
          Base64.getMimeEncoder(LINE_LENGTH, lineEnd.getBytes(ISO_8859_1)).encodeToString(bytes)
              + lineEnd;
      case QUOTED_PRINTABLE -> quotedPrintable(bytes).replace("\r\n", lineEnd);
    };
  }

  private static String quotedPrintable(byte[] bytes) {
    String text = new String(bytes, ISO_8859_1);
    // In UTF-16, the byte of a line end is also part of other characters.
    boolean isWide = text.indexOf('\0') >= 0;
    ByteArrayOutputStream encoded = new ByteArrayOutputStream();
    try (OutputStream out = new QuotedPrintableOutputStream(encoded, isWide)) {
      out.write(isWide ? bytes : text.replaceAll("\\r?\\n", "\r\n").getBytes(ISO_8859_1));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    // Mime4j escapes every full stop, which a file has no need of.
    return encoded.toString(ISO_8859_1).replace("=2E", ".");
  }
}
