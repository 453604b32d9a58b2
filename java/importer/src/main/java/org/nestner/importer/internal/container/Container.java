package org.nestner.importer.internal.container;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.nestner.importer.internal.Failure;

/** The kinds of file that hold tensors. */
public enum Container {
  SAFETENSORS,
  /** A JSON list of the files that a large checkpoint is split into. */
  SHARD_INDEX,
  TORCH_ZIP,
  TORCH_OLDER;

  /** Tells a file's kind from its first bytes, or refuses it. */
  public static Container of(Path file) {
    Failure failure = new Failure(file);
    if (Files.isDirectory(file)) {
      throw failure.apply("it is a folder, not a file");
    }
    String start;
    try (InputStream in = Files.newInputStream(file)) {
      start = new String(in.readNBytes(64), ISO_8859_1);
    } catch (IOException e) {
      throw failure.because(e);
    }
    if (start.startsWith("version ") && start.contains("git-lfs")) {
      throw failure.apply("it is a Git LFS pointer, not the weights; run \"git lfs pull\"");
    }
    if (file.toString().endsWith(".index.json")) {
      return SHARD_INDEX;
    }
    if (start.startsWith("PK\3\4")) {
      return TORCH_ZIP;
    }
    if (start.startsWith("{", Long.BYTES) || file.toString().endsWith(".safetensors")) {
      return SAFETENSORS;
    }
    if (start.startsWith("\u0080")) {
      return TORCH_OLDER;
    }
    throw failure.apply(
        start.isEmpty() ? "it is empty" : "it is neither safetensors nor a file from torch.save");
  }

  public boolean isTorch() {
    return this == TORCH_ZIP || this == TORCH_OLDER;
  }
}
