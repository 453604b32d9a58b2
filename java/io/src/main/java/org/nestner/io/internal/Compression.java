package org.nestner.io.internal;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Locale;
import java.util.zip.GZIPOutputStream;
import org.tukaani.xz.LZMA2Options;
import org.tukaani.xz.XZOutputStream;

/** Compresses a file whose name asks for it. */
public final class Compression {
  private Compression() {}

  public static OutputStream byName(Path file, OutputStream out) throws IOException {
    String name = file.toString().toLowerCase(Locale.ROOT);
    if (name.endsWith(".gz")) {
      return new GZIPOutputStream(out, 1 << 16);
    }
    // Higher presets take more memory than a small heap has.
    return name.endsWith(".xz") ? new XZOutputStream(out, new LZMA2Options(1)) : out;
  }
}
