package org.nestner.corpus.internal.read;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.nestner.internal.json.JsonObject;
import org.nestner.io.internal.Printable;

/** Finds which infon of a BioC annotation is its label. */
final class BioCLabels {
  /** INCEpTION gives the layer as the type, and the label in an infon named for its feature. */
  private static final Pattern LAYER = Pattern.compile("(?:[a-z]\\w*+\\.)++[A-Z]\\w*+");

  private static final Pattern BUILT_IN =
      Pattern.compile("(?:de\\.tudarmstadt\\.ukp|org\\.dkpro)\\..*");
  private static final Pattern CUSTOM = Pattern.compile("(?:webanno\\.)?custom\\..*");

  private BioCLabels() {}

  /** Nothing for an annotation without a label, or of a layer such as tokens or lemmas. */
  static Optional<String> of(JsonObject annotation, @Nullable String given) {
    if (!annotation.has("infons")) {
      return Optional.empty();
    }
    JsonObject infons = annotation.object("infons");
    if (given != null) {
      return value(infons, given);
    }
    String type = value(infons, "type").orElse("");
    boolean isBuiltIn = BUILT_IN.matcher(type).matches();
    boolean isCustom = CUSTOM.matcher(type).matches();
    if (isBuiltIn) {
      return type.endsWith(".NamedEntity") ? value(infons, "value") : Optional.empty();
    }
    if (!type.isEmpty() && !isCustom && !LAYER.matcher(type).matches()) {
      return Optional.of(type);
    }
    Optional<String> usual = value(infons, "label").or(() -> value(infons, "value"));
    List<String> features =
        infons.keys().stream()
            .filter(key -> !key.matches("(?i)type|identifier") && value(infons, key).isPresent())
            .toList();
    if (usual.isPresent() || !(type.isEmpty() || isCustom)) {
      return usual.or(() -> Optional.of(type));
    }
    if (features.size() > 1) {
      throw annotation.invalid(
          "infons",
          "has several that could be the label. --mentions-field names one of "
              + Printable.shortened(String.join(", ", features), 120));
    }
    return features.isEmpty()
        ? Optional.of(type.substring(type.lastIndexOf('.') + 1)).filter(name -> !name.isEmpty())
        : value(infons, features.get(0));
  }

  private static Optional<String> value(JsonObject infons, String name) {
    return infons.keys().stream()
        .filter(key -> key.equalsIgnoreCase(name) && infons.has(key))
        .map(key -> infons.raw(key).asText())
        .filter(value -> !value.isBlank())
        .findFirst();
  }
}
