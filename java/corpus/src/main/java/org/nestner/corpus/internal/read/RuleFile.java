package org.nestner.corpus.internal.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.nestner.corpus.Rule;
import org.nestner.corpus.internal.InputException;
import org.nestner.corpus.internal.rules.RuleSet;
import org.nestner.internal.FileErrors;
import org.nestner.internal.json.JsonObject;

/** Reads rules from JSON Lines, or from a table of phrases and labels. */
public final class RuleFile {
  private static final String LABEL = "label";
  private static final String PATTERN = "pattern";
  private static final String REGEX = "regex";
  private static final String GROUP = "group";
  private static final String ID = "id";
  private static final String IGNORE_CASE = "ignorecase";

  private static final Predicate<String> LOOKS_LIKE_LABEL =
      Pattern.compile("\\s*\\p{Lu}[\\p{Lu}_]+\\s*").asMatchPredicate();
  private static final int MOST_LINES_ABOVE_HEADER = 10;

  private final RuleSet rules = new RuleSet();

  private RuleFile() {}

  public static RuleSet read(Path file) {
    RuleFile reader = new RuleFile();
    try (InputStream in = Files.newInputStream(file)) {
      LineReader lines = new LineReader(file.toString(), in, UTF_8, null);
      List<String> sample =
          lines.peekSample().stream().filter(line -> !JsonLinesParser.isSkipped(line)).toList();
      if (!sample.isEmpty() && sample.get(0).stripLeading().matches("(?s)(\\{|\\[\\s*(\\{|$)).*")) {
        reader.readJsonLines(lines);
      } else {
        reader.readTable(lines, sample);
      }
    } catch (IOException e) {
      throw new InputException(file.toString(), FileErrors.reason(e));
    }
    if (reader.rules.labels().isEmpty()) {
      throw new InputException(file.toString(), "it holds no rules");
    }
    return reader.rules;
  }

  private void readJsonLines(LineReader lines) throws IOException {
    for (Line line = lines.next(); line != null; line = lines.next()) {
      if (JsonLinesParser.isSkipped(line.text())) {
        continue;
      }
      line.requireDecoded();
      JsonObject json = JsonRecord.parse(line.text(), line.origin()).members();
      Map<String, String> values = new HashMap<>();
      for (String member : json.keys().stream().filter(json::has).toList()) {
        String role = role(member);
        if (role.isEmpty()) {
          throw json.invalid(member, "is not one of label, pattern, regex, group, id and ignoreCase");
        }
        if (!json.raw(member).isValueNode()) {
          throw json.invalid(member, "must be one string. Patterns of tokens are not read");
        }
        values.put(role, json.raw(member).asText());
      }
      add(values, line);
    }
  }

  private void readTable(LineReader lines, List<String> sample) throws IOException {
    char separator =
        (char)
            TableRows.SEPARATORS
                .chars()
                .boxed()
                .max(
                    Comparator.comparingLong(
                        each ->
                            sample.stream()
                                .filter(line -> TableRows.cells(line, (char) (int) each).size() > 1)
                                .count()))
                .orElseThrow()
                .intValue();
    List<List<String>> first =
        sample.stream().map(line -> TableRows.cells(line, separator)).toList();
    boolean hasHeader = first.stream().limit(MOST_LINES_ABOVE_HEADER).anyMatch(RuleFile::isHeader);
    List<String> roles = hasHeader ? List.of() : rolesByLooks(first);
    TableRows rows = new TableRows(lines, separator);
    for (TableRows.Row row = rows.next(); row != null; row = rows.next()) {
      List<String> cells = row.cells();
      if (isHeader(cells)) {
        roles = roles(cells);
      } else if (!roles.isEmpty()
          && !(cells.size() == 1 && JsonLinesParser.isSkipped(cells.get(0)))) {
        add(values(row, roles, hasHeader), row.line());
      }
    }
  }

  private static Map<String, String> values(
      TableRows.Row row, List<String> roles, boolean hasHeader) {
    if (row.cells().stream().skip(roles.size()).anyMatch(cell -> !cell.isBlank())) {
      throw row.line()
          .bad(
              "the row has more than "
                  + roles.size()
                  + " cells. Put a phrase that holds the separator in quotes"
                  + (hasHeader ? "" : ", or add a header that names the columns phrase and label"));
    }
    Map<String, String> values = new HashMap<>();
    for (int column = 0; column < Math.min(roles.size(), row.cells().size()); column++) {
      if (!row.cells().get(column).isBlank()) {
        values.putIfAbsent(roles.get(column), row.cells().get(column).strip());
      }
    }
    return values;
  }

  private static List<String> roles(List<String> header) {
    return header.stream().map(RuleFile::role).toList();
  }

  /** What a column or a member of this name holds, or nothing. */
  private static String role(String name) {
    String key = TableRows.key(name).replaceFirst("s$", "");
    return switch (key) {
      case LABEL, "type", "category" -> LABEL;
      case PATTERN, "phrase", "term", "text", "name" -> PATTERN;
      case REGEX, GROUP, ID, IGNORE_CASE -> key;
      default -> "";
    };
  }

  private static boolean isHeader(List<String> cells) {
    List<String> roles = roles(cells);
    return roles.contains(LABEL) && (roles.contains(PATTERN) || roles.contains(REGEX));
  }

  /** The phrase comes first, unless only the first column is all in capitals or repeats itself. */
  private static List<String> rolesByLooks(List<List<String>> sample) {
    List<List<String>> rows =
        sample.stream().filter(row -> row.size() > 1 && !row.get(0).isBlank()).toList();
    IntPredicate inCapitals =
        column -> rows.stream().allMatch(row -> LOOKS_LIKE_LABEL.test(row.get(column)));
    IntFunction<Long> kinds =
        column -> rows.stream().map(row -> row.get(column)).distinct().count();
    boolean isLabelFirst =
        !inCapitals.test(1)
            && (inCapitals.test(0) || 2 * kinds.apply(0) <= kinds.apply(1))
            && kinds.apply(0) <= kinds.apply(1);
    return isLabelFirst ? List.of(LABEL, PATTERN) : List.of(PATTERN, LABEL);
  }

  private void add(Map<String, String> values, Line line) {
    String label = values.get(LABEL);
    String regex = values.get(REGEX);
    String pattern = values.getOrDefault(PATTERN, regex);
    if (label == null || pattern == null || (regex != null && values.containsKey(PATTERN))) {
      throw line.bad("a rule needs a label, and either a pattern or a regex");
    }
    String ignoreCase = values.getOrDefault(IGNORE_CASE, "false").toLowerCase(Locale.ROOT);
    if (!ignoreCase.matches("true|false|yes|no|1|0")) {
      throw line.bad("ignoreCase must be true or false");
    }
    try {
      Rule rule =
          regex != null ? Rule.regex(label.strip(), regex) : Rule.phrase(label.strip(), pattern);
      rule = ignoreCase.matches("true|yes|1") ? rule.ignoreCase() : rule;
      rule = values.containsKey(GROUP) ? rule.group(values.get(GROUP)) : rule;
      rules.add(rule.id(values.getOrDefault(ID, pattern)));
    } catch (IllegalArgumentException e) {
      throw line.bad(String.valueOf(e.getMessage()));
    }
  }
}
