package org.nestner.corpus.internal.read;

import java.io.IOException;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;
import org.nestner.corpus.Document;

/** Reads CoNLL columns: a token a line, and a document for each sentence. */
final class ConllParser implements Parser {
  private static final String NAMED_START = ConllLayout.DOCUMENT_START + " FILE ";

  private final LineReader lines;
  private final Context context;
  private final ConllLayout layout;
  private final ConllTags tags;
  private final OptionalInt sentenceColumn;
  private boolean isInPreamble = true;
  private @Nullable String fileName;
  private int sentenceInFile;
  private @Nullable ConllText text;

  ConllParser(LineReader lines, Context context) throws IOException {
    this.lines = lines;
    this.context = context;
    this.tags = new ConllTags(context);
    ConllDialect dialect = new ConllDialect(lines.peekSample(), context.options());
    dialect.applyTo(lines);
    this.layout = ConllLayout.of(dialect.sample(), context.options());
    this.sentenceColumn = ConllHeader.of(dialect.sample()).sentence();
    if (context.readsMentions()) {
      checkTags(dialect);
    }
  }

  private void checkTags(ConllDialect dialect) {
    if (dialect.mayHaveSpacedLabels()) {
      throw new BadRecord(
          lines.name(),
          "what follows its tags may be more columns, or the rest of labels that hold a space. For"
              + " labels, separate the columns with tabs; for columns, name the tags' with"
              + " --tag-columns");
    }
    List<List<String>> columns = ConllLayout.columnsOf(dialect.sample());
    boolean hasMisc =
        layout.isConllU()
            && columns.get(columns.size() - 1).stream().anyMatch(ConllMisc::hasMentions);
    if (layout.tags().isEmpty() && !hasMisc) {
      boolean endsInNumbers =
          columns.size() > 1
              && columns.get(columns.size() - 1).stream()
                  .allMatch(cell -> ConllLayout.number(cell) >= 0);
      String problem = "no column holds tags, such as O and B-PER, between tabs or spaces";
      if (context.requiresMentions()) {
        throw new BadRecord(
            lines.name(),
            problem
                + (endsInNumbers
                    ? ". If the numbers are tags: " + TagStyle.adviceOnNumbers(List.of())
                    : ". --tag-columns names the columns of tags"));
      }
      context.warn("files in which " + problem, lines.name());
    }
    if (!dialect.hasPrefixes()) {
      tags.allowAnyRun();
    }
    for (int at : layout.tags().stream().filter(at -> at < columns.size()).toList()) {
      tags.observe(columns.get(at));
      if (context.options().tagColumns().isEmpty()
          && ConllLayout.isChunkColumn(dialect.sample(), columns, at)) {
        context.warn(
            "files whose only tags are phrase chunks such as B-NP, read as mentions", lines.name());
      }
    }
  }

  @Override
  public @Nullable Document next() throws IOException {
    for (List<Line> block = nextBlock(); !block.isEmpty(); block = nextBlock()) {
      Document document = read(block);
      if (document != null) {
        return document;
      }
    }
    ConllText unfinished = takeText();
    if (unfinished != null) {
      throw unfinished.unfinished();
    }
    return null;
  }

  /** The lines of the next sentence, which a document's start ends as a blank line does. */
  private List<Line> nextBlock() throws IOException {
    return lines.nextLines(
        (before, line) ->
            line.isBlank()
                || line.text().startsWith(ConllLayout.DOCUMENT_START)
                || startsSentence(before.get(0), line));
  }

  /** Tables name the sentence on each of its rows, or only on the first. */
  private boolean startsSentence(Line first, Line line) {
    return sentenceColumn.isPresent()
        && !sentenceOf(line).isEmpty()
        && !sentenceOf(line).equals(sentenceOf(first));
  }

  private String sentenceOf(Line line) {
    List<String> cells = ConllLayout.cells(line.text());
    return sentenceColumn.getAsInt() < cells.size() ? cells.get(sentenceColumn.getAsInt()) : "";
  }

