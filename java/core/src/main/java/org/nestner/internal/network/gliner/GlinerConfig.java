package org.nestner.internal.network.gliner;

import com.fasterxml.jackson.databind.node.ObjectNode;
import org.jspecify.annotations.Nullable;
import org.nestner.internal.Names;
import org.nestner.internal.json.Json;
import org.nestner.internal.json.JsonObject;
import org.nestner.internal.network.LayerLoader;
import org.nestner.internal.network.Network;
import org.nestner.internal.network.NetworkConfig;
import org.nestner.internal.network.transformer.EncoderConfig;

/**
 * A GLiNER model. Its labels are either in a prompt before the text, or have an encoder of their
 * own.
 *
 * @param width of the vectors of words and labels
 * @param lstmLayers over the words, each half as wide in each direction
 * @param longestSpan in words, for the span head
 * @param windowWords the most words that are read at once
 */
public record GlinerConfig(
    EncoderConfig encoder,
    int width,
    WordPooling pooling,
    int lstmLayers,
    Head head,
    int longestSpan,
    int windowWords,
    @Nullable Prompt prompt,
    @Nullable EncoderConfig labelEncoder)
    implements NetworkConfig {
  public static final String ARCHITECTURE = "gliner";

  /** What the names of the label encoder's tensors start with. */
  public static final String LABELS = "labels.";

  public static final String PROJECTION = "projection";
  public static final String LSTM = "lstm";

  /** How words and labels meet. */
  public enum Head {
    /** Each span of up to {@code longestSpan} words is scored. */
    SPAN,
    /** Each word is scored as a start, an end and an inside. */
    TOKEN
  }

  /** How the states of a word's pieces become the word's. */
  public enum WordPooling {
    FIRST,
    LAST,
    MEAN,
    MAX
  }

  /**
   * The prompt is the marker and a name for each label, and then the separator.
   *
   * @param readsMarker whether a label's vector is its marker's, and not its first piece's
   */
  public record Prompt(String marker, String separator, boolean readsMarker) {}

  public static GlinerConfig read(JsonObject json) {
    boolean hasPrompt = !json.has("labelEncoder");
    JsonObject prompt = hasPrompt ? json.object("prompt") : null;
    return new GlinerConfig(
        EncoderConfig.read(json.object("encoder")),
        json.integer("width", 2, LARGEST_SIZE / 8),
        json.choice("pooling", WordPooling.class),
        json.integer("lstmLayers", 0, EncoderConfig.MOST_LAYERS),
        json.choice("head", Head.class),
        json.integer("longestSpan", 1, LARGEST_SIZE),
        json.integer("windowWords", 1, LARGEST_SIZE),
        prompt == null
            ? null
            : new Prompt(
                prompt.string("marker"), prompt.string("separator"), prompt.bool("readsMarker")),
        hasPrompt ? null : EncoderConfig.read(json.object("labelEncoder")));
  }

  @Override
  public int taggers() {
    return 1;
  }

  @Override
  public boolean takesAnyLabel() {
    return true;
  }

  @Override
  public String description() {
    return "%s: an encoder of %s, a %s head, labels %s"
        .formatted(
            ARCHITECTURE,
            encoder.description(),
            Names.of(head),
            labelEncoder == null
                ? "in a prompt"
                : "by an encoder of " + labelEncoder.description());
  }

  @Override
  public ObjectNode toJson() {
    ObjectNode json =
        Json.object()
            .put("architecture", ARCHITECTURE)
            .put("width", width)
            .put("pooling", Names.of(pooling))
            .put("lstmLayers", lstmLayers)
            .put("head", Names.of(head))
            .put("longestSpan", longestSpan)
            .put("windowWords", windowWords);
    if (prompt != null) {
      json.putObject("prompt")
          .put("marker", prompt.marker())
          .put("separator", prompt.separator())
          .put("readsMarker", prompt.readsMarker());
    }
    if (labelEncoder != null) {
      json.set("labelEncoder", labelEncoder.toJson());
    }
    return json.set("encoder", encoder.toJson());
  }

  @Override
  public Network load(LayerLoader loader, int labels) {
    return new GlinerNetwork(this, loader);
  }
}
