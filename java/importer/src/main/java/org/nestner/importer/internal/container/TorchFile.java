package org.nestner.importer.internal.container;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import org.nestner.importer.internal.Failure;
import org.nestner.internal.model.ByteSource;

/** A file from {@code torch.save}, in its zip form or in the form that came before PyTorch 1.6. */
public final class TorchFile implements AutoCloseable {
  private static final byte[] OLDER_MAGIC = HexFormat.of().parseHex("6cfc9c46f9206aa85019");
  private static final String PICKLE = "data.pkl";

  private final Failure failure;
  private final Closeable handle;
  private final Map<String, Storage> storages = new HashMap<>();
  private final Pickled root;

  private TorchFile(Path file, boolean zipped) throws IOException {
    failure = new Failure(file);
    long size = Files.size(file);
    handle = zipped ? openZip(file) : ByteSource.open(file);
    try {
      Object content =
          handle instanceof ZipFile zip
              ? readZip(zip, size)
              : readOlder(Bytes.of((ByteSource) handle, size));
      root = new Pickled(content, "", failure);
    } catch (IOException | RuntimeException | OutOfMemoryError e) {
      handle.close();
      throw e;
    }
  }

  public static TorchFile open(Path file) {
    Container container = Container.of(file);
    if (!container.isTorch()) {
      throw new Failure(file).apply("it was not written by torch.save");
    }
    try {
      return new TorchFile(file, container == Container.TORCH_ZIP);
    } catch (IOException e) {
      throw new Failure(file).because(e);
    }
  }

  /** The object that was saved. */
  public Pickled root() {
    return root;
  }

  public Failure failure() {
    return failure;
  }

  @Override
  public void close() {
    try {
      handle.close();
    } catch (IOException ignored) {
      // The file was only read, so nothing is lost.
    }
  }

  private static ZipFile openZip(Path file) throws IOException {
    try {
      return new ZipFile(file.toFile(), ISO_8859_1);
    } catch (ZipException | EOFException | IllegalArgumentException e) {
      throw new IOException(
          "its zip directory is missing or broken, so it is cut short or corrupt", e);
    }
  }

  private Object readZip(ZipFile zip, long fileSize) throws IOException {
    String folder =
        zip.stream()
            .map(ZipEntry::getName)
            .filter(name -> name.equals(PICKLE) || name.endsWith("/" + PICKLE))
            .min(Comparator.comparingInt(String::length))
            .map(name -> name.substring(0, name.length() - PICKLE.length()))
            .orElseThrow(() -> new IOException("it is a zip file, but not one from torch.save"));
    if (zip.getEntry(folder + "constants.pkl") != null) {
      throw new IOException("it is TorchScript, which is not supported; save a state dict");
    }
    if (zip.getEntry(folder + "byteorder") != null) {
      try (InputStream in = new ZipMember(zip, folder + "byteorder", fileSize).open(0)) {
        if (in.read() == 'b') {
          throw new IOException("it is big-endian; only little-endian files are supported");
        }
      }
    }
    Bytes pickle = new ZipMember(zip, folder + PICKLE, fileSize);
    pickle.verify();
    try (PickleInput in = new PickleInput(pickle)) {
      Object content = Unpickler.read(in, this::resolve);
      for (Map.Entry<String, Storage> storage : storages.entrySet()) {
        storage.getValue().bytes =
            new ZipMember(zip, folder + "data/" + storage.getKey(), fileSize);
      }
      return content;
    }
  }

  private Object readOlder(Bytes file) throws IOException {
    try (PickleInput in = new PickleInput(file)) {
      if (!(Unpickler.read(in, this::resolve) instanceof byte[] magic
          && Arrays.equals(magic, OLDER_MAGIC))) {
        throw new IOException("it is a pickle, but not one from torch.save");
      }
      Unpickler.read(in, this::resolve); // The version, which never changed.
      Unpickler.read(in, this::resolve); // The machine; data is little-endian on all.
      Object content = Unpickler.read(in, this::resolve);
      for (Pickled key : new Pickled(Unpickler.read(in, this::resolve), "keys", failure).list()) {
        Storage storage = storages.get(key.string());
        long count = in.number(Long.BYTES);
        if (storage == null || count != storage.count || count > Long.MAX_VALUE / Long.BYTES) {
          throw new IOException("its data does not match its pickle, so it is corrupt");
        }
        storage.bytes = in.skip(count * storage.type().bytes);
      }
      return content;
    }
  }

  private Object resolve(Object persistentId) {
    List<Pickled> parts = new Pickled(persistentId, "storage", failure).list();
    // The older form saves a module's class together with its source text.
    PyObject.Global type = parts.get(1).as(PyObject.Global.class, "a class");
    if (parts.get(0).string().equals("module")) {
      return type;
    }
    if (parts.size() > 5 && parts.get(5).as(Object.class, "a view") != Unpickler.NONE) {
      throw failure.apply("it has storage views from before PyTorch 0.4; save it again");
    }
    long count = parts.get(4).size();
    return storages.computeIfAbsent(parts.get(2).string(), key -> new Storage(type.name(), count));
  }
}
