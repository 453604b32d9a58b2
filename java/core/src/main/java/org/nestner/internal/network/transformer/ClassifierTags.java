package org.nestner.internal.network.transformer;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.nestner.internal.Limits;
import org.nestner.internal.backend.CrfScores;
import org.nestner.internal.backend.Matrix;
import org.nestner.internal.nesting.Scheme;
import org.nestner.internal.nesting.Span;
import org.nestner.internal.nesting.TagSet;

/**
 * The tags of a token classifier, such as {@code B-PER}, placed in a {@link TagSet}. {@code L-} and
 * {@code U-} mean {@code E-} and {@code S-}; a tag without a prefix means {@code I-}.
 */
public final class ClassifierTags {
  private static final String OUTSIDE = "O";
  private static final Pattern PREFIXED = Pattern.compile("([BIESLU])-(.+)", Pattern.DOTALL);

  private record Parsed(char role, String label) {}

  private final List<String> names;
  private final List<String> labels;
  private final TagSet tags;
  private final int[] places;

  /** Throws what {@code failure} makes of a list that cannot be decoded. */
  public ClassifierTags(List<String> names, Function<String, ? extends RuntimeException> failure) {
    List<Parsed> parsed =
        names.stream().filter(name -> !name.equals(OUTSIDE)).map(ClassifierTags::parse).toList();
    this.names = names;
    this.labels = parsed.stream().map(Parsed::label).distinct().toList();
    if (labels.isEmpty() || labels.size() > Limits.LABELS) {
      throw failure.apply("must have tags for 1 to " + Limits.LABELS + " labels");
    }
    boolean marksEnds = parsed.stream().anyMatch(tag -> tag.role() != 'B' && tag.role() != 'I');
    this.tags = new TagSet(marksEnds ? Scheme.BIOES : Scheme.BIO, labels.size());
    this.places = names.stream().mapToInt(this::place).toArray();
    if (Arrays.stream(places).distinct().count() < places.length) {
      throw failure.apply("has two tags that mean the same");
    }
  }

  /** The tags in the order of the classifier's rows. */
  public List<String> names() {
    return names;
  }

  /** The labels, in the order of their first tags. */
  public List<String> labels() {
    return labels;
  }

  public TagSet tagSet() {
    return tags;
  }

  /** The tag of the tag set that a row of the classifier scores. */
  public int place(int row) {
    return places[row];
  }

  /** A CRF that is a softmax for each word, over the tags that the classifier has. */
  CrfScores softmax() {
    int size = tags.size();
    float[] entering = new float[size];
    Arrays.fill(entering, Float.NEGATIVE_INFINITY);
    Arrays.stream(places).forEach(tag -> entering[tag] = 0);
    Matrix moves = Matrix.stack(Collections.nCopies(size, Matrix.row(entering)));
    int[] groups = tags.constrain(moves, entering, entering).groups();
    return new CrfScores(moves, entering, new float[size], groups);
  }

  private static Parsed parse(String name) {
    Matcher parts = PREFIXED.matcher(name);
    return parts.matches() ? new Parsed(name.charAt(0), parts.group(2)) : new Parsed('I', name);
  }

  private int place(String name) {
    if (name.equals(OUTSIDE)) {
      return TagSet.OUTSIDE;
    }
    Parsed tag = parse(name);
    int label = labels.indexOf(tag.label());
    // A mention of three words and one of a single word spell B, I, E and S.
    int[] spelled = tags.encode(List.of(new Span(0, 3, label), new Span(3, 4, label)), 4);
    return switch (tag.role()) {
      case 'B' -> spelled[0];
      case 'I' -> spelled[1];
      case 'E', 'L' -> spelled[2];
      default -> spelled[3];
    };
  }
}
