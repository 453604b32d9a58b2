package org.nestner.server.internal.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.InetAddress;
import java.security.MessageDigest;
import java.util.Base64;
import java.util.regex.Pattern;
import org.eclipse.jetty.http.HttpFields;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.HttpURI;
import org.jspecify.annotations.Nullable;

/** Decides who is answered: programs on this machine, or else whoever has the token. */
public final class Guard {
  private static final Pattern TOKEN = Pattern.compile("[!-~]{16,}");
  private static final Pattern LOOPBACK_NAME =
      Pattern.compile("(?i)localhost|127(\\.\\d{1,3}){3}|\\[(::|(0:){7})1]");

  private final byte @Nullable [] token;

  /** Throws {@link IllegalArgumentException} if the address needs a token, or the token is weak. */
  public Guard(InetAddress address, @Nullable String token) {
    if (token == null && !address.isLoopbackAddress()) {
      throw new IllegalArgumentException(
          "Other machines can reach %s, so it needs a token. Set NESTNER_TOKEN, or give --token-file."
              .formatted(address.getHostAddress()));
    }
    if (token != null && !TOKEN.matcher(token).matches()) {
      throw new IllegalArgumentException(
          "The token must be at least 16 ASCII characters, with no spaces.");
    }
    this.token = token == null ? null : token.getBytes(UTF_8);
  }

  void check(String method, HttpURI uri, HttpFields headers, boolean isProbe) {
    // A web page can point its own name at this machine. It cannot learn the token that way.
    if (token == null && !LOOPBACK_NAME.matcher(String.valueOf(uri.getHost())).matches()) {
      throw new Refusal(
          403,
          "Without a token, Host must be localhost or a loopback address. See docs/server.md.");
    }
    if (method.equals("POST") && isFromAnotherSite(headers)) {
      throw new Refusal(403, "Requests from pages of other sites are refused.");
    }
    if (token != null
        && !isProbe
        && !MessageDigest.isEqual(credential(headers.get(HttpHeader.AUTHORIZATION)), token)) {
      throw new Refusal(
          401,
          "Send the token as \"Authorization: Bearer TOKEN\", or as the password of any user.");
    }
  }

  private static boolean isFromAnotherSite(HttpFields headers) {
    String site = headers.get("Sec-Fetch-Site");
    if (site != null) {
      return !site.equals("same-origin") && !site.equals("none");
    }
    String origin = headers.get(HttpHeader.ORIGIN);
    return origin != null && !origin.endsWith("://" + headers.get(HttpHeader.HOST));
  }

  /** Basic is for browsers, and for clients that take nothing but a URL. */
  private static byte[] credential(@Nullable String authorization) {
    String[] parts = String.valueOf(authorization).split(" +", 2);
    if (parts.length == 2 && parts[0].equalsIgnoreCase("Bearer")) {
      return parts[1].getBytes(UTF_8);
    }
    if (parts.length == 2 && parts[0].equalsIgnoreCase("Basic")) {
      try {
        String pair = new String(Base64.getDecoder().decode(parts[1]), UTF_8);
        return pair.substring(pair.indexOf(':') + 1).getBytes(UTF_8);
      } catch (IllegalArgumentException notBase64) {
        return new byte[0];
      }
    }
    return new byte[0];
  }
}
