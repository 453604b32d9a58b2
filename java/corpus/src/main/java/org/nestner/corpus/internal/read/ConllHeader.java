package org.nestner.corpus.internal.read;

import java.util.List;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The names of a file's columns, from CoNLL-U Plus's first comment or from a header row. */
record ConllHeader(List<String> names) {
  private static final Pattern DECLARATION =
      Pattern.compile("(?iU)#\\s*global\\.columns\\s*=\\s*(.*)");
  private static final Pattern ID = Pattern.compile("(?i)id");
  private static final Pattern TOKEN = Pattern.compile("(?i)(form|token|word|orth|text)s?");
  private static final Pattern SENTENCE =
      Pattern.compile("(?i)sent(ence)?[\\W_]*(id|idx|no|nr|number)?");
  private static final Pattern COLUMN_NAME =
      Pattern.compile(
          "(?i)[\\W_]*(token|word|form|orth|text|tag|label|layer|ner?|entity|bio|iob)s?([\\W\\d_].*)?");

  static ConllHeader of(List<String> sample) {
    for (String line : sample) {
      Matcher declaration = DECLARATION.matcher(line.strip());
      if (declaration.matches()) {
        return new ConllHeader(List.of(declaration.group(1).split("(?U)\\s+")));
      }
    }
    return new ConllHeader(
        ConllLayout.rows(sample).stream()
            .map(ConllLayout::cells)
            .takeWhile(cells -> cells.stream().noneMatch(ConllTags::isTag))
            .filter(cells -> cells.stream().filter(ConllHeader::isColumnName).count() > 1)
            .findFirst()
            .orElse(List.of()));
  }

  static boolean isColumnName(String cell) {
    return COLUMN_NAME.matcher(cell).matches();
  }

  OptionalInt id() {
    return find(ID);
  }

  OptionalInt token() {
    return find(TOKEN);
  }

  /** The column that says which sentence a row is in, in a table without blank lines. */
  OptionalInt sentence() {
    return find(SENTENCE);
  }

  private OptionalInt find(Pattern name) {
    return IntStream.range(0, names.size())
        .filter(at -> name.matcher(names.get(at)).matches())
        .findFirst();
  }
}
