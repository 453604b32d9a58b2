package org.nestner.internal.engine;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.lang.Character.UnicodeScript;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.nestner.Policy;
import org.nestner.Precision;
import org.nestner.internal.Limits;
import org.nestner.internal.Names;
import org.nestner.internal.backend.Device;
import org.nestner.internal.json.Json;
import org.nestner.internal.json.JsonObject;
import org.nestner.internal.model.ModelFolder;
import org.nestner.internal.model.Weights;
import org.nestner.internal.nesting.Policies;
import org.nestner.internal.network.LayerLoader;
import org.nestner.internal.network.Network;
import org.nestner.internal.network.NetworkConfig;
import org.nestner.internal.network.bilstm.BiLstmConfig;
import org.nestner.internal.network.bilstm.CompactConfig;
import org.nestner.internal.network.flair.FlairConfig;
import org.nestner.internal.network.gliner.GlinerConfig;
import org.nestner.internal.network.span.SpanConfig;
import org.nestner.internal.network.transformer.ClassifierConfig;
import org.nestner.internal.network.transformer.TransformerConfig;
import org.nestner.internal.text.Splitter;
import org.nestner.internal.text.StandardSplitter;
import org.nestner.internal.text.flair.FlairSplitter;

/**
 * What {@code config.json} says about a model.
 *
 * @param labels outer-first: of two mentions with one range, the earlier label is the parent
 * @param precision the one to compute in when the caller names none and the backend has it
 * @param policies null for a model with one tagger
 * @param keptLabels those that the folder's kept model adds to {@code labels}; none without one
 * @param scripts those that it learned to read, or none if that is not known
 * @param propagation the score from which a name is also found where it recurs, or empty for never
 * @param provenance where the model came from; free-form, and never interpreted
 */
public record ModelConfig(
    List<String> labels,
    String splitter,
    Precision precision,
    NetworkConfig network,
    @Nullable Policies policies,
    List<String> keptLabels,
    Set<UnicodeScript> scripts,
    OptionalDouble propagation,
    JsonNode provenance) {
  /** One with none of the optional keys. */
  public ModelConfig(
      List<String> labels,
      String splitter,
      Precision precision,
      NetworkConfig network,
      @Nullable Policies policies,
      JsonNode provenance) {
    this(
        labels,
        splitter,
        precision,
        network,
        policies,
        List.of(),
        Set.of(),
        OptionalDouble.empty(),
        provenance);
  }

  public static ModelConfig read(JsonObject json) {
    List<String> labels = json.strings("labels");
    if (labels.size() > Limits.LABELS || Set.copyOf(labels).size() < labels.size()) {
      throw json.invalid("labels", "must hold from 1 to " + Limits.LABELS + " different labels");
    }
    NetworkConfig network = readNetwork(json.object("network"), labels);
    if (labels.isEmpty() != network.takesAnyLabel()) {
      throw json.invalid("labels", "must be empty for a GLiNER model, and only then");
    }
    ModelConfig config =
        new ModelConfig(
            labels,
            readSplitter(json, network),
            json.choice("precision", Precision.class),
            network,
            network.taggers() > 1 ? Policies.read(json.object("policies"), labels.size()) : null,
            json.has("keptLabels") ? json.strings("keptLabels") : List.of(),
            json.has("scripts") ? readScripts(json) : Set.of(),
            json.has("propagation")
                ? OptionalDouble.of(json.number("propagation", 0, 1))
                : OptionalDouble.empty(),
            json.has("provenance") ? json.raw("provenance") : Json.object());
    // An unknown key may change what the weights mean, so ignoring it could give wrong answers.
    json.rejectUnknownKeys();
    return config;
  }

  /** Every label that the model can give, in alphabetical order. */
  public List<String> allLabels() {
    return Stream.concat(labels.stream(), keptLabels.stream()).distinct().sorted().toList();
  }

  /** The network in a few words, for reports. */
  public String description() {
    return network.description()
        + (keptLabels.isEmpty() ? "" : "; and a kept model for " + keptLabels.size() + " labels");
  }

  /** Empty for a model with one tagger. */
  public Optional<Policy> defaultPolicy() {
    return Optional.ofNullable(policies).map(Policies::preferred);
  }

  public ObjectNode toJson() {
    ObjectNode json = Json.object();
    json.set("labels", Json.array(labels));
    json.put("splitter", splitter).put("precision", Names.of(precision));
    json.set("network", network.toJson());
    if (policies != null) {
      json.set("policies", policies.toJson());
    }
    if (!keptLabels.isEmpty()) {
      json.set("keptLabels", Json.array(keptLabels));
    }
    if (!scripts.isEmpty()) {
      json.set("scripts", Json.array(scripts.stream().map(Names::of).sorted().toList()));
    }
    propagation.ifPresent(score -> json.put("propagation", score));
    json.set("provenance", provenance);
    return json;
  }

  /** Reads the whole network onto a device, checking every tensor. */
  public Network load(ModelFolder folder, Device device, Precision computeIn) {
    Weights weights = folder.weights();
    Network loaded =
        network.load(new LayerLoader(folder, weights, device, computeIn, ""), labels.size());
    weights.requireAllRead();
    return loaded;
  }

  /** Empty for a network's own splitter, and for one that this release does not have. */
  static Optional<Splitter> splitterNamed(String name) {
    return switch (name) {
      case Splitter.STANDARD -> Optional.of(new StandardSplitter());
      case FlairSplitter.NAME -> Optional.of(new FlairSplitter());
      default -> Optional.empty();
    };
  }

  private static Set<UnicodeScript> readScripts(JsonObject json) {
    Set<UnicodeScript> scripts = EnumSet.noneOf(UnicodeScript.class);
    for (String name : json.strings("scripts")) {
      try {
        scripts.add(UnicodeScript.forName(name.replace('-', '_')));
      } catch (IllegalArgumentException e) {
        throw json.invalid("scripts", "has \"" + name + "\", which is no script of Unicode");
      }
    }
    return scripts;
  }

  private static String readSplitter(JsonObject json, NetworkConfig network) {
    String splitter = json.string("splitter");
    boolean hasOwn = network instanceof ClassifierConfig || network instanceof GlinerConfig;
    if (hasOwn != splitter.equals(Splitter.TOKENIZER)) {
      throw json.invalid(
          "splitter", "must be \"tokenizer\" for a token classifier or GLiNER, and only then");
    }
    if (!splitter.equals(Splitter.TOKENIZER) && splitterNamed(splitter).isEmpty()) {
      throw json.invalid("splitter", "is \"" + splitter + "\", which this release does not have");
    }
    return splitter;
  }

  private static NetworkConfig readNetwork(JsonObject json, List<String> labels) {
    String architecture = json.string("architecture");
    return switch (architecture) {
      case BiLstmConfig.ARCHITECTURE -> BiLstmConfig.read(json);
      case CompactConfig.ARCHITECTURE -> CompactConfig.read(json);
      case SpanConfig.ARCHITECTURE -> SpanConfig.read(json, labels.size());
      case TransformerConfig.ARCHITECTURE -> TransformerConfig.read(json);
      case GlinerConfig.ARCHITECTURE -> GlinerConfig.read(json);
      case FlairConfig.ARCHITECTURE -> FlairConfig.read(json);
      case ClassifierConfig.ARCHITECTURE -> ClassifierConfig.read(json, labels);
      default ->
          throw json.invalid(
              "architecture", "is \"" + architecture + "\", which this release does not have");
    };
  }
}
