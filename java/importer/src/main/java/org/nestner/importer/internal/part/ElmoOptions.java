package org.nestner.importer.internal.part;

import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.nestner.importer.internal.Failure;
import org.nestner.importer.internal.JsonFiles;
import org.nestner.internal.backend.Activation;
import org.nestner.internal.json.JsonObject;
import org.nestner.internal.network.NetworkConfig;
import org.nestner.internal.network.embed.ElmoConfig;

/** Reads AllenNLP's options for ELMo. */
public final class ElmoOptions {
  private ElmoOptions() {}

  public static ElmoConfig read(Path file, String mix) {
    return read(JsonObject.parse(JsonFiles.bytes(file), new Failure(file)), mix);
  }

  /** The model that the options describe, with its layers mixed as {@link #mix} says. */
  public static ElmoConfig read(JsonObject options, String mix) {
    JsonObject words = options.object("char_cnn");
    JsonObject lstm = options.object("lstm");
    if (!lstm.bool("use_skip_connections")) {
      throw lstm.invalid("use_skip_connections", "must be true");
    }
    int largest = NetworkConfig.LARGEST_SIZE;
    int characters = words.integer("max_characters_per_token", 3, 256);
    int layers = lstm.integer("n_layers", 1, 16);
    if (!List.of("relu", "tanh").contains(words.string("activation"))) {
      throw words.invalid("activation", "must be relu or tanh");
    }
    return new ElmoConfig(
        words.object("embedding").integer("dim", 1, 1024),
        characters,
        filters(words, characters),
        words.choice("activation", Activation.class),
        words.integer("n_highway", 0, 16),
        lstm.integer("projection_dim", 1, largest),
        lstm.integer("dim", 1, largest),
        layers,
        clip(lstm, "cell_clip"),
        clip(lstm, "proj_clip"),
        mix(mix, layers + 1));
  }

  /** The weights for Flair's modes {@code top} and {@code average}, and none for {@code all}. */
  private static List<Double> mix(String mode, int count) {
    return switch (mode) {
      case "top" -> IntStream.rangeClosed(1, count).mapToObj(i -> i == count ? 1.0 : 0.0).toList();
      case "average" -> Collections.nCopies(count, 1.0 / count);
      default -> List.of();
    };
  }

  private static double clip(JsonObject lstm, String key) {
    return lstm.has(key) ? lstm.number(key, 0, Double.MAX_VALUE) : 0;
  }

  private static List<ElmoConfig.Filter> filters(JsonObject words, int characters) {
    List<ElmoConfig.Filter> filters =
        words
            .raw("filters")
            .valueStream()
            .map(pair -> new ElmoConfig.Filter(pair.path(0).asInt(), pair.path(1).asInt()))
            .toList();
    if (filters.isEmpty()
        || filters.stream()
            .anyMatch(each -> each.width() < 1 || each.width() > characters || each.count() < 1)) {
      throw words.invalid("filters", "must list pairs of a width and a count");
    }
    return filters;
  }
}
