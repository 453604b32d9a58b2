package org.nestner.corpus.internal.read;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.UnsupportedEncodingException;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CodingErrorAction;
import java.util.regex.Pattern;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.commons.io.input.XmlStreamReader;
import org.jspecify.annotations.Nullable;
import org.nestner.io.internal.Printable;

/** Finds a file's encoding where its first bytes settle it. One among several is never guessed. */
public final class Encodings {
  private static final ByteOrderMark[] MARKS = {
    ByteOrderMark.UTF_8,
    ByteOrderMark.UTF_16LE,
    ByteOrderMark.UTF_16BE,
    ByteOrderMark.UTF_32LE,
    ByteOrderMark.UTF_32BE
  };

  /** Fewer control characters than this may well be meant. */
  private static final int STRAY_CONTROLS = 4;

  /** Stands for bad bytes: half a surrogate pair, which no good bytes give. */
  private static final String BAD = "\uD800";

  private static final Pattern BAD_ALONE = Pattern.compile("\\p{Cs}");

  private Encodings() {}

  /** A byte-order mark wins, then the user's word, then an XML declaration, then UTF-8. */
  public static Charset of(byte[] head, @Nullable Charset given, String file) throws IOException {
    String bytes = new String(head, ISO_8859_1);
    BinaryFiles.refuse(bytes, file);
    BOMInputStream.Builder marks = BOMInputStream.builder().setByteArray(head);
    String marked = marks.setByteOrderMarks(MARKS).get().getBOMCharsetName();
    if (marked != null) {
      return Charset.forName(marked);
    }
    if (given != null) {
      return given;
    }

    // UTF-16 without a mark can be valid UTF-8, with a control character in every other byte.
    long controls = bytes.chars().filter(c -> c < '\t').count();
    boolean startsWithNul = head.length > 1 && (head[0] == 0 || head[1] == 0);
    boolean isBinary =
        bytes.contains("\0")
            && new String(head, UTF_8).indexOf('\uFFFD') >= 0
            && controls >= STRAY_CONTROLS;
    if (startsWithNul || isBinary || (controls >= STRAY_CONTROLS && 3 * controls > head.length)) {
      throw new BadRecord(
          file, "this is a binary file, or text that needs an option such as --encoding utf-16le");
    }
    return bytes.startsWith("<?xml") && !FileNames.extension(file).equals("txt")
        ? declared(head, file)
        : UTF_8;
  }

  public static String problem(Charset tried) {
    return "this is not "
        + tried.name()
        + " text. Name its encoding, as in --encoding windows-1252, or save it as UTF-8";
  }

  public static Reader reader(InputStream bytes, Charset charset) {
    CharsetDecoder decoder = charset.newDecoder().replaceWith(BAD);
    return new InputStreamReader(
        bytes,
        decoder
            .onMalformedInput(CodingErrorAction.REPLACE)
            .onUnmappableCharacter(CodingErrorAction.REPLACE));
  }

  public static boolean hasBadBytes(String decoded) {
    return decoded.contains(BAD) && BAD_ALONE.matcher(decoded).find();
  }

  private static Charset declared(byte[] head, String file) {
    try (XmlStreamReader xml = XmlStreamReader.builder().setByteArray(head).get()) {
      // The declaration was just read as single bytes, so a wide encoding is a leftover.
      Charset charset = Charset.forName(xml.getEncoding());
      return charset.name().startsWith("UTF-") ? UTF_8 : charset;
    } catch (UnsupportedEncodingException e) {
      throw new BadRecord(
          file + ", line 1",
          "the encoding "
              + Printable.quote(String.valueOf(e.getMessage()))
              + " is unknown. Name another with --encoding");
    } catch (IOException broken) {
      // The XML parser has better words for it.
      return UTF_8;
    }
  }
}
