package org.nestner.server.internal.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.Base64;
import java.util.List;
import org.eclipse.jetty.http.HttpFields;
import org.eclipse.jetty.http.HttpURI;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A guard only reads addresses and headers, so nothing here opens a socket. */
class GuardTest {
  private static final String TOKEN = "sixteen-letters!";
  private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();

  private static int status(String token, String host, String... headers) {
    HttpFields.Mutable fields = HttpFields.build().put("Host", host);
    for (int i = 0; i < headers.length; i += 2) {
      fields.put(headers[i], headers[i + 1]);
    }
    try {
      new Guard(LOOPBACK, token).check("POST", HttpURI.from("http://" + host + "/"), fields, false);
      return 200;
    } catch (Refusal refusal) {
      return refusal.reply().status;
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"0.0.0.0", "::", "192.0.2.1", "2001:db8::1"})
  void otherAddressNeedsAToken(String literal) throws UnknownHostException {
    InetAddress address = InetAddress.getByName(literal);

    assertThatThrownBy(() -> new Guard(address, null)).hasMessageContaining("needs a token");
    assertThatThrownBy(() -> new Guard(address, "")).hasMessageContaining("at least 16");
    assertThat(new Guard(address, TOKEN)).isNotNull();
  }

  @ParameterizedTest
  @CsvSource({
    "localhost:8080, 200", "LOCALHOST, 200", "127.0.0.1:1, 200", "[::1]:8080, 200",
    "site.example, 403", "127.0.0.1.example, 403", "localhost.example:8080, 403", "192.0.2.1, 403"
  })
  void withoutATokenOnlyLoopbackNamesAreServed(String host, int expected) {
    assertThat(status(null, host)).isEqualTo(expected);
  }

  @Test
  void tokenIsABearerOrAPassword() {
    String basic = "Basic " + Base64.getEncoder().encodeToString(("any:" + TOKEN).getBytes(UTF_8));

    assertThat(status(TOKEN, "ner.example", "Authorization", "bearer " + TOKEN)).isEqualTo(200);
    assertThat(status(TOKEN, "ner.example", "Authorization", basic)).isEqualTo(200);
    assertThat(status(TOKEN, "localhost")).isEqualTo(401);
    assertThat(List.of("Bearer", "Bearer " + TOKEN + "x", "Basic ?", TOKEN))
        .allMatch(wrong -> status(TOKEN, "localhost", "Authorization", wrong) == 401);
  }

  @ParameterizedTest
  @CsvSource({
    "Origin, http://localhost:8080, 200",
    "Origin, http://localhost:3000, 403",
    "Origin, null, 403",
    "Sec-Fetch-Site, same-origin, 200",
    "Sec-Fetch-Site, same-site, 403"
  })
  void pagesOfOtherSitesAreRefused(String header, String value, int expected) {
    assertThat(status(null, "localhost:8080", header, value)).isEqualTo(expected);
    assertThat(status(TOKEN, "localhost:8080", header, value, "Authorization", "Bearer " + TOKEN))
        .isEqualTo(expected);
  }
}
