package org.nestner.internal.pipeline;

import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.nestner.Mention;
import org.nestner.internal.text.Input;

/** Tells which mentions of a document are of one name. */
public final class Entities {
  private static final Set<String> LEGAL_FORMS =
      Set.of(
          "inc",
          "incorporated",
          "corp",
          "corporation",
          "co",
          "ltd",
          "limited",
          "llc",
          "llp",
          "plc",
          "gmbh",
          "ag",
          "sa",
          "nv");

  /** An entity is any object; only its identity counts. The keys start with a label. */
  private final Map<String, Object> byName = new HashMap<>();

  private final Map<String, Object> byShortForm = new HashMap<>();
  private final Input input;

  private Entities(Input input) {
    this.input = input;
  }

  /** Each mention's entity, numbered from 1 in order of first appearance. */
  public static int[] number(List<Mention> mentions, Input input) {
    int[] numbers = new int[mentions.size()];
    Object[] people = People.of(mentions, input);
    Entities others = new Entities(input);
    IdentityHashMap<Object, Integer> numberOf =
        new IdentityHashMap<>(Math.min(numbers.length, 1024));
    for (int i = 0; i < numbers.length; i++) {
      Object entity = people[i] != null ? people[i] : others.entityOf(mentions.get(i));
      numbers[i] = numberOf.computeIfAbsent(entity, unused -> numberOf.size() + 1);
    }
    return numbers;
  }

  private Object entityOf(Mention mention) {
    List<String> words = essential(NameWords.of(mention.text()));
    String key = key(mention, words.isEmpty() ? mention.text() : String.join(" ", words));
    Object longForm = Acronyms.looksLikeOne(mention.text()) ? byShortForm.get(key) : null;
    Object entity = byName.get(key);
    if (entity == null) {
      entity = longForm != null ? longForm : new Object();
      byName.put(key, entity);
      if (words.size() > 1 && Character.isLetter(words.get(0).charAt(0))) {
        for (String initials : Acronyms.initials(words)) {
          byShortForm.put(key(mention, initials), entity);
        }
      }
    }
    Object defined = entity;
    if (input.isText()) {
      Acronyms.definedAfter(mention, input.original())
          .ifPresent(
              form -> byName.put(key(mention, String.join(" ", NameWords.of(form))), defined));
    }
    return entity;
  }

  private static String key(Mention mention, String name) {
    return mention.label() + '\n' + name;
  }

  /** Without a leading article or a firm's legal form. */
  private static List<String> essential(List<String> words) {
    int from = words.size() > 1 && words.get(0).equals("the") ? 1 : 0;
    int to = words.size();
    while (to - from > 1 && LEGAL_FORMS.contains(words.get(to - 1))) {
      to--;
    }
    return words.subList(from, to);
  }
}
