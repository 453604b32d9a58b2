package org.nestner.bench.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URI;
import java.util.Locale;
import java.util.Map;

/**
 * A bare HTTP client. It shares the cores with the server, and a full one costs as much as that.
 */
final class Connection implements AutoCloseable {
  record Answer(int status, String body) {}

  private final URI server;
  private Socket socket = new Socket();
  private InputStream in = InputStream.nullInputStream();

  Connection(URI server) {
    this.server = server;
  }

  static byte[] post(String path, Map<String, ?> json) {
    String body = JsonNodeFactory.instance.pojoNode(json).toString();
    return ("POST "
            + path
            + " HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\nContent-Length: "
            + body.getBytes(UTF_8).length
            + "\r\n\r\n"
            + body)
        .getBytes(UTF_8);
  }

  Answer send(byte[] request) throws IOException {
    if (!socket.isConnected()) {
      socket.connect(new InetSocketAddress(server.getHost(), server.getPort()));
      socket.setTcpNoDelay(true);
      in = new BufferedInputStream(socket.getInputStream());
    }
    socket.getOutputStream().write(request);
    int status = Integer.parseInt(line().substring(9, 12));
    int length = 0;
    boolean closes = false;
    for (String line = line(); !line.isEmpty(); line = line()) {
      String header = line.toLowerCase(Locale.ROOT);
      if (header.startsWith("content-length:")) {
        length = Integer.parseInt(header.substring(header.indexOf(':') + 1).strip());
      }
      closes |= header.equals("connection: close");
    }
    Answer answer = new Answer(status, new String(in.readNBytes(length), UTF_8));
    if (closes) {
      close();
    }
    return answer;
  }

  private String line() throws IOException {
    StringBuilder line = new StringBuilder();
    for (int next; (next = in.read()) != '\n'; line.append((char) next)) {
      if (next < 0) {
        throw new EOFException("The server closed the connection");
      }
    }
    return line.toString().strip();
  }

  /** The next request connects again. */
  @Override
  public void close() throws IOException {
    socket.close();
    socket = new Socket();
  }
}
