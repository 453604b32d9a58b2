package org.nestner.server.internal.http;

/** Counts a reply as it is made, since a small request can ask for a huge one. */
public final class ReplySize {
  private long size;

  /** Refuses the request once the total is past the limit. */
  public void add(long more) {
    size += more;
    if (size > Limits.REPLY_BYTES) {
      throw Refusal.tooLarge(
          "The reply would be larger than %d MiB. Split the request."
              .formatted(Limits.REPLY_BYTES >> 20));
    }
  }

  /** Counts a string, and gives it back. */
  public String count(String part) {
    add(part.length());
    return part;
  }
}
