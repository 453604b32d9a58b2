package org.nestner.integrations.internal;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.nestner.Mention;
import org.nestner.OffsetUnit;
import org.nestner.Options;
import org.nestner.Recognizer;
import org.nestner.redact.Mapping;
import org.nestner.redact.Redaction;
import org.nestner.redact.Redactor;
import org.nestner.redact.Replacement;
import org.nestner.redact.Span;

/**
 * A batch of texts from Python. A call through JPype costs more than a word does, so a batch comes
 * and goes as one array of bytes. Offsets count code points. python/nestner/_wire.py is the other
 * side.
 */
public final class PythonBridge {
  private static final ObjectMapper JSON = new ObjectMapper();

  private final List<String> texts;

  /**
   * Reads a JSON array of strings.
   *
   * @param length their total length, as Python counts it
   */
  public PythonBridge(byte[] json, long length) throws IOException {
    texts = List.of(JSON.readValue(json, String[].class));
    if (texts.stream().mapToLong(text -> text.codePointCount(0, text.length())).sum() != length) {
      throw new IllegalArgumentException(
          "A text holds the two halves of a surrogate pair as two characters. Join them with"
              + " text.encode('utf-16', 'surrogatepass').decode('utf-16').");
    }
  }

  /**
   * Gives, in big-endian order: for each text, its number of mentions; for each mention, its start,
   * end, kind, score, entity and parent; then JSON with the kinds and any alternatives. A kind is a
   * label, a source and a rule. A parent is a mention's index in the batch, or -1.
   */
  public byte[] recognize(Recognizer recognizer, Options options) throws IOException {
    List<List<Mention>> found =
        recognizer.recognizeAll(texts, options.offsets(OffsetUnit.CODE_POINTS));
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    DataOutputStream out = new DataOutputStream(bytes);
    for (List<Mention> mentions : found) {
      out.writeInt(mentions.size());
    }
    Map<List<String>, Integer> kinds = new LinkedHashMap<>();
    IdentityHashMap<Mention, Integer> indices = new IdentityHashMap<>();
    List<List<Mention.Alternative>> alternatives = new ArrayList<>();
    for (List<Mention> mentions : found) {
      for (Mention mention : mentions) {
        List<String> kind = List.of(mention.label(), mention.source(), mention.rule().orElse(""));
        kinds.putIfAbsent(kind, kinds.size());
        out.writeInt(mention.start());
        out.writeInt(mention.end());
        out.writeInt(kinds.getOrDefault(kind, 0));
        out.writeFloat(mention.score());
        out.writeInt(mention.entity());
        out.writeInt(mention.parent().map(indices::get).orElse(-1));
        indices.put(mention, indices.size());
        if (options.alternatives() > 0) {
          alternatives.add(mention.alternatives());
        }
      }
    }
    out.write(JSON.writeValueAsBytes(List.of(kinds.keySet(), alternatives)));
    return bytes.toByteArray();
  }

  /** Gives JSON: for each text, its redacted form, its replacements and its doubtful spans. */
  public byte[] redact(Redactor redactor, @Nullable Mapping mapping) throws IOException {
    List<Redaction> redactions =
        mapping == null ? redactor.redactAll(texts) : redactor.redactAll(texts, mapping);
    List<List<Object>> rows = new ArrayList<>();
    for (int i = 0; i < texts.size(); i++) {
      Redaction redaction = redactions.get(i);
      List<Span> hidden = redaction.replacements().stream().map(Replacement::span).toList();
      rows.add(
          List.of(
              redaction.text(),
              rowsOf(hidden, texts.get(i)),
              redaction.replacements().stream().map(Replacement::text).toList(),
              rowsOf(redaction.doubtful(), texts.get(i))));
    }
    return JSON.writeValueAsBytes(rows);
  }

  /** Gives a JSON array of the restored texts. */
  public byte[] restore(Mapping mapping) throws IOException {
    return JSON.writeValueAsBytes(texts.stream().map(mapping::restore).toList());
  }

  /** Counts on from the span before, so that a long text is read once. */
  private static List<List<Object>> rowsOf(List<Span> spans, String text) {
    List<List<Object>> rows = new ArrayList<>();
    int unit = 0;
    int start = 0;
    for (Span span : spans) {
      start +=
          span.start() >= unit
              ? text.codePointCount(unit, span.start())
              : -text.codePointCount(span.start(), unit);
      unit = span.start();
      int end = start + text.codePointCount(unit, span.end());
      rows.add(List.of(start, end, span.label(), span.score()));
    }
    return rows;
  }
}
