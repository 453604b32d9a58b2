package org.nestner.cli.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.List;

/** Standard input that arrives a record at a time, and notes how many lines were out by then. */
final class Typist extends ByteArrayInputStream {
  private final int recordBytes;
  private final ByteArrayOutputStream out;
  private final List<Long> answeredAtEachRead = new ArrayList<>();

  Typist(String record, int times, ByteArrayOutputStream out) {
    super(record.repeat(times).getBytes(UTF_8));
    this.recordBytes = record.getBytes(UTF_8).length;
    this.out = out;
  }

  List<Long> answeredAtEachRead() {
    return answeredAtEachRead;
  }

  @Override
  public synchronized int read(byte[] buffer, int offset, int length) {
    answeredAtEachRead.add(out.toString(UTF_8).lines().count());
    return super.read(buffer, offset, recordBytes);
  }

  @Override
  public synchronized int available() {
    return 0;
  }
}
