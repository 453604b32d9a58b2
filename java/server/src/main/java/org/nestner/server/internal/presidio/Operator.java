package org.nestner.server.internal.presidio;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.security.SecureRandom;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BinaryOperator;
import javax.crypto.Cipher;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.nestner.server.internal.http.Members;
import org.nestner.server.internal.http.Refusal;

/**
 * One of Presidio's ways to change a span.
 *
 * @param change takes the span's text and its entity type
 */
record Operator(String name, BinaryOperator<String> change) {
  static final List<String> ANONYMIZERS =
      List.of("replace", "redact", "mask", "hash", "keep", "encrypt");
  static final List<String> DEANONYMIZERS = List.of("decrypt", "deanonymize_keep");
  static final Operator DEFAULT = new Operator("replace", (text, type) -> "<" + type + ">");

  private static final SecureRandom RANDOM = new SecureRandom();
  private static final int LEAST_SALT_BYTES = 16;
  private static final int RANDOM_SALT_BYTES = 32;
  private static final int BLOCK_BYTES = 16;

  static Operator read(Members json, List<String> available) {
    String name = json.string("type").orElseThrow(() -> json.missing("type"));
    if (name.equals("custom")) {
      throw new Refusal(400, "Custom type anonymizer is not supported");
    }
    if (!available.contains(name)) {
      throw json.mustBe("type", "one of " + String.join(", ", available));
    }
    return new Operator(
        name,
        switch (name) {
          case "replace" -> replace(json.only("type", "new_value"));
          case "mask" -> mask(json.only("type", "masking_char", "chars_to_mask", "from_end"));
          case "hash" -> hash(json.only("type", "hash_type", "salt"));
          case "encrypt" -> encrypt(key(json));
          case "decrypt" -> decrypt(key(json));
          default -> {
            json.only("type");
            yield (text, type) -> name.equals("redact") ? "" : text;
          }
        });
  }

  private static BinaryOperator<String> replace(Members json) {
    String value = json.string("new_value").orElse("");
    return value.isEmpty() ? DEFAULT.change : (text, type) -> value;
  }

  private static BinaryOperator<String> mask(Members json) {
    String mask = json.string("masking_char").orElseThrow(() -> expected("masking_char"));
    int most = json.integer("chars_to_mask").orElseThrow(() -> expected("chars_to_mask"));
    boolean fromEnd = json.flag("from_end").orElseThrow(() -> expected("from_end"));
    if (mask.codePointCount(0, mask.length()) > 1) {
      throw Refusal.invalid("Invalid input, masking_char must be a character");
    }
    // Presidio would mask nothing, where the client surely meant all.
    if (most < 0) {
      throw json.mustBe("chars_to_mask", "0 or more");
    }
    return (text, type) -> {
      int count = Math.min(most, text.codePointCount(0, text.length()));
      return fromEnd
          ? text.substring(0, text.offsetByCodePoints(text.length(), -count)) + mask.repeat(count)
          : mask.repeat(count) + text.substring(text.offsetByCodePoints(0, count));
    };
  }

  private static BinaryOperator<String> hash(Members json) {
    String algorithm =
        switch (json.string("hash_type").orElse("sha256")) {
          case "sha256" -> "SHA-256";
          case "sha512" -> "SHA-512";
          default -> throw json.mustBe("hash_type", "sha256 or sha512");
        };
    Optional<byte[]> salt = json.string("salt").map(given -> given.getBytes(UTF_8));
    if (salt.isPresent() && salt.get().length < LEAST_SALT_BYTES) {
      throw json.mustBe("salt", "at least " + LEAST_SALT_BYTES + " bytes long");
    }
    return (text, type) -> {
      try {
        MessageDigest digest = MessageDigest.getInstance(algorithm);
        digest.update(text.getBytes(UTF_8));
        return HexFormat.of()
            .formatHex(digest.digest(salt.orElseGet(() -> random(RANDOM_SALT_BYTES))));
      } catch (NoSuchAlgorithmException e) {
        throw new IllegalStateException(e);
      }
    };
  }

  private static SecretKeySpec key(Members json) {
    byte[] key =
        json.only("type", "key").string("key").orElseThrow(() -> expected("key")).getBytes(UTF_8);
    if (!Set.of(16, 24, 32).contains(key.length)) {
      throw Refusal.invalid("Invalid input, key must be of length 128, 192 or 256 bits");
    }
    return new SecretKeySpec(key, "AES");
  }

  /** Presidio's format: URL-safe Base64 of a random IV, and then AES-CBC with PKCS #7 padding. */
  private static BinaryOperator<String> encrypt(SecretKeySpec key) {
    return (text, type) -> {
      try {
        byte[] iv = random(BLOCK_BYTES);
        ByteArrayOutputStream sealed = new ByteArrayOutputStream();
        sealed.writeBytes(iv);
        sealed.writeBytes(cipher(Cipher.ENCRYPT_MODE, key, iv).doFinal(text.getBytes(UTF_8)));
        return Base64.getUrlEncoder().encodeToString(sealed.toByteArray());
      } catch (GeneralSecurityException e) {
        throw new IllegalStateException(e);
      }
    };
  }

  /** Like Presidio, it takes either alphabet of Base64. */
  private static BinaryOperator<String> decrypt(SecretKeySpec key) {
    return (text, type) -> {
      try {
        byte[] sealed = Base64.getDecoder().decode(text.replace('-', '+').replace('_', '/'));
        if (sealed.length < 2 * BLOCK_BYTES) {
          throw undecryptable(type);
        }
        byte[] plain =
            cipher(Cipher.DECRYPT_MODE, key, sealed)
                .doFinal(sealed, BLOCK_BYTES, sealed.length - BLOCK_BYTES);
        return UTF_8.newDecoder().decode(ByteBuffer.wrap(plain)).toString();
      } catch (GeneralSecurityException | CharacterCodingException | IllegalArgumentException e) {
        throw undecryptable(type);
      }
    };
  }

  private static Cipher cipher(int mode, SecretKeySpec key, byte[] startingWithIv)
      throws GeneralSecurityException {
    Cipher cipher = Cipher.getInstance("AES/CBC/PKCS5Padding");
    cipher.init(mode, key, new IvParameterSpec(startingWithIv, 0, BLOCK_BYTES));
    return cipher;
  }

  private static byte[] random(int length) {
    byte[] bytes = new byte[length];
    RANDOM.nextBytes(bytes);
    return bytes;
  }

  private static Refusal undecryptable(String type) {
    return Refusal.invalid(
        "A span of type " + type + " cannot be decrypted. Check the key and the offsets.");
  }

  private static Refusal expected(String parameter) {
    return Refusal.invalid("Expected parameter " + parameter);
  }
}
