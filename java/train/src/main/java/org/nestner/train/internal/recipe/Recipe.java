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
import java.util.OptionalDouble;
import java.util.UUID;
import java.util.function.Function;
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
import org.nestner.train.Architecture;
import org.nestner.train.internal.data.TrainingData;
import org.nestner.train.internal.start.StoredModel;

/**
 * Every training setting: what the user states, laid over the architecture's default recipe.
 *
 * @param json the whole recipe
 */
public record Recipe(
    int seed,
    int epochs,
    OptimizerRecipe optimizer,
    Export export,
    ObjectNode json,
    Source source) {
  private static final int VERSION = 1;

  /** The key of free text for the reader, since JSON has no comments. */
  private static final String NOTE = "note";

  /**
   * What a recipe is made of.
   *
   * @param file null if the user gave none
   * @param stated the file's settings and the caller's
   */
  public record Source(
      @Nullable Path file, Architecture architecture, ObjectNode defaults, ObjectNode stated) {}

  /**
   * How the trained network is written. These settings may change between a run and its resumption.
   *
   * @param policy the default one, which a network with one tagger has no use for
   * @param storage the number format of the file
   * @param precision the one that the model prefers to compute in
   * @param fitThresholds whether the policies' thresholds are chosen on the dev set
   * @param propagation the score from which a name is also found where it recurs; empty for never
   */
  public record Export(
      Policy policy,
      Precision storage,
      Precision precision,
      boolean keepCheckpoint,
      boolean fitThresholds,
      OptionalDouble propagation) {
    static Export read(JsonObject json, boolean hasPolicies) {
      return new Export(
          hasPolicies ? json.choice("policy", Policy.class) : Policy.UNION,
          json.choice("storage", Precision.class),
          json.choice("precision", Precision.class),
          json.bool("keepCheckpoint"),
          json.bool("fitThresholds"),
          json.has("propagation")
              ? OptionalDouble.of(json.number("propagation", 0, 1))
              : OptionalDouble.empty());
    }
  }

  /**
   * Reads a recipe.
   *
   * @param file null for the default one
   * @param architecture null for the one whose section the file has, or else the compact network
   * @param overrides settings that win over the file's
   * @param from the model to start from, which settles the network's sizes
   */
  public static Recipe read(
      @Nullable Path file,
      @Nullable Architecture architecture,
      ObjectNode overrides,
      @Nullable StoredModel from) {
    try {
      ObjectNode stated = file == null ? Json.object() : readFile(file);
      Architecture chosen = requireNonNullElse(architecture, architectureOf(stated));
      ObjectNode defaults = defaults(chosen);
      if (from != null) {
        inherit(defaults, stated, from, failure(file));
      }
      return parse(new Source(file, chosen, defaults, overlaid(stated, overrides)), defaults);
    } catch (IOException e) {
      throw failure(file).apply(FileErrors.reason(e));
    }
  }

  /** This recipe with a schedule that suits the data, in every setting that is not stated. */
  public Recipe fittedTo(TrainingData data, boolean isPretrained) {
    return parse(source, overlaid(source.defaults(), Schedules.fit(source, data, isPretrained)));
  }

  /** The architecture's own section, which is not checked yet. */
  public JsonObject network() {
    return JsonObject.of(json, failure(source.file())).object(Names.of(source.architecture()));
  }

  /** Where the recipe's relative paths start. */
  public Path folder() {
    return source.file() == null ? Path.of("") : source.file().resolveSibling("");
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

  private static ObjectNode readFile(Path file) throws IOException {
    JsonNode content = Json.parse(Files.readAllBytes(file), failure(file));
    JsonObject json = JsonObject.of(content, failure(file));
    if (json.has("version") && json.integer("version", 1, Integer.MAX_VALUE) > VERSION) {
      throw json.invalid("version", "is too new: this release reads up to version " + VERSION);
    }
    ObjectNode stated = overlaid(Json.object(), content);
    // An encoder may be a hub id. Like other paths in a recipe, a folder is looked for beside it.
    JsonNode encoder = stated.at("/transformer/encoder");
    File folder = file.toAbsolutePath().resolveSibling("").toFile();
    if (encoder.isTextual() && new File(folder, encoder.asText()).isDirectory()) {
      stated
          .withObjectProperty("transformer")
          .put("encoder", file.resolveSibling(encoder.asText()).toString());
    }
    return inTodaysSpelling(stated);
  }

  /** Users keep their recipes, and those of earlier releases may say two things otherwise. */
  private static ObjectNode inTodaysSpelling(ObjectNode recipe) {
    for (String key : List.of("readScheme", "writeScheme")) {
      if (recipe.path("transformer").path(key).asText().equalsIgnoreCase("bioul")) {
        recipe.withObjectProperty("transformer").put(key, "bioes");
      }
    }
    return recipe.path("epochs").asText().equals("auto") ? recipe.without("epochs") : recipe;
  }

  private static Architecture architectureOf(JsonNode recipe) {
    return Stream.of(Architecture.values())
        .filter(architecture -> recipe.has(Names.of(architecture)))
        .findFirst()
        .orElse(Architecture.COMPACT);
  }

  private static ObjectNode defaults(Architecture architecture) throws IOException {
    String resource = "default-" + Names.of(architecture) + "-recipe.json";
    try (InputStream in = requireNonNull(Recipe.class.getResourceAsStream(resource), resource)) {
      return overlaid(Json.object(), Json.parse(in.readAllBytes(), failure(null)));
    }
  }

  private static void inherit(
      ObjectNode defaults,
      JsonNode stated,
      StoredModel from,
      Function<String, NestnerException> failure) {
    String section = Names.of(from.architecture());
    ObjectNode sizes = from.sizes();
    for (Map.Entry<String, JsonNode> setting : stated.path(section).properties()) {
      JsonNode size = sizes.get(setting.getKey());
      if (setting.getKey().equals("embedders")
          || (size != null && !size.equals(setting.getValue()))) {
        throw failure.apply(
            "\"%s.%s\" is settled by the model of --from, so leave it out"
                .formatted(section, setting.getKey()));
      }
    }
    defaults.withObjectProperty(section).<ObjectNode>setAll(sizes).remove("embedders");
    defaults
        .withObjectProperty("export")
        .put("storage", Names.of(from.storage()))
        .put("precision", Names.of(from.config().precision()));
    from.config()
        .propagation()
        .ifPresent(score -> defaults.withObjectProperty("export").put("propagation", score));
  }

  private static Recipe parse(Source source, ObjectNode defaults) {
    ObjectNode whole = overlaid(defaults, source.stated());
    JsonObject json = JsonObject.of(whole, failure(source.file()));
    if (json.has(NOTE)) {
      json.string(NOTE);
    }
    Stream.of("version", Names.of(source.architecture())).forEach(json::has);
    Recipe recipe =
        new Recipe(
            json.integer("seed", Integer.MIN_VALUE, Integer.MAX_VALUE),
            json.integer("epochs", 1, 100_000),
            OptimizerRecipe.read(json.object("optimizer")),
            Export.read(json.object("export"), defaults.path("export").has("policy")),
            whole,
            source);
    json.rejectUnknownKeys();
    return recipe;
  }

  /** Objects are merged key by key; anything else, a list included, is replaced whole. */
  private static ObjectNode overlaid(ObjectNode base, JsonNode changes) {
    ObjectNode merged = base.deepCopy();
    for (Map.Entry<String, JsonNode> change : changes.properties()) {
      JsonNode value = change.getValue();
      merged.set(
          change.getKey(),
          base.get(change.getKey()) instanceof ObjectNode part && value.isObject()
              ? overlaid(part, value)
              : value);
    }
    return merged;
  }

  private static Function<String, NestnerException> failure(@Nullable Path file) {
    String name = file == null ? "the default recipe" : "the recipe " + file;
    return problem -> new NestnerException("Cannot use " + name + ": " + problem + ".");
  }
}
