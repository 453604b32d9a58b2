package org.nestner.internal.model;

import static java.util.Objects.requireNonNullElse;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLConnection;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.nestner.ModelException;
import org.nestner.internal.FileErrors;
import org.nestner.internal.json.JsonObject;

/** An opened model folder, on disk or in a jar, whose version and checksums have been verified. */
public final class ModelFolder implements AutoCloseable {
  /** The newest format that this release reads, and the one that it writes. */
  public static final int FORMAT_VERSION = 1;

  static final String CONFIG = "config.json";
  static final String WEIGHTS = "model.safetensors";

  /** What the names of a kept model's files start with. */
  private static final String KEPT = "kept.";

  private static final String BUNDLED = "org/nestner/models/";
  private static final Pattern FILE_NAME = Pattern.compile("\\w[\\w.-]*");
  private static final int LARGEST_TEXT_FILE = 256 << 20;
  private static final int CHUNK_BYTES = 1 << 16;

  private interface Opener {
    ByteSource open(String file) throws IOException;
  }

  private final String location;
  // Files stay open from their check to their use, so that replacing one cannot slip past it.
  private final Map<String, ByteSource> files = new HashMap<>();
  private final Owner owner;
  private final JsonObject config;
  private final int formatVersion;

  /** Whose files they are, which decides who checks and closes them. */
  private enum Owner {
    USER,
    /** Its checksums are verified by the build's tests, and not at every start. */
    BUNDLE,
    /** They were checked with that folder, and close with it. */
    OUTER_FOLDER
  }

  private ModelFolder(String location, Opener opener, Owner owner) {
    this.location = location;
    this.owner = owner;
    try {
      add(CONFIG, opener);
      config = JsonObject.parse(bytes(CONFIG), failure(CONFIG));
      formatVersion = readVersion();
      verify(config.object("checksums"), opener);
    } catch (RuntimeException e) {
      close();
      throw e;
    }
  }

  public static ModelFolder open(Path folder) {
    if (!Files.isDirectory(folder)) {
      String problem = Files.exists(folder) ? "it is not a folder" : "there is no such folder";
      throw new ModelException("Cannot load the model " + folder + ": " + problem + ".");
    }
    return new ModelFolder(
        folder.toString(), file -> ByteSource.open(folder.resolve(file)), Owner.USER);
  }

  /** Whether a user's {@code NAME|DIR} means a bundled model: a model folder of that name wins. */
  public static boolean meansBundled(String nameOrFolder) {
    return isBundled(nameOrFolder) && !Files.exists(Path.of(nameOrFolder, CONFIG));
  }

  /** Whether it means no model at all. Here too, a model folder of that name wins. */
  public static boolean meansNone(String nameOrFolder) {
    return nameOrFolder.equalsIgnoreCase("none") && !Files.exists(Path.of(nameOrFolder, CONFIG));
  }

  private static boolean isBundled(String name) {
    return FILE_NAME.matcher(name).matches() && bundledResource(name, CONFIG) != null;
  }

  public static ModelFolder bundled(String name) {
    if (!isBundled(name)) {
      throw new ModelException(
          "No bundled model is named \"%s\". %s For a model folder, pass a Path."
              .formatted(name, BundledModel.advice(name)));
    }
    return new ModelFolder(name, file -> read(bundledResource(name, file), file), Owner.BUNDLE);
  }

  public static ModelFolder onClassPath(ClassLoader loader, String folder) {
    String prefix = (folder + "/").replaceAll("/+", "/").replaceFirst("^/", "");
    if (loader.getResource(prefix + CONFIG) == null) {
      throw new ModelException(
          "Cannot load the model %s: the class path has no %s.".formatted(folder, prefix + CONFIG));
    }
    return new ModelFolder(
        folder, file -> read(loader.getResource(prefix + file), file), Owner.USER);
  }

  /** Opens what a user's {@code NAME|DIR} means. */
  public static ModelFolder named(String nameOrFolder) {
    if (meansBundled(nameOrFolder)) {
      return bundled(nameOrFolder);
    }
    if (!Files.exists(Path.of(nameOrFolder))) {
      throw new ModelException(
          "The model \"%s\" is neither a folder nor a bundled model. %s"
              .formatted(nameOrFolder, BundledModel.advice(nameOrFolder)));
    }
    return open(Path.of(nameOrFolder));
  }

  /** The bundled name, or the last part of the folder's path. */
  public String name() {
    String[] parts = location.split("[/\\\\]+", 0);
    return parts.length == 0 ? location : parts[parts.length - 1];
  }

  /** The names of its vocabularies and tokenizers. */
  public List<String> smallFiles() {
    return files.keySet().stream()
        .filter(name -> !name.equals(CONFIG) && !name.equals(WEIGHTS) && !name.startsWith(KEPT))
        .sorted()
        .toList();
  }

  /** The model whose labels this one keeps, from among its files. It closes with this folder. */
  public ModelFolder kept() {
    return new ModelFolder(
        location + "'s kept model", file -> source(KEPT + file), Owner.OUTER_FOLDER);
  }

