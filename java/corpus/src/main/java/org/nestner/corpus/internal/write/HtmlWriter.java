package org.nestner.corpus.internal.write;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.Writer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.Locale;
import org.nestner.corpus.Annotation;
import org.nestner.corpus.Document;
import org.nestner.io.internal.Printable;

/** Writes one self-contained page, which draws nesting as labelled bars under the text. */
public final class HtmlWriter implements DocumentWriter {
  private final Writer out;
  private final Legend legend = new Legend();
  private final String script = resource("page.js");
  private long documents;
  private boolean hasPasses;

  public HtmlWriter(Writer out) throws IOException {
    this.out = out;
    // Even if a text escaped its quoting, the policy would let it run nothing and fetch nothing.
    out.write(
        """
        <!doctype html>
        <html>
        <meta charset="utf-8">
        <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-%s'">
        <meta name="viewport" content="width=device-width, initial-scale=1">
        <title>Mentions</title>
        <style>%s</style>
        <main>
        """
            .formatted(digest(script), resource("page.css")));
  }

  @Override
  public void write(Document document) throws IOException {
    documents++;
    for (Annotation mark : document.annotations()) {
      legend.count(mark.label());
      hasPasses |= mark.pass() != null;
    }

    out.write("<article id=\"d" + documents + "\"><h2><a href=\"#d" + documents + "\">");
    out.write(Html.of(Printable.line(document.id().orElse(Long.toString(documents)))));
    out.write("</a></h2><p dir=\"auto\">");
    new BarDrawing(out, document.asText(), legend).write();
    out.write("</p></article>\n");
  }

  /** The legend is known last and shown first, so that a corpus is never held in memory. */
  @Override
  public void finish() throws IOException {
    String totals = counted(legend.mentions(), "mention") + " in " + counted(documents, "document");
    String key = hasPasses ? " · <b>1</b> the pass that found it" : "";
    out.write(
        """
        </main>
        %s<header lang="en"><nav aria-label="Labels">
        %s
        </nav><p>%s</p></header>
        <div id="tip" role="tooltip" hidden></div>
        <script>%s</script>
        </html>
        """
            .formatted(legend.styles(), legend.buttons(), totals + key, script));
  }

  private static String counted(long count, String noun) {
    return String.format(Locale.ROOT, "%,d %s%s", count, noun, count == 1 ? "" : "s");
  }

  private static String resource(String name) throws IOException {
    try (InputStream in = requireNonNull(HtmlWriter.class.getResourceAsStream(name))) {
      // A browser hashes a script with its line ends normalised.
      return new String(in.readAllBytes(), UTF_8).replace("\r\n", "\n");
    }
  }

  private static String digest(String text) {
    try {
      return Base64.getEncoder()
          .encodeToString(MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8)));
    } catch (NoSuchAlgorithmException e) {
      throw new AssertionError("Every Java has SHA-256", e);
    }
  }
}
