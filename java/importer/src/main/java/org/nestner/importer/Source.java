package org.nestner.importer;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.File;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.nestner.ModelException;
import org.nestner.NestnerException;
import org.nestner.importer.internal.Failure;
import org.nestner.importer.internal.JsonFiles;
import org.nestner.importer.internal.container.Checkpoint;
import org.nestner.importer.internal.container.Container;
import org.nestner.importer.internal.container.TorchFile;
import org.nestner.importer.internal.flair.FlairImporter;
import org.nestner.importer.internal.huggingface.GlinerImporter;
import org.nestner.importer.internal.huggingface.HubRepository;
import org.nestner.importer.internal.huggingface.HuggingFaceImporter;
import org.nestner.importer.internal.huggingface.ModelFiles;
import org.nestner.importer.internal.statedict.StateDictImporter;
import org.nestner.internal.engine.ModelConfig;
import org.nestner.internal.json.JsonObject;
import org.nestner.internal.model.ModelFolderWriter;

/** What is to be imported. It finds the importer that fits, and owns the files that one opens. */
final class Source implements AutoCloseable {
  private static final String CONFIG = "config.json";
  private static final Pattern CHECKPOINT_NAME =
      Pattern.compile("(?s).*\\.(pt|pth|bin|safetensors|index\\.json)");

  /** What Flair's trainer and its models on the hub call a tagger, best first. */
  private static final List<String> FLAIR_FILES =
      List.of("pytorch_model.bin", "best-model.pt", "final-model.pt", "model.pt");

  private final String name;
  private final @Nullable Path path;
  private final @Nullable String revision;
  private final @Nullable PrintStream progress;
  private final List<Runnable> closers = new ArrayList<>();

  private Source(
      String name, @Nullable Path path, @Nullable String revision, @Nullable PrintStream progress) {
    this.revision = revision;
    this.name = name;
    this.path = path;
    this.progress = progress;
  }

  static Source at(Path path, @Nullable String revision, @Nullable PrintStream progress) {
    if (!Files.exists(path)) {
      throw new Failure(path).apply("no such file or folder");
    }
    if (revision != null) {
      throw new Failure(path)
          .apply("only a model on the hub has revisions, and this one is on disk");
    }
    return new Source(path.toString(), path, null, progress);
  }

  /** A path if it exists or looks like one, and otherwise a hub id. */
  static Source named(String name, @Nullable String revision, @Nullable PrintStream progress) {
    boolean onHub =
        !new File(name).exists()
            && HubRepository.isId(name)
            && !CHECKPOINT_NAME.matcher(name).matches();
    return onHub
        ? new Source(name, null, revision, progress)
        : at(Path.of(name), revision, progress);
  }

  /** Refuses a target whose replacement would delete this source. */
  void requireOutside(Path target) {
    try {
      if (path != null && Files.exists(target)) {
        Path real = target.toRealPath();
        Path parent = path.toAbsolutePath().getParent();
        if (path.toRealPath().startsWith(real)
            || (parent != null && Files.isSameFile(parent, real))) {
          throw new NestnerException(target + " holds the source. Choose another folder.");
        }
      }
    } catch (IOException e) {
      throw new Failure(target).because(e);
    }
  }

  /** Hands tensors and files to the writer, and returns a config that the engine accepts. */
  ObjectNode copyTo(ModelFolderWriter writer) {
    ModelConfig config =
        path == null
            ? fromFiles(HubRepository.of(name, revision, progress), writer)
            : Files.isDirectory(path) ? fromFolder(path, writer) : fromFile(path, writer);
    ObjectNode json = config.toJson();
    Function<String, ModelException> failure =
        problem -> new ModelException("Cannot import " + name + ": in its model, " + problem + ".");
    ModelConfig.read(JsonObject.of(json, failure));
    return json;
  }

  @Override
  public void close() {
    closers.forEach(Runnable::run);
  }

  private ModelConfig fromFolder(Path folder, ModelFolderWriter writer) {
    return StateDictImporter.recognises(folder)
        ? fromStateDict(onlyCheckpoint(folder), writer)
        : fromFiles(ModelFiles.in(folder), writer);
  }

  private ModelConfig fromFiles(ModelFiles files, ModelFolderWriter writer) {
    if (files.find(GlinerImporter.CONFIG).isPresent()) {
      GlinerImporter importer = new GlinerImporter(name, files, progress);
      closers.add(importer::close);
      return importer.copyTo(writer);
    }
    Optional<Path> config = files.find(CONFIG);
    // Some Flair models on the hub have a config.json that says nothing.
    if (config.isPresent() && JsonFiles.read(config.get()).has("model_type")) {
      HuggingFaceImporter importer = new HuggingFaceImporter(name, files);
      closers.add(importer::close);
      return importer.importClassifier(writer);
    }
    Path tagger =
        FLAIR_FILES.stream()
            .map(files::find)
            .flatMap(Optional::stream)
            .findFirst()
            .orElseThrow(
                () ->
                    files.lacks(
                        "config.json with a \"model_type\" or a \"network\", nor a Flair tagger"
                            + " named "
                            + String.join(" or ", FLAIR_FILES)));
    return fromFlair(tagger, writer);
  }

  private ModelConfig fromFile(Path file, ModelFolderWriter writer) {
    if (Files.exists(file.resolveSibling(GlinerImporter.CONFIG))) {
      throw new Failure(file).apply("it is part of a GLiNER model. Import its folder");
    }
    if (StateDictImporter.recognises(file.resolveSibling(""))) {
      return fromStateDict(file, writer);
    }
    if (!Container.of(file).isTorch()) {
      throw new Failure(file)
          .apply("tensors alone are no model. Import the folder that holds them and a config.json");
    }
    return fromFlair(file, writer);
  }

  private ModelConfig fromFlair(Path file, ModelFolderWriter writer) {
    TorchFile tagger = TorchFile.open(file);
    closers.add(tagger::close);
    return FlairImporter.copy(tagger, writer, progress);
  }

  private ModelConfig fromStateDict(Path file, ModelFolderWriter writer) {
    Checkpoint stateDict = Checkpoint.open(file);
    closers.add(stateDict::close);
    return new StateDictImporter(file.resolveSibling(""), writer).copy(stateDict);
  }

  /** The folder's shard index, or else its one checkpoint. */
  private static Path onlyCheckpoint(Path folder) {
    List<String> names =
        Arrays.stream(Objects.requireNonNullElse(folder.toFile().list(), new String[0]))
            .filter(CHECKPOINT_NAME.asMatchPredicate())
            .sorted()
            .toList();
    List<String> indexes = names.stream().filter(file -> file.endsWith(".json")).toList();
    List<String> choices = indexes.isEmpty() ? names : indexes;
    if (choices.size() != 1) {
      throw new Failure(folder)
          .apply(
              choices.isEmpty()
                  ? "it has no state dict: no .pt, .pth, .bin or .safetensors file"
                  : "it has several state dicts. Import one of " + String.join(", ", choices));
    }
    return folder.resolve(choices.get(0));
  }
}
