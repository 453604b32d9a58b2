package org.nestner.server.internal.http;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * One endpoint.
 *
 * @param isProbe whether it answers without the token
 * @param answer takes the body of a POST, on a worker, or the query of a GET, on Jetty's selector
 *     thread, where it must be quick
 */
public record Route(String method, String path, boolean isProbe, Function<Members, Reply> answer) {
  public static Route post(String path, Function<Members, JsonNode> answer) {
    return new Route("POST", path, false, answer.andThen(Reply::json));
  }

  public static Route get(String path, Function<Members, Reply> answer) {
    return new Route("GET", path, false, answer);
  }

  public static Route constant(String path, Reply reply) {
    return get(path, unused -> reply);
  }

  public static Route probe(String path, Supplier<Reply> answer) {
    return new Route("GET", path, true, unused -> answer.get());
  }
}
