package org.nestner.bench.peer;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.nestner.bench.Rig;
import org.nestner.internal.backend.Matrix;
import org.nestner.internal.json.Json;

/** A PyTorch process, {@code serve_torch.py}, behind a pipe. */
public final class TorchGraphs implements Graphs {
  private final Process process;
  private final OutputStream requests;
  private final InputStream answers;

  public TorchGraphs(Path model) {
    process = Python.start("serve_torch.py", model, Rig.THREADS);
    requests = process.getOutputStream();
    answers = process.getInputStream();
  }

  @Override
  public synchronized Matrix run(String graph, List<Feed> inputs) {
    ObjectNode request = Json.object().put("graph", graph);
    ArrayNode described = request.putArray("inputs");
    ByteBuffer values =
        ByteBuffer.allocate(inputs.stream().mapToInt(Feed::bytes).sum()).order(LITTLE_ENDIAN);
    for (Feed input : inputs) {
      ArrayNode shape =
          described.addArray().add(input.name()).add(input.isFloat() ? "<f4" : "<i4").addArray();
      Arrays.stream(input.shape()).forEach(shape::add);
      input.writeTo(values);
      values.position(values.position() + input.bytes());
    }
    try {
      requests.write((request + "\n").getBytes(UTF_8));
      requests.write(values.array());
      requests.flush();
      ByteBuffer shape = read(2);
      Matrix output = Matrix.zeros(shape.getInt(), shape.getInt());
      read(output.values().length).asFloatBuffer().get(output.values());
      return output;
    } catch (IOException e) {
      throw new UncheckedIOException("PyTorch failed in " + graph, e);
    }
  }

  @Override
  public void close() {
    process.destroy();
  }

  private ByteBuffer read(int words) throws IOException {
    byte[] bytes = new byte[Integer.BYTES * words];
    new DataInputStream(answers).readFully(bytes);
    return ByteBuffer.wrap(bytes).order(LITTLE_ENDIAN);
  }
}
