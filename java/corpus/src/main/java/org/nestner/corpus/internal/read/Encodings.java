package org.nestner.corpus.internal.read;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.charset.Charset;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.nestner.corpus.internal.Printable;

/** Finds a file's encoding where its first bytes settle it. One among several is never guessed. */
final class Encodings {
  private static final int TAR_MAGIC_AT = 257;

  /** Fewer control characters than this may well be meant. */
  private static final int STRAY_CONTROLS = 4;

  private Encodings() {}

  /** A byte-order mark wins, then the user's word, then what the bytes show, then UTF-8. */
  static Charset of(byte[] head, @Nullable Charset given, String file) {
    String bytes = new String(head, ISO_8859_1);
    if (bytes.startsWith("PK\3\4")
        || bytes.startsWith("ustar\0", TAR_MAGIC_AT)
        || bytes.startsWith("ustar  \0", TAR_MAGIC_AT)) {
      throw new BadRecord(file, "this is an archive. Unpack it, and give the folder");
    }
    Charset marked = ofMark(bytes);
    if (marked != null) {
      return marked;
    }
    if (given != null) {
      return given;
    }
    if (head.length >= 4 && isWide(head, 0, 1)) {
      return UTF_16LE;
    }
    if (head.length >= 4 && isWide(head, 1, 0)) {
      return UTF_16BE;
    }
    // Any other UTF-16 can be valid UTF-8, with a control character in every other byte.
    long controls = bytes.chars().filter(c -> c < '\t').count();
    boolean startsWithNul = head.length > 1 && (head[0] == 0 || head[1] == 0);
    if (startsWithNul || (controls >= STRAY_CONTROLS && 3 * controls > head.length)) {
      throw new BadRecord(file + ", line 1", problem(UTF_8));
    }
    return bytes.startsWith("<?xml") && !FileNames.extension(file).equals("txt")
        ? declared(bytes, file)
        : UTF_8;
  }

  static String problem(Charset tried) {
    return "this is not "
        + tried.name()
        + " text. Name its encoding, as in --encoding windows-1252, or save it as UTF-8";
  }

  private static @Nullable Charset ofMark(String bytes) {
    if (bytes.startsWith("\357\273\277")) {
      return UTF_8;
    }
    if (bytes.startsWith("\377\376")) {
      return bytes.startsWith("\0\0", 2) ? Charset.forName("UTF-32LE") : UTF_16LE;
    }
    if (bytes.startsWith("\0\0\376\377")) {
      return Charset.forName("UTF-32BE");
    }
    return bytes.startsWith("\376\377") ? UTF_16BE : null;
  }

  /** Whether the file starts with two Latin characters of two bytes each. */
  private static boolean isWide(byte[] head, int low, int high) {
    return head[low] != 0 && head[high] == 0 && head[low + 2] != 0 && head[high + 2] == 0;
  }

  private static Charset declared(String bytes, String file) {
    Matcher declaration =
        Pattern.compile("<\\?xml[^>]*encoding\\s*=\\s*[\"']([\\w.:-]+)").matcher(bytes);
    if (!declaration.lookingAt()) {
      return UTF_8;
    }
    try {
      Charset charset = Charset.forName(declaration.group(1));
      // The declaration was just read as single bytes, so a wide encoding is a leftover.
      return charset.name().startsWith("UTF-") ? UTF_8 : charset;
    } catch (IllegalArgumentException e) {
      throw new BadRecord(
          file + ", line 1",
          "the encoding "
              + Printable.quote(declaration.group(1))
              + " is unknown. Name another with --encoding");
    }
  }
}
