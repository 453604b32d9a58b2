package org.nestner.corpus.internal;

import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import org.nestner.Mention;

/** Draws each document's nesting as a tree, for a terminal. */
public final class TreeWriter implements MentionWriter {
  private static final int LONGEST_HEADING = 200;

  private final Writer out;
  private boolean first = true;

  public TreeWriter(Writer out) {
    this.out = out;
  }

  @Override
  public void write(Document document, List<Mention> mentions) throws IOException {
    out.write((first ? "" : "\n") + heading(document) + "\n");
    first = false;
    List<Mention> roots = new ArrayList<>();
    IdentityHashMap<Mention, List<Mention>> children = new IdentityHashMap<>();
    for (Mention mention : mentions) {
      mention
          .parent()
          .map(parent -> children.computeIfAbsent(parent, unused -> new ArrayList<>()))
          .orElse(roots)
          .add(mention);
    }
    if (roots.isEmpty()) {
      out.write("└─ (no mentions)\n");
    }
    writeBranches(roots, children, "");
  }

  private void writeBranches(
      List<Mention> siblings, IdentityHashMap<Mention, List<Mention>> children, String indent)
      throws IOException {
    for (int i = 0; i < siblings.size(); i++) {
      Mention mention = siblings.get(i);
      boolean last = i == siblings.size() - 1;
      out.write(
          String.format(
              Locale.ROOT,
              "%s%s %s  [%s %.2f]\n",
              indent,
              last ? "└─" : "├─",
              printable(mention.text()),
              printable(mention.label()),
              mention.score()));
      writeBranches(
          children.getOrDefault(mention, List.of()), children, indent + (last ? "   " : "│  "));
    }
  }

  /** The text if it is short, and otherwise where it came from and how it begins. */
  private static String heading(Document document) {
    String text = document.content().joined();
    if (text.codePointCount(0, text.length()) <= LONGEST_HEADING) {
      return printable(text);
    }
    String start = text.substring(0, text.offsetByCodePoints(0, LONGEST_HEADING));
    return printable(document.origin() + ": " + start) + "…";
  }

  /** One line, without the control characters that would let a text command the terminal. */
  private static String printable(String text) {
    return text.replaceAll("[\\s\\u0085\\u2028\\u2029]+", " ")
        .strip()
        .replaceAll("[\\p{Cc}\\u202A-\\u202E\\u2066-\\u2069]", "\uFFFD");
  }
}
