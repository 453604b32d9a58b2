package org.nestner.train.internal.recipe;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.nestner.NestnerException;
import org.nestner.Policy;
import org.nestner.Precision;
import org.nestner.internal.FileErrors;
import org.nestner.internal.Names;
import org.nestner.internal.json.Json;
import org.nestner.internal.json.JsonObject;
import org.nestner.internal.model.Provenance;
import org.nestner.train.internal.data.TrainingData;
import org.nestner.train.internal.embed.EmbedderRecipe;
import org.nestner.train.internal.recipe.NetworkChoice.Kind;

/**
 * Every training setting: a user's file laid over the default recipe.
 *
 * @param json the whole recipe
 * @param open the optimiser's settings that are left to the data; null if the schedule is fixed
 */
public record Recipe(
    int seed,
    int epochs,
    NetworkRecipe network,
    OptimizerRecipe optimizer,
    Export export,
    ObjectNode json,
    @Nullable Set<String> open) {

  private static final int VERSION = 1;

  private static final String AUTOMATIC = "auto";

  /** The key of free text for the reader, since JSON has no comments. */
  private static final String NOTE = "note";

  /**
   * How the trained network is written. These settings may change between a run and its resumption.
   *
   * @param policy the default one, which a network with one tagger has no use for
   * @param storage the number format of the file
   * @param precision the one that the model prefers to compute in
   * @param fitThresholds whether the policies' thresholds are chosen on the dev set
   */
  public record Export(
      Policy policy,
      Precision storage,
      Precision precision,
      boolean keepCheckpoint,
      boolean fitThresholds) {
    static Export read(JsonObject json, boolean hasOneTagger) {
      return new Export(
          hasOneTagger ? Policy.UNION : json.choice("policy", Policy.class),
          json.choice("storage", Precision.class),
          json.choice("precision", Precision.class),
          json.bool("keepCheckpoint"),
          !json.has("fitThresholds") || json.bool("fitThresholds"));
    }
  }

  /** Reads a recipe file, or the default for null, with the caller's overrides. */
  public static Recipe read(@Nullable Path file, @Nullable Integer epochs, @Nullable Integer seed) {
    return read(file, epochs, seed, NetworkChoice.NONE);
  }

  /** The same, with the caller's choice of network too. */
  public static Recipe read(
      @Nullable Path file, @Nullable Integer epochs, @Nullable Integer seed, NetworkChoice choice) {
    String name = file == null ? "the default recipe" : "the recipe " + file;
    Function<String, NestnerException> failure =
        problem -> new NestnerException("Cannot use " + name + ": " + problem + ".");
    ObjectNode whole;
    Kind kind;
    JsonNode own;
    try {
      own = file == null ? Json.object() : Json.parse(Files.readAllBytes(file), failure);
      requireKnownVersion(JsonObject.of(own, failure));
      kind = requireNonNullElse(choice.kind(), kindOf(own));
      whole = defaults(kind, failure);
    } catch (IOException e) {
      throw failure.apply(FileErrors.reason(e));
    }
    Inheritance from = choice.from();
    if (from != null) {
      inherit(whole, own, from, failure);
    }
    boolean followsData =
        epochs == null && (file == null || own.path("epochs").asText().equals(AUTOMATIC));
    overlay(
        whole,
        own.path("epochs").asText().equals(AUTOMATIC)
            ? own.<ObjectNode>deepCopy().without("epochs")
            : own);
    if (epochs != null) {
      whole.put("epochs", epochs);
    }
    if (seed != null) {
      whole.put("seed", seed);
    }
    Path folder = file == null ? Path.of("") : file.resolveSibling("");
    if (whole.get(TransformerRecipe.KEY) instanceof ObjectNode transformer) {
      override(transformer, choice, folder);
    }
    Set<String> open =
        Schedules.OPTIMIZER_KEYS.stream()
            .filter(key -> !own.path("optimizer").has(key))
            .collect(Collectors.toSet());
    return parse(
        whole,
        kind,
        folder,
        from == null ? List.of() : from.embedders(),
        followsData ? open : null,
        failure);
  }

  /** This recipe with its schedule settled, if that follows the data. */
  public Recipe fittedTo(TrainingData data, boolean startsFromModel) {
    if (open == null) {
      return this;
    }
    ObjectNode fitted = json.deepCopy();
    Schedules.fit(fitted, open, data, startsFromModel || network instanceof TransformerRecipe);
    JsonObject settings = JsonObject.of(fitted, IllegalStateException::new);
    return new Recipe(
        seed,
        fitted.path("epochs").asInt(),
        network,
        OptimizerRecipe.read(settings.object("optimizer")),
        Export.read(settings.object("export"), network instanceof TransformerRecipe),
        fitted,
        null);
  }

  /** The network's settings, in a recipe that is known to be a BiLSTM's. */
  public BiLstmRecipe bilstm() {
    return (BiLstmRecipe) network;
  }

  /** The network's settings, in a recipe that is known to be a transformer's. */
  public TransformerRecipe transformer() {
    return (TransformerRecipe) network;
  }

  /** The whole recipe as a model records it. */
  public JsonNode provenance() {
    return Provenance.withoutPaths(json, NOTE);
  }

  /** Stands for every setting that shapes the weights. */
  public String fingerprint() {
    ObjectNode settings = json.deepCopy().without(List.of("export", NOTE));
    return UUID.nameUUIDFromBytes(settings.toString().getBytes(UTF_8)).toString();
  }

  /** A recipe says which network it is for by the name of that network's section. */
  private static Kind kindOf(JsonNode recipe) {
    return Stream.of(Kind.TRANSFORMER, Kind.COMPACT)
        .filter(kind -> recipe.has(Names.of(kind)))
        .findFirst()
        .orElse(Kind.BILSTM);
  }

  private static ObjectNode defaults(Kind kind, Function<String, NestnerException> failure)
      throws IOException {
    String resource = "default-" + Names.of(kind) + "-recipe.json";
    try (InputStream in = Recipe.class.getResourceAsStream(resource)) {
      return (ObjectNode) Json.parse(requireNonNull(in).readAllBytes(), failure);
    }
  }

  private static void inherit(
      ObjectNode defaults,
      JsonNode own,
      Inheritance from,
      Function<String, NestnerException> failure) {
    String section = Names.of(from.kind());
    for (Map.Entry<String, JsonNode> stated : own.path(section).properties()) {
      JsonNode size = from.sizes().get(stated.getKey());
      if (stated.getKey().equals("embedders")
          || (size != null && !size.equals(stated.getValue()))) {
        throw failure.apply(
            "\"%s.%s\" is settled by the model of --from, so leave it out"
                .formatted(section, stated.getKey()));
      }
    }
    defaults.withObjectProperty(section).setAll(from.sizes());
    defaults.withObjectProperty(section).remove("embedders");
    defaults
        .withObjectProperty("export")
        .put("storage", Names.of(from.storage()))
        .put("precision", Names.of(from.precision()));
  }

  private static void override(ObjectNode transformer, NetworkChoice choice, Path folder) {
    JsonNode named = transformer.path("encoder");
    if (choice.encoder() != null) {
      transformer.put("encoder", choice.encoder());
    } else if (named.isTextual()) {
      // Like other paths in a recipe, a folder is looked for beside the file.
      File beside = new File(folder.toAbsolutePath().toFile(), named.textValue());
      if (beside.isDirectory()) {
        transformer.put("encoder", folder.resolve(named.textValue()).toString());
      }
    }
    if (choice.order() != null) {
      transformer.put("order", Names.of(choice.order()));
    }
  }

  private static Recipe parse(
      ObjectNode whole,
      Kind kind,
      Path folder,
      List<EmbedderRecipe> embedders,
      @Nullable Set<String> open,
      Function<String, NestnerException> failure) {
    JsonObject json = JsonObject.of(whole, failure);
    requireKnownVersion(json);
    if (json.has(NOTE)) {
      json.string(NOTE);
    }
    Recipe recipe =
        new Recipe(
            json.integer("seed", Integer.MIN_VALUE, Integer.MAX_VALUE),
            json.integer("epochs", 1, 100_000),
            switch (kind) {
              case BILSTM -> BiLstmRecipe.read(json.object(Names.of(kind)), folder, embedders);
              case COMPACT -> CompactRecipe.read(json.object(Names.of(kind)), folder, embedders);
              case TRANSFORMER -> TransformerRecipe.read(json.object(Names.of(kind)));
            },
            OptimizerRecipe.read(json.object("optimizer")),
            Export.read(json.object("export"), kind == Kind.TRANSFORMER),
            whole,
            open);
    json.rejectUnknownKeys();
    return recipe;
  }

  private static void requireKnownVersion(JsonObject json) {
    int version = json.has("version") ? json.integer("version", 1, Integer.MAX_VALUE) : 1;
    if (version > VERSION) {
      throw json.invalid(
          "version", "is " + version + ", but this release reads up to version " + VERSION);
    }
  }

  /** Objects are merged key by key; anything else, a list included, is replaced whole. */
  private static void overlay(ObjectNode base, JsonNode changes) {
    for (Map.Entry<String, JsonNode> change : changes.properties()) {
      if (base.get(change.getKey()) instanceof ObjectNode part && change.getValue().isObject()) {
        overlay(part, change.getValue());
      } else {
        base.set(change.getKey(), change.getValue());
      }
    }
  }
}
