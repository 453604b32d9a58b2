package org.nestner.corpus.internal.read;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.nestner.corpus.internal.InputException;
import org.nestner.io.internal.Printable;

/**
 * What the columns of a word list hold. Without a header, the phrase is first and the label next.
 */
final class RuleColumns {
  static final String LABEL = "label";
  static final String PATTERN = "pattern";
  static final String REGEX = "regex";
  static final String GROUP = "group";
  static final String ID = "id";
  static final String IGNORE_CASE = "ignorecase";
  static final List<String> WITHOUT_HEADER = List.of(PATTERN, LABEL);
  static final String ADVICE = "a header that names the columns phrase and label";

  private static final Pattern LABEL_NAME =
      Pattern.compile(
          "(entity|ner?)?(label|type|tag|class|category)s?|typ|kategorie|klasse|cat[ée]gorie|tipo");
  private static final Pattern PATTERN_NAME =
      Pattern.compile(
          "(pattern|phrase|term|text|name|keyword|word|alias|expression|mention|string|entityname)s?|begriff|wort|stichwort|terme|mot");
  private static final Pattern USUAL_LABEL =
      Pattern.compile("(?i)per|person|org|organi[sz]ation|loc|location|gpe|misc|product|item");
  private static final Pattern CAPITALS = Pattern.compile("\\p{Lu}[\\p{Lu}\\d_-]+");

  private RuleColumns() {}

  /** What a column or a member of this name holds, or nothing. */
  static String role(String name) {
    String key = TableRows.key(name);
    if (Set.of(REGEX, GROUP, ID, IGNORE_CASE).contains(key)) {
      return key;
    }
    return LABEL_NAME.matcher(key).matches()
        ? LABEL
        : PATTERN_NAME.matcher(key).matches() ? PATTERN : "";
  }

  /** The role of each column, or none if the row is no header. */
  static List<String> ofHeader(List<String> cells) {
    List<String> keys = cells.stream().map(TableRows::key).toList();
    List<String> roles = new ArrayList<>(cells.stream().map(RuleColumns::role).toList());
    // Beside "label" or "pattern", a "type" or a "name" is only a note.
    for (String own : List.of(LABEL, PATTERN, "phrase")) {
      if (keys.contains(own)) {
        roles.replaceAll(role -> role.equals(role(own)) ? "" : role);
        roles.set(keys.indexOf(own), role(own));
      }
    }
    if (keys.contains("entity") && !(roles.contains(LABEL) && roles.contains(PATTERN))) {
      roles.set(keys.indexOf("entity"), roles.contains(LABEL) ? PATTERN : LABEL);
    }
    return roles.contains(LABEL) && (roles.contains(PATTERN) || roles.contains(REGEX))
        ? roles
        : List.of();
  }

  /** Refuses the first rows of a list without a known header, if they may be meant otherwise. */
  static void requirePlain(List<List<String>> sample, String file) {
    List<List<String>> rows =
        sample.stream()
            .filter(row -> row.size() > 1 && !row.get(0).isBlank() && !row.get(1).isBlank())
            .toList();
    List<String> phrases = rows.stream().map(row -> row.get(0).strip()).toList();
    List<String> labels = rows.stream().map(row -> row.get(1).strip()).toList();
    if (rows.isEmpty()) {
      return;
    }
    if (mayBeHeader(phrases.get(0), labels.get(0), labels.subList(1, labels.size()))) {
      throw new InputException(
          file,
          "its first row, %s, may be a header or a rule. Start the file with %s"
              .formatted(Printable.quote(phrases.get(0) + ", " + labels.get(0)), ADVICE));
    }
    if (mayBeSwapped(phrases, labels)) {
      throw new InputException(
          file, "its first column is read as the phrases, but looks like labels. Add " + ADVICE);
    }
  }

  private static boolean mayBeHeader(String phrase, String label, List<String> otherLabels) {
    boolean standsOut =
        otherLabels.size() > 1
            && !CAPITALS.matcher(label).matches()
            && (otherLabels.stream().allMatch(CAPITALS.asMatchPredicate())
                || (Character.isUpperCase(label.charAt(0))
                    && otherLabels.stream()
                        .allMatch(other -> Character.isLowerCase(other.charAt(0)))));
    return !otherLabels.contains(label)
        && !USUAL_LABEL.matcher(label).matches()
        && (standsOut
            || role(label).equals(LABEL)
            || (!role(phrase).isEmpty() && !CAPITALS.matcher(label).matches()));
  }

  private static boolean mayBeSwapped(List<String> phrases, List<String> labels) {
    boolean labelsAreNames =
        labels.stream()
            .allMatch(label -> label.contains(" ") && Character.isUpperCase(label.charAt(0)));
    return !labels.stream().allMatch(USUAL_LABEL.asMatchPredicate())
        && (phrases.stream().allMatch(USUAL_LABEL.asMatchPredicate())
            || (labelsAreNames && phrases.stream().allMatch(CAPITALS.asMatchPredicate()))
            || (!labels.stream().allMatch(CAPITALS.asMatchPredicate())
                && 3L * Set.copyOf(phrases).size() <= 2L * Set.copyOf(labels).size()));
  }
}
