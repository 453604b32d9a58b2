package org.nestner.importer.internal.container;

import java.io.IOException;
import java.io.InputStream;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** One entry of a zip file. */
final class ZipMember implements Bytes {
  // PyTorch stores entries as they are. Weights zipped again by hand hardly shrink.
  private static final int LARGEST_EXPANSION = 16;

  private final ZipFile zip;
  private final ZipEntry entry;
  private boolean verified;

  ZipMember(ZipFile zip, String name, long fileSize) throws IOException {
    ZipEntry found = zip.getEntry(name);
    if (found == null) {
      throw new IOException("the archive has no entry \"" + name + "\"");
    }
    long limit = found.getMethod() == ZipEntry.STORED ? fileSize : LARGEST_EXPANSION * fileSize;
    if (found.getSize() < 0 || found.getSize() > limit) {
      throw new IOException(
          "entry \"%s\" declares %s bytes in a file of %s"
              .formatted(name, found.getSize(), fileSize));
    }
    this.zip = zip;
    this.entry = found;
  }

  @Override
  public long length() {
    return entry.getSize();
  }

  @Override
  public InputStream open(long position) throws IOException {
    InputStream in = zip.getInputStream(entry);
    in.skipNBytes(position);
    return in;
  }

  @Override
  public void verify() throws IOException {
    // PyTorch can be told to write zeros in place of checksums.
    if (verified || entry.getCrc() == 0) {
      return;
    }
    try (CheckedInputStream in = new CheckedInputStream(open(0), new CRC32())) {
      byte[] chunk = new byte[1 << 16];
      long left = length();
      while (left > 0 && in.readNBytes(chunk, 0, (int) Math.min(left, chunk.length)) > 0) {
        left -= chunk.length;
      }
      if (in.getChecksum().getValue() != entry.getCrc()) {
        throw new IOException(
            "entry \"" + entry.getName() + "\" fails its checksum, so the file is corrupt");
      }
    }
    verified = true;
  }
}
