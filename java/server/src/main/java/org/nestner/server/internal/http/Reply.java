package org.nestner.server.internal.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;

/** A whole response. */
public final class Reply {
  final int status;
  final String contentType;
  final byte[] body;

  private Reply(int status, String contentType, byte[] body) {
    this.status = status;
    this.contentType = contentType;
    this.body = body;
  }

  public static Reply of(String contentType, String body) {
    return new Reply(200, contentType, body.getBytes(UTF_8));
  }

  public static Reply text(String body) {
    return of("text/plain; charset=utf-8", body);
  }

  public static Reply json(JsonNode body) {
    return new Reply(200, Json.TYPE, Json.write(body));
  }

  /** In Presidio's shape, which is Hugging Face's too. */
  public static Reply error(int status, String message) {
    return new Reply(status, Json.TYPE, Json.write(Json.object().put("error", message)));
  }
}
