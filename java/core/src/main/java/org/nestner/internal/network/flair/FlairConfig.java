package org.nestner.internal.network.flair;

import org.nestner.internal.json.JsonObject;
import org.nestner.internal.network.NetworkConfig;

/** The config of an imported Flair tagger. */
public final class FlairConfig {
  public static final String ARCHITECTURE = "flair";

  private FlairConfig() {}

  public static NetworkConfig read(JsonObject json) {
    throw json.invalid("architecture", "is not supported yet");
  }
}
