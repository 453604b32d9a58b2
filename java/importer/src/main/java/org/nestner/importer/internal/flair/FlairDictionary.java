package org.nestner.importer.internal.flair;

import java.util.List;
import org.nestner.importer.internal.container.Pickled;

/** Reads a {@code flair.data.Dictionary}. */
final class FlairDictionary {
  private FlairDictionary() {}

  static List<String> items(Pickled dictionary) {
    List<Pickled> items = dictionary.get("idx2item").list();
    if (items.isEmpty()) {
      throw dictionary.invalid("is empty");
    }
    return items.stream().map(Pickled::string).toList();
  }
}
