package org.nestner.server.internal.http;

/** Ends a request with a status and a message. The message goes to the client, never to a log. */
public final class Refusal extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final int status;

  public Refusal(int status, String message) {
    super(message, null, false, false);
    this.status = status;
  }

  /** The request is JSON, but asks for something wrong or impossible. */
  public static Refusal invalid(String message) {
    return new Refusal(422, message);
  }

  public static Refusal tooLarge(String message) {
    return new Refusal(413, message);
  }

  static Refusal busy() {
    return new Refusal(429, "The server is busy. Try again shortly.");
  }

  Reply reply() {
    return Reply.error(status, String.valueOf(getMessage()));
  }
}
