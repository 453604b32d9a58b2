package org.nestner.redact.internal.find;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.nestner.UnreadableInputException;
import org.nestner.redact.Field;
import org.nestner.redact.Findings;
import org.nestner.redact.Span;
import org.nestner.redact.internal.text.DecodedText;
import org.nestner.redact.internal.text.Placeholders;

/** Finds the personal data in records: first in each field alone, and then in the whole. */
public final class Detector {
  private final Recognizers recognizers;
  private final Placeholders placeholders;
  private final boolean keepsOtherScripts;

  public Detector(Recognizers recognizers, boolean keepsOtherScripts) {
    this.recognizers = recognizers;
    this.placeholders = new Placeholders(recognizers.labels());
    this.keepsOtherScripts = keepsOtherScripts;
  }

  /** A record whose fields have been read. */
  public static final class Reading {
    private final List<Evidence> fields;

    private Reading(List<Evidence> fields) {
      this.fields = fields;
    }

    /**
     * A result for each field.
     *
     * @param earlier what other records of a corpus or a conversation have shown
     */
    public List<Findings> settle(Recurrences earlier) {
      Recurrences own = Recurrences.inRecord();
      for (Evidence field : fields) {
        for (Span span : field.all()) {
          own.learn(span.in(field.passage.text()), span.label(), span.score());
        }
      }
      return fields.stream().map(field -> settle(field, List.of(own, earlier))).toList();
    }

    private static Findings settle(Evidence field, List<Recurrences> known) {
      String text = field.passage.text();
      // A recurrence comes before the models, so that one name has one label throughout.
      List<Span> all = new ArrayList<>(field.certain);
      known.forEach(each -> each.findWords(text, field.words, all::add));
      all.addAll(field.likely);
      known.forEach(each -> each.findWithinWords(field.words, all::add));
      all.removeIf(field.wanted.negate());
      List<Span> hidden = Overlaps.resolve(text, all, Set.copyOf(field.certain));
      BitSet covered = new BitSet();
      hidden.forEach(span -> covered.set(span.start(), span.end()));
      List<Span> doubtful =
          field.doubtful.stream()
              .map(span -> Edges.wholeWords(text, span))
              .filter(span -> covered.get(span.start(), span.end()).isEmpty())
              .toList();
      DecodedText decoded = field.passage.decoded();
      return new Findings(
          decoded.inOriginal(hidden),
          decoded.inOriginal(Overlaps.resolve(text, doubtful, Set.of())));
    }
  }

  public List<Reading> read(List<? extends List<Field>> records, Selection selection) {
    // Tables and logs repeat their values, and each is read once.
    Map<Field, Evidence> distinct = new LinkedHashMap<>();
    List<Reading> readings = new ArrayList<>(records.size());
    for (List<Field> record : records) {
      List<Evidence> fields = new ArrayList<>(record.size());
      for (Field field : record) {
        fields.add(distinct.computeIfAbsent(field, unused -> open(field, selection)));
      }
      readings.add(new Reading(fields));
    }
    List<Evidence> all = List.copyOf(distinct.values());
    try {
      recognizers.read(all);
    } catch (UnreadableInputException e) {
      Evidence culprit = all.get(e.index());
      int record =
          readings.stream().map(each -> each.fields.contains(culprit)).toList().indexOf(true);
      throw new UnreadableInputException(record, e.problem());
    }
    all.forEach(Evidence::conclude);
    return readings;
  }

  private Evidence open(Field field, Selection selection) {
    Evidence evidence = new Evidence(new Passage(field), selection, placeholders);
    evidence.passage.keyedValue().ifPresent(evidence::addPattern);
    (keepsOtherScripts ? evidence.doubtful : evidence.likely)
        .addAll(evidence.passage.otherScripts());
    return evidence;
  }
}
