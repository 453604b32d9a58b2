package org.nestner.corpus.internal.read;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.nestner.corpus.Annotation;
import org.nestner.corpus.internal.Accents;
import org.nestner.corpus.internal.Warnings;
import org.nestner.io.internal.Printable;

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
    boolean isIllFormed;

    Open(int start, String label) {
      this.start = start;
      this.label = label;
    }
  }

  private final Warnings warnings;
  private final boolean isStrict;

  /** Whether the file is not IOB1 or IO, in which a mention begins with I-. */
  private boolean needsBeginnings;

  private boolean needsEnds;

  /** Starts on one file. */
  ConllTags(Context context) {
    this.warnings = context.readsMentions() ? context.warnings() : new Warnings();
    this.isStrict = context.options().strictTags();
    this.needsBeginnings = isStrict;
  }

  /** Notes that the file's tags have no prefixes of their own, so that no run is ill-formed. */
  void allowAnyRun() {
    needsBeginnings = false;
  }

  /** Learns the file's scheme from consecutive cells of one column. */
  void observe(List<String> cells) {
    boolean follows = false;
    for (String cell : cells) {
      char prefix = cell.length() > 2 && isTag(cell) ? cell.charAt(0) : 'O';
      needsEnds |= "ELSU".indexOf(prefix) >= 0;
      needsBeginnings |= needsEnds || (prefix == 'B' && !follows);
      follows = prefix != 'O';
    }
  }

  static boolean isTag(String cell) {
    return cell.equals(OUTSIDE)
        || (cell.length() > 2 && cell.charAt(1) == '-' && "BIMELSU".indexOf(cell.charAt(0)) >= 0);
  }

  /** Whether the cell stands for no value. */
  static boolean isUnset(String cell) {
    return cell.equals("_") || cell.equals("-") || cell.equals("*");
  }

  /** The mentions of one column, whose cells are tags or unset, in the order that they begin. */
  List<Annotation> decode(List<String> cells, String origin) {
    observe(cells);
    List<Open> all = new ArrayList<>();
    List<Open> open = new ArrayList<>();
    for (int at = 0; at < cells.size(); at++) {
      List<Open> next = new ArrayList<>();
      for (String tag : tags(cells.get(at))) {
        char prefix = tag.charAt(0);
        String label = Accents.composed(tag.substring(2));
        boolean continues = "IMEL".indexOf(prefix) >= 0;
        Open mention = continues ? take(open, label) : null;
        if (mention == null) {
          mention = new Open(at, label);
          all.add(mention);
          if (continues && needsBeginnings) {
            illFormed(
                mention, "tags that continue no mention", "read as beginning one", tag, origin);
          }
        }
        mention.end = at + 1;
        if ("BIM".indexOf(prefix) >= 0) {
          next.add(mention);
        }
      }
      leftOpen(open, cells, origin);
      open = next;
    }
    leftOpen(open, cells, origin);
    return all.stream()
        .filter(each -> !(isStrict && each.isIllFormed))
        .map(each -> new Annotation(each.start, each.end, each.label))
        .toList();
  }

  private void leftOpen(List<Open> mentions, List<String> cells, String origin) {
    for (Open mention : mentions) {
      if (needsEnds && !mention.isIllFormed) {
        illFormed(
            mention,
            "mentions that no tag ends",
            "read as far as they go",
            cells.get(mention.end - 1),
            origin);
      }
    }
  }

  private void illFormed(Open mention, String fault, String repair, String tag, String origin) {
    mention.isIllFormed = true;
    warnings.add(
        fault + ", " + (isStrict ? "left out" : repair + " (--strict-tags leaves them out)"),
        Printable.quote(tag) + " in the sentence at " + origin);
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
