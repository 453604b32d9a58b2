package org.nestner.corpus.internal.read;

import static org.nestner.corpus.internal.read.RuleColumns.GROUP;
import static org.nestner.corpus.internal.read.RuleColumns.ID;
import static org.nestner.corpus.internal.read.RuleColumns.IGNORE_CASE;
import static org.nestner.corpus.internal.read.RuleColumns.LABEL;
import static org.nestner.corpus.internal.read.RuleColumns.PATTERN;
import static org.nestner.corpus.internal.read.RuleColumns.REGEX;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.nestner.corpus.Rule;
import org.nestner.corpus.internal.Input;
import org.nestner.corpus.internal.InputException;
import org.nestner.corpus.internal.Warnings;
import org.nestner.corpus.internal.rules.RuleSet;
import org.nestner.internal.FileErrors;
import org.nestner.internal.json.Json;
import org.nestner.internal.json.JsonObject;

/** Reads rules from JSON Lines, or from a table of phrases and labels. */
public final class RuleFile {
  private static final int MOST_LINES_ABOVE_HEADER = 10;

  private final RuleSet rules = new RuleSet();

  private RuleFile() {}

  public static RuleSet read(Path file) {
    // A channel's stream cannot tell whether a pipe has data.
    boolean isPipe = Files.exists(file) && !Files.isRegularFile(file) && !Files.isDirectory(file);
    return read(
        file.toString(),
        () -> isPipe ? new FileInputStream(file.toFile()) : Files.newInputStream(file));
  }

  public static RuleSet read(String name, Input.Opener opener) {
    RuleFile reader = new RuleFile();
    try (InputStream in = opener.open()) {
      LineReader lines = new LineReader(name, in, null, null);
      List<Character> separators = TableRows.separators(lines);
      List<String> sample =
          lines.peekSample().stream().filter(line -> !JsonLinesParser.isSkipped(line)).toList();
      if (!sample.isEmpty() && sample.get(0).stripLeading().matches("(?s)(\\{|\\[\\s*(\\{|$)).*")) {
        reader.readJsonLines(lines);
      } else {
        reader.readTable(lines, sample, separators);
      }
    } catch (IOException e) {
      throw new InputException(name, FileErrors.reason(e));
    } catch (BadRecord bad) {
      // --encoding describes the documents.
      throw String.valueOf(bad.getMessage()).contains("--encoding")
          ? new InputException(
              name, "this is not UTF-8 text. Save it as UTF-8, which Excel calls \"CSV UTF-8\"")
          : bad;
    }
    if (reader.rules.labels().isEmpty()) {
      throw new InputException(name, "it holds no rules");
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
        String role = RuleColumns.role(member);
        if (role.isEmpty()) {
          throw json.invalid(
              member, "is not one of label, pattern, regex, group, id and ignoreCase");
        }
        JsonNode value = json.raw(member);
        if (!value.isValueNode()
            && !(role.equals(PATTERN) && value.path(0).isObject() && !value.path(0).isEmpty())) {
          throw json.invalid(member, "must be one string");
        }
        values.put(role, value.isValueNode() ? value.asText() : value.toString());
      }
      add(values, line);
    }
  }

  private void readTable(LineReader lines, List<String> sample, List<Character> separators)
      throws IOException {
    char separator = separators.get(0);
    for (char other : separators) {
      separator = fit(sample, other) > fit(sample, separator) ? other : separator;
    }
    List<List<String>> first = new ArrayList<>();
    for (String line : sample) {
      first.add(TableRows.cells(line, separator));
    }
    List<String> header =
        first.stream()
            .limit(MOST_LINES_ABOVE_HEADER)
            .filter(cells -> !RuleColumns.ofHeader(cells).isEmpty())
            .findFirst()
            .orElse(List.of());
    if (header.isEmpty()) {
      RuleColumns.requirePlain(first, lines.name());
    }
    List<String> roles = header.isEmpty() ? RuleColumns.WITHOUT_HEADER : List.of();
    TableRows rows = new TableRows(lines, separator, Math.max(2, header.size()), new Warnings());
    for (TableRows.Row row = rows.next(); row != null; row = rows.next()) {
      List<String> cells = row.cells();
      // Files that were joined repeat their header, perhaps in another order.
      if (!header.isEmpty() && names(cells).equals(names(header))) {
        roles = RuleColumns.ofHeader(cells);
      } else if (!roles.isEmpty()
          && !(cells.size() == 1 && JsonLinesParser.isSkipped(cells.get(0)))) {
        add(values(row, roles, !header.isEmpty()), row.line());
      }
    }
  }

  /**
   * How well a separator fits: by the rows that it cuts, and then by those where no space follows
   * it.
   */
  private static long fit(List<String> sample, char separator) {
    return sample.stream()
        .map(line -> TableRows.cells(line, separator))
        .filter(cells -> cells.size() > 1)
        .mapToLong(cells -> 2L * sample.size() + (cells.get(1).startsWith(" ") ? 0 : 1))
        .sum();
  }

  private static Set<String> names(List<String> cells) {
    return cells.stream().map(TableRows::key).collect(Collectors.toSet());
  }

  private static Map<String, String> values(
      TableRows.Row row, List<String> roles, boolean hasHeader) {
    if (row.cells().stream().skip(roles.size()).anyMatch(cell -> !cell.isBlank())) {
      throw row.line()
          .bad(
              "the row has more than "
                  + roles.size()
                  + " cells. Put a phrase that holds the separator in quotes"
                  + (hasHeader ? "" : ", or add " + RuleColumns.ADVICE));
    }
    if (!hasHeader && row.cells().stream().filter(cell -> !cell.isBlank()).count() < 2) {
      throw row.line()
          .bad("a rule needs a phrase and a label. Below a title, add " + RuleColumns.ADVICE);
    }
    Map<String, String> values = new HashMap<>();
    for (int column = 0; column < Math.min(roles.size(), row.cells().size()); column++) {
      if (!row.cells().get(column).isBlank()) {
        values.putIfAbsent(roles.get(column), row.cells().get(column).strip());
      }
    }
    return values;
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
          regex != null
              ? Rule.regex(label.strip(), regex)
              : TokenPatterns.recognises(pattern)
                  ? TokenPatterns.rule(
                      label.strip(), JsonRecord.parseLoosely(pattern, line.origin()))
                  : Rule.phrase(label.strip(), pattern);
      rule = ignoreCase.matches("true|yes|1") ? rule.ignoreCase() : rule;
      rule = values.containsKey(GROUP) ? rule.group(values.get(GROUP)) : rule;
      rules.add(rule.id(values.getOrDefault(ID, rule.name())));
    } catch (JsonProcessingException e) {
      throw line.bad("the pattern's tokens are broken JSON: " + Json.problem(e));
    } catch (IllegalArgumentException e) {
      throw line.bad(String.valueOf(e.getMessage()));
    }
  }
}