  /** Hands every file to a writer, to be another model's {@link #kept} one. */
  public void keepIn(ModelFolderWriter writer) {
    files.keySet().forEach(name -> writer.file(KEPT + name, whole(name, Integer.MAX_VALUE - 8)));
  }

  public int formatVersion() {
    return formatVersion;
  }

  public JsonObject config() {
    return config;
  }

  public Weights weights() {
    return new Weights(source(WEIGHTS), failure(WEIGHTS));
  }

  public Vocabulary vocabulary(String file) {
    return Vocabulary.parse(bytes(file), failure(file));
  }

  /** The whole of a small file. */
  public byte[] bytes(String file) {
    return whole(file, LARGEST_TEXT_FILE);
  }

  private byte[] whole(String file, int mostBytes) {
    try {
      long size = source(file).size();
      if (size > mostBytes) {
        throw failure(file).apply("at " + size + " bytes it is too large");
      }
      return source(file).read(0, (int) size).array();
    } catch (IOException e) {
      throw failure(file).apply(FileErrors.reason(e));
    }
  }

  /** Turns a problem with one of the files into the exception to throw. */
  public Function<String, ModelException> failure(String file) {
    return problem ->
        new ModelException("Cannot load " + location + "/" + file + ": " + problem + ".");
  }

  @Override
  public void close() {
    for (ByteSource source : owner != Owner.OUTER_FOLDER ? files.values() : List.<ByteSource>of()) {
      try {
        source.close();
      } catch (IOException ignored) {
        // The file was only read, so nothing is lost.
      }
    }
  }

  static MessageDigest newDigest() {
    try {
      return MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new AssertionError("Every Java platform has SHA-256", e);
    }
  }

  static String checksum(MessageDigest digest) {
    return "sha256:" + HexFormat.of().formatHex(digest.digest());
  }

  private int readVersion() {
    if (!config.has("formatVersion")) {
      throw failure(CONFIG).apply("it has no \"formatVersion\", so this is not a nestner model");
    }
    int version = config.integer("formatVersion", 1, Integer.MAX_VALUE);
    if (version > FORMAT_VERSION) {
      throw failure(CONFIG)
          .apply(
              "it has format version %s, but this release reads up to version %s. Upgrade nestner"
                  .formatted(version, FORMAT_VERSION));
    }
    return version;
  }

  private void verify(JsonObject checksums, Opener opener) {
    for (String file : checksums.keys()) {
      if (!FILE_NAME.matcher(file).matches() || file.equals(CONFIG)) {
        throw checksums.invalid(file, "is not the name of another file in the folder");
      }
      add(file, opener);
      String stated = checksums.string(file);
      if (owner == Owner.USER && !stated.equals(checksumOf(file))) {
        throw failure(file)
            .apply(
                "its checksum is not the one in config.json, so it is truncated or altered. Copy"
                    + " the model again");
      }
    }
  }

  private void add(String file, Opener opener) {
    try {
      files.put(file, opener.open(file));
    } catch (IOException e) {
      throw failure(file).apply(FileErrors.reason(e));
    }
  }

  private String checksumOf(String file) {
    ByteSource source = source(file);
    MessageDigest digest = newDigest();
    ByteBuffer chunk = ByteBuffer.allocate(CHUNK_BYTES);
    try {
      for (long at = 0, size = source.size(); at < size; at += CHUNK_BYTES) {
        source.readFully(at, chunk.clear().limit((int) Math.min(CHUNK_BYTES, size - at)));
        digest.update(chunk.flip());
      }
    } catch (IOException e) {
      throw failure(file).apply(FileErrors.reason(e));
    }
    return checksum(digest);
  }

  private ByteSource source(String file) {
    ByteSource source = files.get(file);
    if (source == null) {
      throw failure(file).apply("config.json has no checksum for it");
    }
    return source;
  }

  private static @Nullable URL bundledResource(String name, String file) {
    String path = BUNDLED + name + "/" + file;
    // Through the loader, which unlike a class also looks in other modules.
    URL own =
        requireNonNullElse(ModelFolder.class.getClassLoader(), ClassLoader.getSystemClassLoader())
            .getResource(path);
    ClassLoader context = Thread.currentThread().getContextClassLoader();
    return own != null || context == null ? own : context.getResource(path);
  }

  private static ByteSource read(@Nullable URL url, String file) throws IOException {
    if (url == null) {
      throw new NoSuchFileException(file);
    }
    URLConnection connection = url.openConnection();
    try (InputStream in = connection.getInputStream()) {
      // Reading to an unknown end goes through thousands of small buffers.
      int size = connection.getContentLength();
      byte[] bytes = size < 0 ? in.readAllBytes() : new byte[size];
      if (size > 0 && in.readNBytes(bytes, 0, size) < size) {
        throw new EOFException();
      }
      return ByteSource.of(bytes);
    }
  }
}
