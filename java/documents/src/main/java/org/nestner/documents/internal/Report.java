package org.nestner.documents.internal;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Supplier;
import org.nestner.corpus.internal.write.Html;
import org.nestner.documents.internal.format.Edit;
import org.nestner.documents.internal.format.Value;
import org.nestner.redact.Redaction;
import org.nestner.redact.Replacement;
import org.nestner.redact.Span;

/** One page that shows a reviewer what was hidden, and what was doubtful but left readable. */
public final class Report {
  /** In characters of the page, for each of its two lists. A browser can show that much. */
  private static final int LONGEST_LIST = 2 << 20;

  private static final String HEAD =
      """
      <!doctype html>
      <html lang="en">
      <meta charset="utf-8">
      <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
      <meta name="viewport" content="width=device-width">
      <title>Redaction report</title>
      <style>
      body { font: 16px/1.6 system-ui, sans-serif; max-width: 62rem; margin: 2rem auto; padding: 0 1rem; color: #1b1b1b; background: #fff }
      th, td { padding: .1rem 1.5rem .1rem 0; text-align: left; vertical-align: top }
      section { border-top: 1px solid #ccc; padding: .4rem 0 }
      section th, h3 { color: #595959; font-size: .85rem; font-weight: normal; margin: 0 }
      section td { white-space: pre-wrap; overflow-wrap: anywhere; unicode-bidi: plaintext }
      del { background: #e4e9f2; text-decoration-color: #8793a8 }
      ins { background: #24406b; color: #fff; font-size: .75rem; text-decoration: none; padding: .1rem .3rem }
      mark { background: #ffe08a; outline: 1px dashed #8a6100 }
      mark small { font-size: .7rem; padding-left: .3rem }
      </style>
      <h1>Redaction report</h1>
      <p><strong>This page holds the personal data that was hidden. Guard it like the originals.</strong>
      <p><del>Hidden text</del><ins>its replacement</ins> is gone from the output.
      <mark>Doubtful text</mark> and all unmarked text can still be read there.
      """;

  /** Records, as far as there is room for them. */
  private static final class Listing {
    private final StringBuilder html = new StringBuilder();
    private long count;
    private long shown;

    void add(Supplier<String> record) {
      count++;
      if (html.length() < LONGEST_LIST) {
        html.append(record.get());
        shown++;
      }
    }

    String titled(String title) {
      String limit = shown < count ? "<p>Only the first %s are shown.\n".formatted(shown) : "";
      return "<h2>%s: %s</h2>\n%s%s".formatted(title, count, limit, html);
    }
  }

  private final Listing withDoubts = new Listing();
  private final Listing others = new Listing();
  private final Map<String, Long> hidden = new TreeMap<>();
  private final Map<String, Long> doubtful = new TreeMap<>();

  void add(String origin, List<Value> values, Map<Value, Redaction> redactions) {
    List<Value> read = values.stream().filter(redactions::containsKey).toList();
    boolean hasDoubts = false;
    for (Value value : read) {
      Redaction redaction = requireNonNull(redactions.get(value));
      redaction.replacements().forEach(each -> hidden.merge(each.span().label(), 1L, Long::sum));
      redaction.doubtful().forEach(span -> doubtful.merge(span.label(), 1L, Long::sum));
      hasDoubts |= !redaction.doubtful().isEmpty();
    }
    if (!read.isEmpty()) {
      (hasDoubts ? withDoubts : others).add(() -> section(origin, read, redactions));
    }
  }

  /** Writes a file that only its owner can read. It replaces an older one whole, or not at all. */
  public void write(Path file, List<String> warnings) throws IOException {
    Path target = Files.exists(file) ? file.toRealPath() : file.toAbsolutePath();
    // A temporary file is its owner's alone from the start.
    Path draft = Files.createTempFile(target.resolveSibling("."), ".report-", null);
    try {
      Files.writeString(draft, page(warnings));
      Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(draft);
    }
  }

  private String page(List<String> warnings) {
    StringBuilder page = new StringBuilder(HEAD);
    page.append("<table>\n<tr><th>label<th>hidden<th>doubtful\n");
    Set<String> labels = new TreeSet<>(hidden.keySet());
    labels.addAll(doubtful.keySet());
    for (String label : labels) {
      page.append(
          "<tr><td>%s<td>%s<td>%s\n"
              .formatted(
                  Html.of(label),
                  hidden.getOrDefault(label, 0L),
                  doubtful.getOrDefault(label, 0L)));
    }
    page.append("</table>\n").append(warnings.isEmpty() ? "" : "<h2>Warnings</h2>\n");
    warnings.forEach(warning -> page.append("<p>").append(Html.of(warning)).append('\n'));
    return page + withDoubts.titled("Records with doubtful text") + others.titled("Other records");
  }

  private static String section(
      String origin, List<Value> values, Map<Value, Redaction> redactions) {
    StringBuilder html = new StringBuilder("<section><h3>" + Html.of(origin) + "</h3><table>");
    for (Value value : values) {
      html.append("<tr><th>").append(Html.of(value.name())).append("<td>");
      html.append(marked(value.text(), requireNonNull(redactions.get(value))));
    }
    return html.append("</table></section>\n").toString();
  }

  private static String marked(String text, Redaction redaction) {
    List<Edit> marks = new ArrayList<>();
    for (Replacement each : redaction.replacements()) {
      Span span = each.span();
      marks.add(
          new Edit(
              span.start(),
              span.end(),
              "<del>%s</del><ins>%s</ins>"
                  .formatted(Html.of(span.in(text)), Html.of(each.text()))));
    }
    for (Span span : redaction.doubtful()) {
      marks.add(
          new Edit(
              span.start(),
              span.end(),
              "<mark>%s<small>%s?</small></mark>"
                  .formatted(Html.of(span.in(text)), Html.of(span.label()))));
    }
    marks.sort(Comparator.comparingInt(Edit::start));
    StringBuilder html = new StringBuilder();
    int copied = 0;
    for (Edit mark : marks) {
      if (mark.start() >= copied) {
        html.append(Html.of(text.substring(copied, mark.start()))).append(mark.text());
        copied = mark.end();
      }
    }
    return html.append(Html.of(text.substring(copied))).toString();
  }
}
