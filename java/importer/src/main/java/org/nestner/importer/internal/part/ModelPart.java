package org.nestner.importer.internal.part;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.nestner.Precision;
import org.nestner.importer.internal.container.Checkpoint;
import org.nestner.importer.internal.container.StoredTensor;
import org.nestner.importer.internal.huggingface.PretrainedEncoder;
import org.nestner.internal.backend.Lstm;
import org.nestner.internal.json.Json;
import org.nestner.internal.model.ModelFolderWriter;
import org.nestner.internal.model.Safetensors;
import org.nestner.internal.model.WeightsWriter.Chunks;
import org.nestner.internal.network.LstmLayer;
import org.nestner.internal.network.LstmSizes;
import org.nestner.internal.network.embed.EmbedderStack;
import org.nestner.internal.network.transformer.EncoderConfig;

/**
 * Collects the tensors and files of a network, or of a part of one. Shapes are checked at once, but
 * values stay in their source until they are written.
 */
public final class ModelPart {
  private record Entry(String name, List<Integer> shape, boolean half, Chunks values) {}

  private final List<Entry> tensors;
  private final Map<String, byte[]> files;
  private final String prefix;
  private final String fileSuffix;

  /** An empty network. */
  public ModelPart() {
    this("");
  }

  /** An empty part, whose file names end in a suffix that keeps them apart from other parts'. */
  public ModelPart(String fileSuffix) {
    this(new ArrayList<>(), new TreeMap<>(), "", fileSuffix);
  }

  private ModelPart(
      List<Entry> tensors, Map<String, byte[]> files, String prefix, String fileSuffix) {
    this.tensors = tensors;
    this.files = files;
    this.prefix = prefix;
    this.fileSuffix = fileSuffix;
  }

  /** A view that adds to this network under the names of one of its embedders. */
  public ModelPart embedder(int index) {
    return new ModelPart(tensors, files, prefix + EmbedderStack.tensorPrefix(index), "-" + index);
  }

  /**
   * Hands everything to a writer. In place of fp32, fp16 stays as it is, which loses nothing.
   *
   * @param owner what to put before the name of each tensor
   */
  public void addTo(ModelFolderWriter writer, String owner, Precision storage) {
    files.forEach(writer::file);
    for (Entry tensor : tensors) {
      Precision format = tensor.half() && storage == Precision.FP32 ? Precision.FP16 : storage;
      writer.weights().tensor(owner + tensor.name(), tensor.shape(), format, tensor.values());
    }
  }

  /** Reads all values into memory, so that their source can be closed, and returns a checksum. */
  public String readNow() {
    int checksum = 0;
    for (int i = 0; i < tensors.size(); i++) {
      Entry tensor = tensors.get(i);
      List<float[]> chunks = new ArrayList<>();
      tensor.values().feed(chunks::add);
      tensors.set(i, new Entry(tensor.name(), tensor.shape(), tensor.half(), chunks::forEach));
      checksum = 31 * checksum + hash(chunks);
    }
    for (byte[] file : files.values()) {
      checksum = 31 * checksum + Arrays.hashCode(file);
    }
    return HexFormat.of().toHexDigits(checksum);
  }

  /** Adds a vocabulary, and returns its file's name. */
  public String vocabulary(String kind, List<String> entries) {
    return jsonFile(kind, (Json.array(entries) + "\n").getBytes(UTF_8));
  }

  public void matrix(String name, int rows, int columns, Chunks values) {
    tensors.add(new Entry(prefix + name, List.of(rows, columns), false, values));
  }

  public void values(String name, List<Integer> shape, float[] values) {
    tensors.add(new Entry(prefix + name, shape, false, sink -> sink.accept(values)));
  }

  public void file(String name, byte[] content) {
    files.put(name, content);
  }

  /** Copies a vector or a matrix, which must have the given shape. */
  public void tensor(String name, StoredTensor tensor, int... shape) {
    boolean half = tensor.requireShape(shape).type() == Safetensors.Type.F16;
    tensors.add(new Entry(prefix + name, tensor.shape(), half, tensor::feed));
  }

  /** Copies a vector or a matrix of any size. */
  public void anyTensor(String name, StoredTensor tensor) {
    List<Integer> shape = tensor.shape();
    if (shape.size() == 1 && shape.get(0) > 0) {
      tensor(name, tensor, shape.get(0));
    } else {
      tensor(name, tensor, tensor.rows(), tensor.columns());
    }
  }

  /** Copies an encoder with its tokenizer, and returns the config that names them. */
  public EncoderConfig encoder(PretrainedEncoder encoder) {
    encoder.tensors().forEach((name, tensor) -> anyTensor(EncoderConfig.PREFIX + name, tensor));
    return encoder.config().withTokenizer(jsonFile("tokenizer", encoder.tokenizer().toBytes()));
  }

  /** Copies an {@code nn.Linear}, and returns its number of outputs. */
  public int linear(String name, Checkpoint module, int inputs) {
    StoredTensor weight = module.tensor("weight");
    tensor(name + ".weight", weight, weight.rows(), inputs);
    tensor(name + ".bias", module.tensor("bias"), weight.rows());
    return weight.rows();
  }

  /** Copies an {@code nn.LSTM}, whose sizes are read from its tensors. */
  public LstmSizes lstm(String name, Checkpoint module, int inputs) {
    StoredTensor recurrent = module.tensor("weight_hh_l0");
    int hidden = recurrent.columns();
    if (recurrent.rows() == hidden || recurrent.rows() == 3L * hidden) {
      String kind = recurrent.rows() == hidden ? "plain RNN" : "GRU";
      throw recurrent.invalid("belongs to a " + kind + ", which is not supported; only LSTMs are");
    }
    int layers = 1;
    while (module.has("weight_hh" + LstmLayer.suffix(layers, 0))) {
      layers++;
    }
    LstmSizes sizes = new LstmSizes(hidden, layers, module.has("weight_hh_l0_reverse"));
    int directions = sizes.directions().count();
    int gates = Lstm.GATES * hidden;
    for (int layer = 0; layer < layers; layer++) {
      for (int direction = 0; direction < directions; direction++) {
        String suffix = LstmLayer.suffix(layer, direction);
        int width = layer == 0 ? inputs : directions * hidden;
        tensor(name + ".weight_ih" + suffix, module.tensor("weight_ih" + suffix), gates, width);
        tensor(name + ".weight_hh" + suffix, module.tensor("weight_hh" + suffix), gates, hidden);
        tensor(name + ".bias_ih" + suffix, module.tensor("bias_ih" + suffix), gates);
        tensor(name + ".bias_hh" + suffix, module.tensor("bias_hh" + suffix), gates);
      }
    }
    return sizes;
  }

  /** The hash of all values as one array, however they are cut. */
  private static int hash(List<float[]> chunks) {
    int hash = 1;
    for (float[] chunk : chunks) {
      for (float value : chunk) {
        hash = 31 * hash + Float.hashCode(value);
      }
    }
    return hash;
  }

  private String jsonFile(String kind, byte[] content) {
    String file = kind + fileSuffix + ".json";
    files.put(file, content);
    return file;
  }
}
