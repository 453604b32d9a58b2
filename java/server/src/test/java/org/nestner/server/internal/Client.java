package org.nestner.server.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.HttpURLConnection;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URI;
import java.util.List;
import java.util.Map;
import org.nestner.Recognizer;
import org.nestner.redact.Redactor;

/** Calls a server that a test started on the loopback address. */
record Client(URI base) {
  static final ObjectMapper JSON =
      JsonMapper.builder().enable(JsonReadFeature.ALLOW_SINGLE_QUOTES).build();

  record Answer(int status, String body, Map<String, List<String>> headers) {
    JsonNode json() {
      assertThat(status).as(body).isEqualTo(200);
      return parse(body);
    }

    void isRefused(int expected, String phrase) {
      assertThat(status).as(body).isEqualTo(expected);
      assertThat(headers.get("Content-Type")).containsExactly("application/json");
      assertThat(parse(body).path("error").asText()).contains(phrase);
    }
  }

  static InetSocketAddress anyLoopbackPort() {
    return new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
  }

  /** The client of a server with the default models, which all tests share. */
  static Client shared() {
    return Shared.CLIENT;
  }

  static final class Shared {
    static final Server SERVER =
        new Server(
            Recognizer.builder().threads(1).build(),
            Redactor.builder().threads(1).build(),
            anyLoopbackPort(),
            null);
    static final Client CLIENT = new Client(SERVER.start());

    private Shared() {}
  }

  /** Strings may stand in single quotes. */
  static JsonNode parse(String json) {
    try {
      return JSON.readTree(json);
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }

  Answer get(String path, String... headers) {
    return send(path, null, headers);
  }

  Answer post(String path, Object json, String... headers) {
    try {
      return send(
          path, JSON.writeValueAsBytes(json instanceof String text ? parse(text) : json), headers);
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }

  Answer send(String path, byte[] body, String... headers) {
    try {
      HttpURLConnection http = (HttpURLConnection) base.resolve(path).toURL().openConnection();
      http.setReadTimeout(60_000);
      for (int i = 0; i < headers.length; i += 2) {
        http.setRequestProperty(headers[i], headers[i + 1]);
      }
      if (body != null) {
        http.setDoOutput(true);
        http.getOutputStream().write(body);
      }
      int status = http.getResponseCode();
      try (InputStream in = status < 400 ? http.getInputStream() : http.getErrorStream()) {
        return new Answer(status, new String(in.readAllBytes(), UTF_8), http.getHeaderFields());
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Sends these very bytes, and leaves the connection open. */
  Socket open(String request) throws IOException {
    Socket socket = new Socket(base.getHost(), base.getPort());
    socket.setSoTimeout(60_000);
    socket.getOutputStream().write(request.getBytes(UTF_8));
    return socket;
  }

  /** All that the server says until it closes the connection. */
  String raw(String request) throws IOException {
    try (Socket socket = open(request)) {
      return new String(socket.getInputStream().readAllBytes(), UTF_8);
    }
  }
}
