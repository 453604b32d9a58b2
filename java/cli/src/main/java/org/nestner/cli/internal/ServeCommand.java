package org.nestner.cli.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.nestner.Backend;
import org.nestner.NestnerException;
import org.nestner.Recognizer;
import org.nestner.corpus.Rules;
import org.nestner.internal.FileErrors;
import org.nestner.io.internal.KeyFile;
import org.nestner.redact.Hiding;
import org.nestner.redact.Redactor;
import org.nestner.server.internal.Server;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "serve",
    description =
        "Recognizes, redacts and restores over HTTP, for its own clients, Presidio's and Hugging"
            + " Face's, with a page to try it on.",
    footerHeading = "%nExamples:%n",
    footer = {
      "  nestner serve",
      "  nestner serve --host 0.0.0.0 --port 5002 --token-file token.txt"
    })
final class ServeCommand implements Callable<Integer> {
  private final Streams streams;

  @Option(
      names = "--port",
      paramLabel = "N",
      description = "Default: ${DEFAULT-VALUE}. 0 takes any free port.")
  private int port = 8080;

  @Option(
      names = "--host",
      paramLabel = "ADDRESS",
      description = "Default: ${DEFAULT-VALUE}. Any but a loopback address needs a token.")
  private String host = "127.0.0.1";

  @Option(
      names = "--token-file",
      paramLabel = "FILE",
      description = "Holds the token that clients must send. Default: the variable NESTNER_TOKEN.")
  private @Nullable Path tokenFile;

  @Option(
      names = "--model",
      paramLabel = "NAME|DIR",
      description =
          "Recognize with this model and not english, and also redact what it finds. Repeat it to"
              + " run several.")
  private List<String> models = new ArrayList<>();

  @Option(
      names = "--rules",
      paramLabel = "FILE",
      description =
          "Also find and redact these phrases and regular expressions. It may be repeated.")
  private List<Path> ruleFiles = new ArrayList<>();

  @Option(
      names = "--key",
      paramLabel = "FILE",
      description = "Holds the secret, of 16 bytes or more, for hashes and stable surrogates.")
  private @Nullable Path keyFile;

  @Option(
      names = "--backend",
      paramLabel = "NAME",
      description = "auto (default), cuda, simd or ejml.")
  private Backend backend = Backend.AUTO;

  @Option(
      names = "--threads",
      paramLabel = "N",
      description = "Threads for one request. Default: 1, which serves the most requests.")
  private int threads = 1;

  ServeCommand(Streams streams) {
    this.streams = streams;
  }

  @Override
  public Integer call() throws IOException {
    InetSocketAddress address = new InetSocketAddress(host, port);
    if (address.isUnresolved()) {
      throw new NestnerException("There is no address called " + host + ".");
    }
    String token =
        tokenFile == null
            ? System.getenv("NESTNER_TOKEN")
            : new String(read(tokenFile), UTF_8).replace("\uFEFF", "").strip();
    List<Rules> rules = ruleFiles.stream().map(Rules::read).toList();

    CompletableFuture<Void> stopping = new CompletableFuture<>();
    CompletableFuture<Void> stopped = new CompletableFuture<>();
    try (Recognizer recognizer = recognizer(rules);
        Redactor redactor = redactor(rules);
        Server server = new Server(recognizer, redactor, address, token)) {
      URI url = server.start();
      Runtime.getRuntime()
          .addShutdownHook(
              new Thread(
                  () -> {
                    stopping.complete(null);
                    stopped.join();
                  }));
      server.warmUp();
      streams.print("Ready at " + url + "\n");
      stopping.join();
    } finally {
      stopped.complete(null);
    }
    return 0;
  }

  private Recognizer recognizer(List<Rules> rules) {
    Recognizer.Builder builder = Recognizer.builder().backend(backend).threads(threads);
    models.forEach(builder::model);
    rules.forEach(builder::source);
    return builder.build();
  }

  private Redactor redactor(List<Rules> rules) {
    Redactor.Builder builder =
        Redactor.builder().backend(backend).threads(threads).hiding(Hiding.PLACEHOLDER);
    // A redactor has english already.
    models.stream().filter(model -> !model.equals("english")).forEach(builder::model);
    rules.forEach(builder::source);
    return (keyFile == null ? builder : builder.key(read(keyFile))).build();
  }

  private static byte[] read(Path file) {
    try {
      return KeyFile.read(file);
    } catch (IOException e) {
      throw new NestnerException("Cannot read " + file + ": " + FileErrors.reason(e) + ".", e);
    }
  }
}
