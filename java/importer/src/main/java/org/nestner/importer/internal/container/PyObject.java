package org.nestner.importer.internal.container;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a pickle says about a Python object: how it would be made, and what it would be filled with.
 * It is never made. A plain {@code dict} is one of these too.
 */
final class PyObject {
  /** The name of a class or a function. */
  record Global(String module, String name) {}

  static final Global DICT = new Global("builtins", "dict");

  final Object maker;
  final List<?> arguments;
  Object state = Unpickler.NONE;

  // Keys and values alternate. Nothing is hashed: keys may be cyclic, and a file of word vectors
  // has a million small dicts.
  private List<Object> items = List.of();

  PyObject(Object maker, List<?> arguments) {
    this.maker = maker;
    this.arguments = arguments;
  }

  /** The name of the class or function, without its module; empty if it has none. */
  String name() {
    return maker instanceof Global global ? global.name() : "";
  }

  void addItems(List<Object> keysAndValues) {
    if (items.isEmpty()) {
      items = new ArrayList<>(keysAndValues);
    } else {
      items.addAll(keysAndValues);
    }
  }

  int size() {
    return items.size() / 2;
  }

  Object key(int index) {
    return items.get(2 * index);
  }

  Object value(int index) {
    return items.get(2 * index + 1);
  }

  @Nullable Object item(String key) {
    for (int index = size() - 1; index >= 0; index--) {
      if (key.equals(key(index))) {
        return value(index);
      }
    }
    return null;
  }
}
