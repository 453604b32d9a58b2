package org.nestner.corpus.internal.write;

import java.io.IOException;
import java.io.Writer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.nestner.corpus.Annotation;
import org.nestner.corpus.Document;
import org.nestner.internal.nesting.Parents;
import org.nestner.io.internal.Printable;

/** Draws each document's nesting as a tree, for a terminal. */
public final class TreeWriter implements DocumentWriter {
  private static final int LONGEST_HEADING = 200;

  private record Branch(int mark, String indent, boolean isLast) {}

  private final Writer out;
  private boolean first = true;

  public TreeWriter(Writer out) {
    this.out = out;
  }

  @Override
  public void write(Document document) throws IOException {
    out.write((first ? "" : "\n") + heading(document) + "\n");
    first = false;
    int[] parents = document.parents();
    Map<Integer, List<Integer>> children = new HashMap<>();
    for (int i = 0; i < parents.length; i++) {
      children.computeIfAbsent(parents[i], unused -> new ArrayList<>()).add(i);
    }
    if (children.isEmpty()) {
      out.write("└─ (no mentions)\n");
    }
    // Not recursion, since a file can nest deeper than the stack.
    Deque<Branch> pending = new ArrayDeque<>();
    push(pending, children.getOrDefault(Parents.NONE, List.of()), "");
    while (!pending.isEmpty()) {
      Branch branch = pending.pop();
      out.append(branch.indent()).append(branch.isLast() ? "└─ " : "├─ ");
      out.write(describe(document, document.annotations().get(branch.mark())));
      push(
          pending,
          children.getOrDefault(branch.mark(), List.of()),
          branch.indent() + (branch.isLast() ? "   " : "│  "));
    }
  }

  private static void push(Deque<Branch> pending, List<Integer> siblings, String indent) {
    for (int i = siblings.size() - 1; i >= 0; i--) {
      pending.push(new Branch(siblings.get(i), indent, i == siblings.size() - 1));
    }
  }

  private static String describe(Document document, Annotation annotation) {
    Float score = annotation.score();
    String basis = score == null ? "" : String.format(Locale.ROOT, " %.2f", score);
    String note =
        Printable.line(annotation.label()) + (annotation.rule() != null ? " by rule" : basis);
    return Printable.line(document.text(annotation)) + "  [" + note + "]\n";
  }

  /** The text if it is short, and otherwise where it came from and how it begins. */
  private static String heading(Document document) {
    String text = document.text();
    if (text.codePointCount(0, text.length()) <= LONGEST_HEADING) {
      return Printable.line(text);
    }
    String start = text.substring(0, text.offsetByCodePoints(0, LONGEST_HEADING));
    return Printable.line(document.origin() + ": " + start) + "…";
  }
}
