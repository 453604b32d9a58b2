package org.nestner.internal;

import java.util.Collection;
import java.util.EnumSet;
import java.util.Locale;
import java.util.stream.Collectors;

/** The spelling of enum constants in files, flags and messages: {@code outside-in}. */
public final class Names {
  private Names() {}

  public static String of(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  public static String list(Collection<? extends Enum<?>> constants) {
    return constants.stream().map(Names::of).collect(Collectors.joining(", "));
  }

  /** Throws {@link IllegalArgumentException}, with the choices, for an unknown name. */
  public static <E extends Enum<E>> E parse(Class<E> type, String name) {
    for (E constant : type.getEnumConstants()) {
      if (of(constant).equalsIgnoreCase(name)) {
        return constant;
      }
    }
    throw new IllegalArgumentException(
        "\"" + name + "\" is not one of " + list(EnumSet.allOf(type)));
  }
}
