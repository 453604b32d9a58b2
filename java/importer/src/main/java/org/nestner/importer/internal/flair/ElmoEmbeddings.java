package org.nestner.importer.internal.flair;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import org.nestner.importer.internal.Failure;
import org.nestner.importer.internal.container.Pickled;
import org.nestner.importer.internal.part.ElmoOptions;
import org.nestner.importer.internal.part.ModelPart;
import org.nestner.internal.backend.Lstm;
import org.nestner.internal.json.Json;
import org.nestner.internal.json.JsonObject;
import org.nestner.internal.network.embed.ElmoConfig;

/**
 * Copies an {@code ELMoEmbeddings}. AllenNLP's modules are pickled in it, outside the state dict.
 */
final class ElmoEmbeddings {
  private ElmoEmbeddings() {}

  static ElmoConfig copy(Pickled settings, Failure failure, ModelPart part) {
    Pickled model = settings.get("ee").get("elmo_bilm");
    Pickled words = model.get("_token_embedder");
    String name = settings.string("name", "");
    ElmoConfig config =
        ElmoOptions.read(
            options(words.get("_options"), failure), name.substring(name.lastIndexOf('-') + 1));
    int features = config.features();
    part.tensor(
        ElmoConfig.CHARACTERS,
        words.get("_char_embedding_weights").tensor(),
        ElmoConfig.CHARACTER_ROWS,
        config.characterWidth());
    for (int i = 0; i < config.filters().size(); i++) {
      ElmoConfig.Filter filter = config.filters().get(i);
      String convolution = ElmoConfig.convolution(i);
      Pickled module = words.get(convolution);
      part.tensor(
          convolution + ".weight",
          module.get("weight").tensor().convolutionAsMatrix(),
          filter.count(),
          filter.width() * config.characterWidth());
      part.tensor(convolution + ".bias", module.get("bias").tensor(), filter.count());
    }
    for (int i = 0; i < config.highways(); i++) {
      linear(
          words.get("_highways").get("_layers").get(Integer.toString(i)),
          part,
          ElmoConfig.highway(i),
          2 * features,
          features);
    }
    linear(words.get("_projection"), part, ElmoConfig.PROJECTION, config.state(), features);
    for (int i = 0; i < 2 * config.layers(); i++) {
      String cell = ElmoConfig.cell(i / 2, i % 2 == 1);
      copyCell(model.get("_elmo_lstm").get(cell.replace(".", "")), config, part, cell);
    }
    return config;
  }

  private static void copyCell(Pickled cell, ElmoConfig config, ModelPart part, String name) {
    int gates = Lstm.GATES * config.cells();
    part.tensor(
        name + "input_linearity.weight",
        cell.get("input_linearity").get("weight").tensor(),
        gates,
        config.state());
    linear(cell.get("state_linearity"), part, name + "state_linearity", gates, config.state());
    part.tensor(
        name + "state_projection.weight",
        cell.get("state_projection").get("weight").tensor(),
        config.state(),
        config.cells());
  }

  private static void linear(Pickled module, ModelPart part, String name, int outputs, int inputs) {
    part.tensor(name + ".weight", module.get("weight").tensor(), outputs, inputs);
    part.tensor(name + ".bias", module.get("bias").tensor(), outputs);
  }

  private static JsonObject options(Pickled options, Failure failure) {
    ObjectNode words = options.get("char_cnn").toJson();
    ArrayNode filters = words.putArray("filters");
    for (Pickled pair : options.get("char_cnn").get("filters").list()) {
      filters
          .addArray()
          .add(pair.list().get(0).integer(1, 256))
          .add(pair.list().get(1).integer(1, 1 << 13));
    }
    ObjectNode json = Json.object();
    json.set("char_cnn", words);
    json.set("lstm", options.get("lstm").toJson());
    return JsonObject.of(json, failure);
  }
}
