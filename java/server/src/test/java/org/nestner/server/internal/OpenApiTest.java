package org.nestner.server.internal;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.nestner.server.internal.http.Route;

/** Keeps the description in step with the server. */
class OpenApiTest {
  private final Client client = Client.shared();
  private final JsonNode api = client.get("/openapi.json").json();
  private final List<Route> routes = Client.Shared.SERVER.routes();

  @Test
  void describesEveryRouteAndNoOther() {
    List<String> described = new ArrayList<>();
    for (Map.Entry<String, JsonNode> path : api.path("paths").properties()) {
      names(path.getValue()).forEach(method -> described.add(method + " " + path.getKey()));
    }

    assertThat(routes)
        .map(route -> route.method().toLowerCase(Locale.ROOT) + " " + route.path())
        .containsExactlyInAnyOrderElementsOf(described);
    assertThat(routes)
        .allSatisfy(
            route -> assertThat(operation(route).has("security")).isEqualTo(route.isProbe()));
  }

  @Test
  void describesTheMembersThatEachRouteTakes() {
    assertThat(routes)
        .filteredOn(route -> route.method().equals("POST"))
        .isNotEmpty()
        .allSatisfy(
            route -> {
              String members = String.join(", ", names(body(route).at("/schema/properties")));
              client.post(route.path(), "{'unknown': 1}").isRefused(422, ": " + members + ".");
            });
  }

  @Test
  void everyExampleGetsTheReplyThatIsDescribed() {
    for (Route route : routes) {
      JsonNode schema = operation(route).at("/responses/200/content/application~1json/schema");
      if (!schema.isMissingNode()) {
        JsonNode reply =
            (route.method().equals("GET")
                    ? client.get(route.path())
                    : client.post(route.path(), body(route).get("example")))
                .json();
        assertThat(fits(reply, schema)).as("%s gave %s", route.path(), reply).isTrue();
      }
    }
  }

  /** Stricter than JSON Schema, in that a member must be described. */
  private boolean fits(JsonNode value, JsonNode schema) {
    if (schema.has("$ref")) {
      return fits(value, api.requiredAt(schema.path("$ref").asText().substring(1)));
    }
    if (schema.has("anyOf")) {
      return schema.path("anyOf").valueStream().anyMatch(choice -> fits(value, choice));
    }
    String type = value.isInt() ? "integer" : value.getNodeType().name().toLowerCase(Locale.ROOT);
    return schema.path("type").toString().contains(type)
        && schema.path("required").valueStream().allMatch(name -> value.has(name.asText()))
        && (!value.isArray()
            || value.valueStream().allMatch(item -> fits(item, schema.path("items"))))
        && (!schema.has("properties")
            || names(value).stream()
                .allMatch(name -> fits(value.get(name), schema.path("properties").path(name))));
  }

  private JsonNode operation(Route route) {
    return api.path("paths").path(route.path()).path(route.method().toLowerCase(Locale.ROOT));
  }

  private JsonNode body(Route route) {
    return operation(route).at("/requestBody/content/application~1json");
  }

  private static List<String> names(JsonNode object) {
    return object.properties().stream().map(Map.Entry::getKey).toList();
  }
}
