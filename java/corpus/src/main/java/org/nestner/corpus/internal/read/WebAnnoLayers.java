package org.nestner.corpus.internal.read;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** Which columns of a WebAnno file hold mentions, going by its header. */
final class WebAnnoLayers {
  /** After a row's number, its offsets and its token. */
  static final int FIRST_COLUMN = 3;

  private static final String SPAN_LAYER = "#T_SP=";
  private static final String NAMED_ENTITY = "NamedEntity";

  /** The built-in layers, such as lemmas and word classes. */
  private static final String BUILT_IN = "de.tudarmstadt.ukp.dkpro.";

  /**
   * A column, counted from 0.
   *
   * @param feature empty for a layer that has none, whose name is then the label
   */
  record Column(int index, String layer, String feature) {
    String layerName() {
      return layer.substring(layer.lastIndexOf('.') + 1);
    }

    private String description() {
      return (index + 1) + " is " + layerName() + (feature.isEmpty() ? "" : "'s " + feature);
    }
  }

  private WebAnnoLayers() {}

  static List<Column> of(List<String> sample, String file, Context context) {
    List<Column> all = declared(sample);
    if (!context.options().tagColumns().isEmpty()) {
      return context.options().tagColumns().stream()
          .map(
              number ->
                  all.stream()
                      .filter(each -> each.index() == number - 1)
                      .findFirst()
                      .orElse(new Column(number - 1, "", "value")))
          .toList();
    }
    List<Column> custom =
        all.stream()
            .filter(
                each -> !each.layer().startsWith(BUILT_IN) && !each.feature().equals("identifier"))
            .filter(each -> !each.feature().startsWith("ROLE_") && !each.feature().contains("."))
            .toList();
    List<Column> named =
        all.stream()
            .filter(each -> each.layerName().equals(NAMED_ENTITY) && each.feature().equals("value"))
            .toList();
    if (!named.isEmpty() && !named.containsAll(custom)) {
      context.warn(
          "WebAnno files with custom layers, of which only NamedEntity is read",
          file + ". " + choice(all));
    }
    if (!named.isEmpty() || custom.size() == 1) {
      return named.isEmpty() ? custom : named;
    }
    if (custom.isEmpty() && !context.requiresMentions()) {
      context.warn("WebAnno files that declare no layer of mentions", file + ". " + choice(all));
      return List.of();
    }
    throw new BadRecord(
        file,
        "its header declares "
            + (custom.isEmpty()
                ? "no layer of mentions. "
                : "several features that could be the label. ")
            + choice(all));
  }

  private static List<Column> declared(List<String> sample) {
    List<Column> all = new ArrayList<>();
    for (String line : sample) {
      if (line.startsWith(SPAN_LAYER)) {
        List<String> names = List.of(line.strip().substring(SPAN_LAYER.length()).split("\\|"));
        for (String feature : names.size() > 1 ? names.subList(1, names.size()) : List.of("")) {
          all.add(
              new Column(FIRST_COLUMN + all.size(), names.isEmpty() ? "" : names.get(0), feature));
        }
      }
    }
    return all;
  }

  private static String choice(List<Column> all) {
    return "--tag-columns names the columns to read"
        + (all.isEmpty()
            ? ""
            : all.stream().map(Column::description).collect(Collectors.joining(", ", ": ", "")));
  }
}