  private @Nullable Document read(List<Line> block) {
    Map<ConllComment, String> comments = new EnumMap<>(ConllComment.class);
    ConllRows rows = new ConllRows(layout, tags);
    boolean isTitle =
        isInPreamble
            && !layout.tags().isEmpty()
            && block.stream().noneMatch(line -> hasTag(ConllLayout.cells(line.text())));
    String origin = block.get(0).origin();
    for (Line line : block) {
      String row = line.text();
      List<String> cells = ConllLayout.cells(row);
      if (row.startsWith(ConllLayout.DOCUMENT_START)) {
        fileName = row.startsWith(NAMED_START) ? row.substring(NAMED_START.length()).strip() : null;
        sentenceInFile = 0;
        continue;
      }
      boolean isComment =
          row.startsWith("#") && (note(line, comments) || rows.isComment(row, cells));
      if (isComment || (isInPreamble && isHeader(cells))) {
        continue;
      }
      if (isTitle) {
        context.warn("lines without tags above the first sentence, passed over", line.origin());
      } else {
        isInPreamble = false;
        origin = rows.tokens().isEmpty() ? line.origin() : origin;
        rows.add(line, cells);
      }
    }
    rows.misnumbered()
        .ifPresent(
            at -> context.warn("sentences whose tokens are not numbered 1, 2, 3 and so on", at));
    return document(rows, comments, origin);
  }

  private static boolean note(Line line, Map<ConllComment, String> comments) {
    Optional<Map.Entry<ConllComment, String>> comment = ConllComment.of(line.text());
    if (comment.isPresent()) {
      line.requireDecoded();
      comments.put(comment.get().getKey(), comment.get().getValue());
    }
    return comment.isPresent();
  }

  private boolean isHeader(List<String> cells) {
    return cells.size() > 1
        && !layout.tags().isEmpty()
        && !hasTag(cells)
        && cells.stream().anyMatch(ConllHeader::isColumnName);
  }

  private static boolean hasTag(List<String> cells) {
    return cells.stream().anyMatch(ConllTags::isTag);
  }

  private @Nullable Document document(
      ConllRows rows, Map<ConllComment, String> comments, String origin) {
    String rawText = comments.get(ConllComment.TEXT);
    String rawTokens = comments.get(ConllComment.TOKENS);
    if (rawText == null && rawTokens == null && rows.tokens().isEmpty()) {
      return null;
    }
    String id = id(comments, origin);
    String part = comments.getOrDefault(ConllComment.PART, "1/1");
    ConllText whole = takeText();
    if (whole != null && (rawText == null || !whole.goesOnWith(part))) {
      context.skip(whole.unfinished());
      whole = null;
    }
    if (rawText != null) {
      return addToText(
          whole != null ? whole : new ConllText(origin, id),
          part,
          ConllText.json(ConllComment.TEXT, rawText, origin).string("value"),
          rows,
          origin);
    }
    List<String> tokens =
        rawTokens == null
            ? rows.tokens()
            : ConllText.json(ConllComment.TOKENS, rawTokens, origin).strings("value");
    if (tokens.size() != rows.tokens().size()) {
      String problem = "the raw_tokens comment has %s tokens, but the sentence has %s";
      throw new BadRecord(origin, problem.formatted(tokens.size(), rows.tokens().size()));
    }
    return BadRecord.annotated(
        Document.ofTokens(tokens).withOrigin(origin).withId(id),
        context.readsMentions() ? rows.annotations(origin) : List.of());
  }

  private @Nullable Document addToText(
      ConllText whole, String part, String raw, ConllRows rows, String origin) {
    if (!whole.goesOnWith(part)) {
      throw whole.unfinished();
    }
    whole.add(raw, rows, origin);
    if (whole.endsWith(part)) {
      return whole.document();
    }
    text = whole;
    return null;
  }

  private @Nullable ConllText takeText() {
    ConllText taken = text;
    text = null;
    return taken;
  }

  private @Nullable String id(Map<ConllComment, String> comments, String origin) {
    String numbered = fileName == null ? null : fileName + "-" + sentenceInFile++;
    String id = comments.getOrDefault(ConllComment.ID, comments.get(ConllComment.SENTENCE_ID));
    if (id == null) {
      return numbered;
    }
    return id.startsWith("\"") ? ConllText.json(ConllComment.ID, id, origin).string("value") : id;
  }
}
