package org.nestner.internal.model;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.nestner.NestnerException;
import org.nestner.internal.Draft;
import org.nestner.internal.FileErrors;
import org.nestner.internal.json.Json;

/** Writes a model folder so that it appears whole or not at all. */
public final class ModelFolderWriter {
  private final WeightsWriter weights = new WeightsWriter();
  private final Map<String, byte[]> files = new TreeMap<>();
  private Consumer<Path> check = draft -> {};

  private interface Content {
    void writeTo(OutputStream out) throws IOException;
  }

  public WeightsWriter weights() {
    return weights;
  }

  /** Adds a vocabulary or another small file. */
  public void file(String name, byte[] content) {
    files.put(name, content);
  }

  /** Refuses a target that holds anything, so that slow work can fail before it starts. */
  public static void requireVacant(Path folder) {
    if (!Draft.isVacant(folder)) {
      throw new NestnerException(folder + " already exists. Choose another folder, or remove it.");
    }
  }

  /** Refuses a target that {@link #replace} would refuse. No model has a folder inside it. */
  public static void requireReplaceable(Path folder) {
    File[] subfolders = folder.toFile().listFiles(File::isDirectory);
    if (subfolders != null && subfolders.length > 0) {
      throw new NestnerException(
          "%s holds the folder %s, so it is not a model and will not be replaced."
              .formatted(folder, subfolders[0].getName()));
    }
  }

  /** Sets a test for the finished files. If it throws, the target stays as it was. */
  public void checkWith(Consumer<Path> check) {
    this.check = check;
  }

  /** Writes everything, adding the format version and the checksums to the config. */
  public void write(Path folder, ObjectNode config) {
    requireVacant(folder);
    publish(folder, config, false);
  }

  /** Like {@link #write}, but what is there gives way once the new folder is complete. */
  public void replace(Path folder, ObjectNode config) {
    requireReplaceable(folder);
    publish(folder, config, true);
  }

  private void publish(Path folder, ObjectNode config, boolean replacing) {
    try {
      Path target = Files.exists(folder) ? folder : folder.toAbsolutePath().normalize();
      if (!Files.exists(target.resolveSibling(""))) {
        Files.createDirectories(target.resolveSibling(""));
      }
      try (Draft draft = new Draft(target)) {
        fill(Files.createDirectory(draft.path()), config);
        check.accept(draft.path());
        if (replacing) {
          draft.replace();
        } else {
          draft.commit();
        }
      }
    } catch (IOException e) {
      throw new NestnerException(FileErrors.cannotWrite(folder, e), e);
    }
  }

  private void fill(Path draft, ObjectNode config) throws IOException {
    ObjectNode whole = Json.object().put("formatVersion", ModelFolder.FORMAT_VERSION);
    whole.setAll(config);
    ObjectNode checksums = whole.putObject("checksums");
    checksums.put(ModelFolder.WEIGHTS, save(draft.resolve(ModelFolder.WEIGHTS), weights::writeTo));
    for (Map.Entry<String, byte[]> file : files.entrySet()) {
      Path path = draft.resolve(file.getKey());
      checksums.put(file.getKey(), save(path, out -> out.write(file.getValue())));
    }
    save(draft.resolve(ModelFolder.CONFIG), out -> out.write(Json.pretty(whole)));
  }

  /** Writes a file through to the disk, and returns its checksum. */
  private static String save(Path file, Content content) throws IOException {
    MessageDigest digest = ModelFolder.newDigest();
    try (FileChannel channel =
        FileChannel.open(file, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE)) {
      content.writeTo(new DigestOutputStream(Channels.newOutputStream(channel), digest));
      channel.force(true);
    }
    return ModelFolder.checksum(digest);
  }
}
