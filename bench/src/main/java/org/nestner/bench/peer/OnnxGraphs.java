package org.nestner.bench.peer;

import static java.nio.ByteOrder.nativeOrder;
import static java.util.Objects.requireNonNull;

import ai.onnxruntime.OnnxJavaType;
import ai.onnxruntime.OnnxTensor;
import ai.onnxruntime.OrtEnvironment;
import ai.onnxruntime.OrtException;
import ai.onnxruntime.OrtLoggingLevel;
import ai.onnxruntime.OrtSession;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.nestner.Precision;
import org.nestner.bench.Rig;
import org.nestner.internal.Names;
import org.nestner.internal.backend.Matrix;

/** The files of {@code export_onnx.py} in ONNX Runtime. */
public final class OnnxGraphs implements Graphs {
  private final OrtEnvironment environment;
  private final Map<String, OrtSession> sessions = new HashMap<>();

  // Given heap arrays, the runtime would allocate a direct buffer for every input of every call.
  @SuppressWarnings("ThreadLocalUsage")
  private final ThreadLocal<ByteBuffer> staging =
      ThreadLocal.withInitial(() -> ByteBuffer.allocateDirect(0));

  /**
   * Opens every graph of a folder.
   *
   * @param parallel whether each operator uses all processors, rather than only its caller
   */
  public OnnxGraphs(Path folder, Precision precision, boolean parallel) {
    String suffix = "." + Names.of(precision) + ".onnx";
    environment = Environment.INSTANCE;
    try (OrtSession.SessionOptions options = new OrtSession.SessionOptions();
        DirectoryStream<Path> files = Files.newDirectoryStream(folder, "*" + suffix)) {
      if (parallel) {
        // With a pool each, the sessions' idle threads would spin against each other.
        options.disablePerSessionThreads();
      } else {
        options.setIntraOpNumThreads(1);
      }
      for (Path file : files) {
        String graph = file.getFileName().toString().replace(suffix, "");
        sessions.put(graph, environment.createSession(file.toString(), options));
      }
    } catch (OrtException | IOException e) {
      throw new IllegalStateException("ONNX Runtime cannot open " + folder, e);
    }
  }

  public static String version() {
    return Environment.INSTANCE.getVersion();
  }

  @Override
  public Matrix run(String graph, List<Feed> inputs) {
    Map<String, OnnxTensor> tensors = new HashMap<>();
    try {
      ByteBuffer buffer = stagingFor(inputs);
      for (Feed input : inputs) {
        ByteBuffer own = buffer.slice(buffer.position(), input.bytes()).order(nativeOrder());
        buffer.position(buffer.position() + aligned(input.bytes()));
        input.writeTo(own);
        OnnxJavaType type = input.isFloat() ? OnnxJavaType.FLOAT : OnnxJavaType.INT32;
        tensors.put(input.name(), OnnxTensor.createTensor(environment, own, input.shape(), type));
      }
      try (OrtSession.Result result = requireNonNull(sessions.get(graph)).run(tensors)) {
        OnnxTensor output = (OnnxTensor) result.get(0);
        long[] shape = output.getInfo().getShape();
        return new Matrix((int) shape[0], (int) shape[1], output.getFloatBuffer().array());
      }
    } catch (OrtException e) {
      throw new IllegalStateException("ONNX Runtime failed in " + graph, e);
    } finally {
      tensors.values().forEach(OnnxTensor::close);
    }
  }

  @Override
  public void close() {
    try {
      for (OrtSession session : sessions.values()) {
        session.close();
      }
    } catch (OrtException e) {
      throw new IllegalStateException(e);
    }
  }

  private ByteBuffer stagingFor(List<Feed> inputs) {
    int bytes = 0;
    for (Feed input : inputs) {
      bytes += aligned(input.bytes());
    }
    if (staging.get().capacity() < bytes) {
      staging.set(ByteBuffer.allocateDirect(bytes + bytes / 2).alignedSlice(Long.SIZE));
    }
    return staging.get().clear();
  }

  private static int aligned(int bytes) {
    return (bytes / 128 + 1) * 128;
  }

  private static final class Environment {
    static final OrtEnvironment INSTANCE = open();

    private static OrtEnvironment open() {
      try (OrtEnvironment.ThreadingOptions threads = new OrtEnvironment.ThreadingOptions()) {
        threads.setGlobalIntraOpNumThreads(Rig.THREADS);
        threads.setGlobalInterOpNumThreads(1);
        OrtEnvironment environment =
            OrtEnvironment.getEnvironment(OrtLoggingLevel.ORT_LOGGING_LEVEL_ERROR, "peer", threads);
        environment.setTelemetry(false);
        return environment;
      } catch (OrtException e) {
        throw new IllegalStateException("ONNX Runtime does not start", e);
      }
    }
  }
}
