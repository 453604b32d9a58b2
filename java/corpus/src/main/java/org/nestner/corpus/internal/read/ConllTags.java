package org.nestner.corpus.internal.read;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.nestner.corpus.internal.Accents;
import org.nestner.corpus.internal.StoredAnnotation;
import org.nestner.corpus.internal.Warnings;

/**
 * Reads tags in BIO, IOB1, BIOES, BIOUL and BMES, which one rule covers: a mention goes on while
 * its label does, until a tag begins or ends one.
 */
public final class ConllTags {
  public static final String OUTSIDE = "O";

  /** Joins the tags of several mentions in one cell. */
  public static final Pattern JOINT = Pattern.compile("[#|](?=[BIMELSU]-.|O$)");

  private static final class Open {
    final int start;
    final String label;
    int end;

    Open(int start, String label) {
      this.start = start;
      this.label = label;
    }
  }

  private final Warnings warnings;

  /** Whether a B- tag has begun a mention that IOB1 would begin with I-. */
  private boolean needsBeginnings;

  /** Starts on one file. */
  ConllTags(Warnings warnings) {
    this.warnings = warnings;
  }

  static boolean isTag(String cell) {
    return cell.equals(OUTSIDE)
        || (cell.length() > 2 && cell.charAt(1) == '-' && "BIMELSU".indexOf(cell.charAt(0)) >= 0);
  }

  /** Whether the cell stands for no value. */
  static boolean isUnset(String cell) {
    return cell.equals("_") || cell.equals("-");
  }

  /** The mentions of one column, whose cells are tags or unset, in the order that they begin. */
  List<StoredAnnotation> decode(List<String> cells, String origin) {
    List<Open> all = new ArrayList<>();
    List<Open> open = new ArrayList<>();
    for (int at = 0; at < cells.size(); at++) {
      List<Open> next = new ArrayList<>();
      for (String tag : tags(cells.get(at))) {
        char prefix = tag.charAt(0);
        String label = Accents.composed(tag.substring(2));
        boolean continues = "IMEL".indexOf(prefix) >= 0;
        needsBeginnings |= prefix == 'B' && open.isEmpty();
        Open mention = continues ? take(open, label) : null;
        if (mention == null && continues && needsBeginnings) {
          warnings.add(
              "tags that continue no mention, read as beginning one", "the sentence at " + origin);
        }
        if (mention == null) {
          mention = new Open(at, label);
          all.add(mention);
        }
        mention.end = at + 1;
        if ("BIM".indexOf(prefix) >= 0) {
          next.add(mention);
        }
      }
      open = next;
    }
    return all.stream()
        .map(each -> new StoredAnnotation(each.start, each.end, each.label))
        .toList();
  }

  private static List<String> tags(String cell) {
    return cell.length() == 1
        ? List.of()
        : JOINT.splitAsStream(cell).filter(tag -> tag.length() > 2).toList();
  }

  private static @Nullable Open take(List<Open> open, String label) {
    for (int i = 0; i < open.size(); i++) {
      if (open.get(i).label.equals(label)) {
        return open.remove(i);
      }
    }
    return null;
  }
}
