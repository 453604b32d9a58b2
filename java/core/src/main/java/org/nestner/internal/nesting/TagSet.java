package org.nestner.internal.nesting;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.nestner.internal.backend.CrfScores;
import org.nestner.internal.backend.Matrix;

/**
 * The tags of a scheme over some labels. Tag 0 is {@code O}; then each label has {@code B} and
 * {@code I}, and in BIOES also {@code E} and {@code S}.
 *
 * @param importedRules if not null, they replace that order and can only decode
 */
public record TagSet(Scheme scheme, int labels, @Nullable SpanRules importedRules) {
  public static final int OUTSIDE = 0;

  private static final int BEGIN = 0;
  private static final int INSIDE = 1;
  private static final int END = 2;
  private static final int SINGLE = 3;

  public TagSet(Scheme scheme, int labels) {
    this(scheme, labels, null);
  }

  /** The tags of a model that another library trained. */
  public static TagSet imported(SpanRules rules, int labels) {
    return new TagSet(Scheme.BIOES, labels, rules);
  }

  public int size() {
    return importedRules != null ? importedRules.size() : 1 + labels * roles();
  }

  /** The tags of spans that do not overlap. */
  public int[] encode(Collection<Span> layer, int length) {
    int[] tags = new int[length];
    for (Span span : layer) {
      int base = 1 + span.label() * roles();
      Arrays.fill(tags, span.start(), span.end(), base + INSIDE);
      tags[span.start()] = base + BEGIN;
      if (scheme == Scheme.BIOES) {
        tags[span.end() - 1] = base + (span.length() == 1 ? SINGLE : END);
      }
    }
    return tags;
  }

  /** The spans that tags spell. A tag that cannot continue the open span starts a new one. */
  public List<Span> decode(int[] tags) {
    if (importedRules != null) {
      return importedRules.decode(tags);
    }
    List<Span> spans = new ArrayList<>();
    for (int start = 0, end; start < tags.length; start = end) {
      end = start + 1;
      if (tags[start] != OUTSIDE) {
        while (end < tags.length && continues(tags[end - 1], tags[end])) {
          end++;
        }
        spans.add(new Span(start, end, label(tags[start])));
      }
    }
    return spans;
  }

  /** Copies learned scores, forbidding whatever would make a tag sequence ill-formed. */
  public CrfScores constrain(Matrix transitions, float[] start, float[] end) {
    Matrix moves = new Matrix(size(), size(), transitions.values().clone());
    float[] first = start.clone();
    float[] last = end.clone();
    int[] groups = new int[size()];
    for (int tag = 0; tag < size(); tag++) {
      groups[tag] = label(tag);
      first[tag] += penalty(OUTSIDE, tag);
      last[tag] += penalty(tag, OUTSIDE);
      for (int next = 0; next < size(); next++) {
        moves.values()[tag * size() + next] += penalty(tag, next);
      }
    }
    return new CrfScores(moves, first, last, groups);
  }

  private float penalty(int from, int to) {
    boolean mustContinue = scheme == Scheme.BIOES && isOpen(from);
    boolean allowed = !(mustContinue || isContinuation(to)) || continues(from, to);
    return allowed ? 0 : Float.NEGATIVE_INFINITY;
  }

  private boolean continues(int from, int to) {
    return isOpen(from) && isContinuation(to) && label(from) == label(to);
  }

  private boolean isOpen(int tag) {
    return role(tag) == BEGIN || role(tag) == INSIDE;
  }

  private boolean isContinuation(int tag) {
    return role(tag) == INSIDE || role(tag) == END;
  }

  private int role(int tag) {
    return tag == OUTSIDE ? -1 : (tag - 1) % roles();
  }

  private int label(int tag) {
    return tag == OUTSIDE ? -1 : (tag - 1) / roles();
  }

  private int roles() {
    return scheme == Scheme.BIO ? 2 : 4;
  }
}
