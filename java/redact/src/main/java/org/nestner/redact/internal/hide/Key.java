package org.nestner.redact.internal.hide;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** The secret from which hashes and surrogates follow. */
public final class Key {
  static final int SHORTEST = 16;

  private static final String ALGORITHM = "HmacSHA256";

  private final SecretKeySpec secret;
  private final boolean given;

  private Key(byte[] bytes, boolean given) {
    this.secret = new SecretKeySpec(bytes, ALGORITHM);
    this.given = given;
  }

  public static Key of(byte[] bytes) {
    if (bytes.length < SHORTEST) {
      throw new IllegalArgumentException(
          "A key needs at least %d bytes, or names can be found by guessing it. This one has %d."
              .formatted(SHORTEST, bytes.length));
    }
    return new Key(bytes, true);
  }

  public static Key random() {
    byte[] bytes = new byte[2 * SHORTEST];
    new SecureRandom().nextBytes(bytes);
    return new Key(bytes, false);
  }

  /** Whether the user chose it, and so expects the same pseudonyms in every run. */
  public boolean isGiven() {
    return given;
  }

  long hash(String text) {
    try {
      Mac mac = Mac.getInstance(ALGORITHM);
      mac.init(secret);
      return ByteBuffer.wrap(mac.doFinal(text.getBytes(UTF_8))).getLong();
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("Every Java runtime has " + ALGORITHM, e);
    }
  }
}
