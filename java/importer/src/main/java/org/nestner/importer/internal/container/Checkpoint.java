package org.nestner.importer.internal.container;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.nestner.importer.internal.Failure;
import org.nestner.internal.json.JsonObject;
import org.nestner.internal.model.ByteSource;
import org.nestner.internal.model.Safetensors;

/**
 * The named tensors of a safetensors file, a sharded index or a saved state dict. Values are read
 * on demand, so it must stay open until the model folder is written.
 */
public final class Checkpoint implements AutoCloseable {
  private static final int LARGEST_INDEX = 16 << 20;
  private static final List<String> STATE_DICT_KEYS =
      List.of("state_dict", "model_state_dict", "model");

  private final Failure failure;
  private final Map<String, StoredTensor> tensors = new LinkedHashMap<>();
  private final List<Closeable> files = new ArrayList<>();

  private Checkpoint(Failure failure) {
    this.failure = failure;
  }

  public static Checkpoint open(Path file) {
    Checkpoint checkpoint = new Checkpoint(new Failure(file));
    try {
      checkpoint.tensors.putAll(
          Container.of(file) == Container.SHARD_INDEX
              ? checkpoint.readShards(file)
              : checkpoint.read(file));
      return checkpoint;
    } catch (RuntimeException | OutOfMemoryError e) {
      checkpoint.close();
      throw e;
    }
  }

  /** A state dict inside a larger file, which the caller keeps open. */
  public static Checkpoint of(Map<String, StoredTensor> tensors, Failure failure) {
    Checkpoint checkpoint = new Checkpoint(failure);
    checkpoint.tensors.putAll(tensors);
    return checkpoint;
  }

  /** The tensors whose names start with a prefix, named without it. Closing it does nothing. */
  public Checkpoint under(String prefix) {
    return renamed(name -> name.startsWith(prefix) ? name.substring(prefix.length()) : null);
  }

  /** The tensors under new names, without those that get null. Closing it does nothing. */
  public Checkpoint renamed(Function<String, @Nullable String> newName) {
    Checkpoint part = new Checkpoint(failure);
    tensors.forEach(
        (name, tensor) ->
            Optional.ofNullable(newName.apply(name)).ifPresent(to -> part.tensors.put(to, tensor)));
    return part;
  }

  public Set<String> names() {
    return Collections.unmodifiableSet(tensors.keySet());
  }

  public boolean has(String name) {
    return tensors.containsKey(name);
  }

  public StoredTensor tensor(String name) {
    StoredTensor tensor = tensors.get(name);
    if (tensor == null) {
      throw failure.apply("tensor \"" + name + "\" is missing");
    }
    return tensor;
  }

  public Failure failure() {
    return failure;
  }

  @Override
  public void close() {
    for (Closeable file : files) {
      try {
        file.close();
      } catch (IOException ignored) {
        // The file was only read, so nothing is lost.
      }
    }
  }

  private Map<String, StoredTensor> readShards(Path index) {
    JsonObject map;
    try (InputStream in = Files.newInputStream(index)) {
      map = JsonObject.parse(in.readNBytes(LARGEST_INDEX), failure).object("weight_map");
    } catch (IOException e) {
      throw failure.because(e);
    }
    Map<String, Map<String, StoredTensor>> shards = new HashMap<>();
    Map<String, StoredTensor> found = new LinkedHashMap<>();
    for (String name : map.keys()) {
      String shard = map.string(name);
      if (!shard.matches("\\w[\\w. -]*")) {
        throw map.invalid(name, "must name a file beside the index, but is \"" + shard + "\"");
      }
      StoredTensor tensor =
          shards.computeIfAbsent(shard, file -> read(index.resolveSibling(file))).get(name);
      if (tensor == null) {
        throw failure.apply("it puts tensor \"" + name + "\" in " + shard + ", which lacks it");
      }
      found.put(name, tensor);
    }
    return found;
  }

  private Map<String, StoredTensor> read(Path file) {
    try {
      return Container.of(file).isTorch() ? readStateDict(file) : readSafetensors(file);
    } catch (IOException e) {
      throw new Failure(file).because(e);
    }
  }

  private Map<String, StoredTensor> readStateDict(Path file) {
    TorchFile torch = TorchFile.open(file);
    files.add(torch::close);
    Pickled root = torch.root();
    Pickled stateDict =
        STATE_DICT_KEYS.stream().flatMap(key -> root.find(key).stream()).findFirst().orElse(root);
    Map<String, StoredTensor> found = stateDict.tensors();
    if (found.isEmpty()) {
      throw torch.failure().apply("it holds no state dict; save model.state_dict()");
    }
    return found;
  }

  private Map<String, StoredTensor> readSafetensors(Path file) throws IOException {
    ByteSource source = ByteSource.open(file);
    files.add(source);
    Failure problems = new Failure(file);
    Bytes whole = Bytes.of(source, source.size());
    Map<String, StoredTensor> found = new LinkedHashMap<>();
    for (Safetensors.Entry entry : Safetensors.open(source, problems).entries().values()) {
      long[] shape = entry.shape().stream().mapToLong(size -> size).toArray();
      long[] strides = StoredTensor.rowMajorStrides(shape);
      Bytes data = whole.slice(entry.offset(), entry.bytes());
      found.put(
          entry.name(),
          new StoredTensor(entry.name(), entry.type(), shape, strides, data, 0, problems));
    }
    return found;
  }
}
