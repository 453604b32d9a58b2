package org.nestner.corpus.internal.read;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.nestner.corpus.ReadOptions;

/**
 * Which columns of a CoNLL file hold what, counted from 0. The first lines decide by majority, so
 * that one bad tag is an error on its line and never hides a column.
 *
 * @param numbers the column that numbers the tokens, or -1
 * @param isOpenEnded whether columns beyond {@code width} are further layers of tags
 */
record ConllLayout(int width, int numbers, int token, List<Integer> tags, boolean isOpenEnded) {
  static final String DOCUMENT_START = "-DOCSTART";

  private static final int LONGEST_SAMPLED = 4096;
  private static final Pattern NUMBER = Pattern.compile("\\d{1,9}(\\.\\d{1,9})?(E\\+\\d\\d)?");

  private static final Pattern PADDING = Pattern.compile("^ ++|(?<! ) ++\\z");
  private static final Pattern NO_WORD = Pattern.compile("\\d++(?:[-–]\\d++|\\.0*+[1-9]\\d*+)");
  private static final Pattern SPACES = Pattern.compile(" +");

  /** The phrase types of CoNLL-2000 and CoNLL-2003, whose chunk column looks like mentions. */
  private static final Set<String> CHUNKS =
      Set.of(
          "NP", "VP", "PP", "ADJP", "ADVP", "SBAR", "PRT", "CONJP", "INTJ", "LST", "UCP", "NC",
          "VC", "PC");

  /**
   * Whether these are the first lines of a CoNLL file. Prose must not pass, unless tags are
   * required.
   */
  static boolean recognises(List<String> sample, ReadOptions options, boolean tagsAreRequired) {
    if (options.tokenColumn() != null || !options.tagColumns().isEmpty()) {
      return true;
    }
    if (ConllComment.showOwnOutput(sample)) {
      return true;
    }
    List<String> rows = rows(sample);
    ConllLayout layout = of(sample, options);
    if (layout.isConllU() && rows.stream().allMatch(row -> row.contains("\t"))) {
      return true;
    }
    List<String> tagged = rows.stream().filter(row -> layout.hasTags(cells(row))).toList();
    return !tagged.isEmpty()
        && 2 * tagged.size() >= rows.size()
        && (tagsAreRequired
            || tagged.stream().allMatch(row -> row.contains("\t"))
            || (tagged.size() >= 3
                && tagged.stream().anyMatch(row -> cells(row).contains(ConllTags.OUTSIDE))));
  }

  static ConllLayout of(List<String> sample, ReadOptions options) {
    List<List<String>> columns = columnsOf(sample);
    ConllHeader header = ConllHeader.of(sample);
    int width = columns.size();
    List<Integer> tagLike =
        IntStream.range(0, width).filter(at -> holdsTags(columns.get(at))).boxed().toList();
    boolean isNumbered =
        width > 1
            && header.sentence().isEmpty()
            && (header.token().isPresent() || !tagLike.contains(1))
            && isCounting(columns.get(0));
    int first = isNumbered ? 1 : 0;
    // A few corpora put the tags first.
    int found =
        IntStream.range(first, width).filter(at -> !tagLike.contains(at)).findFirst().orElse(first);
    int token =
        options.tokenColumn() != null
            ? options.tokenColumn() - 1
            : header.token().orElse(tagLike.contains(width - 1) ? first : found);
    int named =
        header.id().stream()
            .filter(at -> at < width && isCounting(columns.get(at)))
            .findFirst()
            .orElse(-1);
    int numbers =
        isNumbered && token > 0 ? 0 : named != token && header.sentence().isEmpty() ? named : -1;
    if (!options.tagColumns().isEmpty()) {
      return new ConllLayout(
          width,
          numbers,
          token,
          options.tagColumns().stream().map(column -> column - 1).toList(),
          false);
    }
    if (width == 0) {
      return new ConllLayout(token + 2, -1, token, List.of(token + 1), true);
    }
    boolean hasMentions =
        tagLike.stream().anyMatch(at -> at != token && holdsMentions(columns.get(at)));
    List<Integer> tags = new ArrayList<>();
    for (int at = 0; at < width; at++) {
      boolean isChunks = hasMentions && isChunkColumn(sample, columns, at);
      boolean isUnusedLayer =
          tags.contains(at - 1) && columns.get(at).stream().allMatch(ConllTags::isUnset);
      if (at != token && !isChunks && (tagLike.contains(at) || isUnusedLayer)) {
        tags.add(at);
      }
    }
    return new ConllLayout(width, numbers, token, tags, tags.contains(width - 1));
  }

  /** Whether it has CoNLL-U's ten columns, the last of which may hold mentions among much else. */
  boolean isConllU() {
    return width == 10 && numbers == 0 && token == 1 && tags.isEmpty();
  }

  /** Whether a number is that of a range, such as 3-4, or of an empty node, such as 3.1. */
  static boolean isNoWord(String number) {
    return NO_WORD.matcher(number).matches();
  }

  /** A line's cells: between tabs if it has any, and else between spaces. */
  static List<String> cells(String line) {
    int end = line.length();
    while (end > 0 && (line.charAt(end - 1) == ' ' || line.charAt(end - 1) == '\t')) {
      end--;
    }
    String row = line.substring(0, end);
    if (row.indexOf('\t') < 0) {
      return List.of(SPACES.split(unpadded(row), -1));
    }
    return Arrays.stream(row.split("\t", -1)).map(ConllLayout::unpadded).toList();
  }

  /** The tag columns of a row with this many cells. */
  List<Integer> tagsOf(int cells) {
    return isOpenEnded && cells != width
        ? IntStream.range(0, Math.max(cells, tags.get(0) + 1))
            .filter(at -> at >= width || tags.contains(at))
            .boxed()
            .toList()
        : tags;
  }

  /** Whether a row has a tag in each column that should have one, and there is such a column. */
  boolean hasTags(List<String> cells) {
    return !tags.isEmpty()
        && tagsOf(cells.size()).stream()
            .allMatch(
                at ->
                    at < cells.size()
                        && (ConllTags.isTag(cells.get(at)) || ConllTags.isUnset(cells.get(at))));
  }

  private static String unpadded(String cell) {
    // A token may be a space.
    return cell.isBlank() || cell.indexOf(' ') < 0 ? cell : PADDING.matcher(cell).replaceAll("");
  }

  /** The lines that may be rows of tokens. */
  static List<String> rows(List<String> sample) {
    List<String> lines =
        sample.stream()
            .filter(
                line ->
                    line.length() <= LONGEST_SAMPLED
                        && !line.isBlank()
                        && !line.startsWith(DOCUMENT_START))
            .toList();
    List<String> rows = lines.stream().filter(line -> !line.startsWith("#")).toList();
    return rows.isEmpty()
        ? lines.stream()
            .filter(line -> cells(line).stream().anyMatch(ConllTags::isTag) && line.contains("\t"))
            .toList()
        : rows;
  }

  /**
   * The columns of the rows that have the commonest width, among the rows with a tag if any has.
   */
  static List<List<String>> columnsOf(List<String> sample) {
    List<List<String>> rows = rows(sample).stream().map(ConllLayout::cells).toList();
    List<List<String>> tagged =
        rows.stream().filter(row -> row.stream().anyMatch(ConllTags::isTag)).toList();
    int width =
        (tagged.isEmpty() ? rows : tagged)
            .stream()
                .collect(Collectors.groupingBy(List::size, TreeMap::new, Collectors.counting()))
                .entrySet()
                .stream()
                .max(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey)
                .orElse(0);
    List<List<String>> typical = rows.stream().filter(row -> row.size() == width).toList();
    return IntStream.range(0, width)
        .mapToObj(at -> typical.stream().map(row -> row.get(at)).toList())
        .toList();
  }

  static boolean holdsMentions(List<String> column) {
    return holdsTags(column) && !holdsChunks(column);
  }

  private static boolean holdsTags(List<String> column) {
    long tags = column.stream().filter(ConllTags::isTag).count();
    return tags > 0
        && 2 * tags >= column.size() - column.stream().filter(ConllTags::isUnset).count();
  }

  private static boolean holdsChunks(List<String> column) {
    List<String> labels =
        column.stream()
            .filter(cell -> cell.length() > 2 && ConllTags.isTag(cell))
            .map(cell -> cell.substring(2))
            .toList();
    // A corpus may well have a label PC or LST, but no chunker does without noun and verb phrases.
    return labels.stream().anyMatch(label -> label.matches("[NV][PC]|PP"))
        && 10 * labels.stream().filter(CHUNKS::contains).count() >= 9L * labels.size();
  }

  /** Among nothing but layers, as in our own output, NP alone is some corpus's label. */
  static boolean isChunkColumn(List<String> sample, List<List<String>> columns, int at) {
    long labels =
        columns.get(at).stream()
            .filter(cell -> cell.length() > 2)
            .map(cell -> cell.substring(2))
            .distinct()
            .count();
    boolean hasWordClasses = columns.stream().filter(column -> !holdsTags(column)).count() > 1;
    return holdsChunks(columns.get(at))
        && (labels > 1 || hasWordClasses)
        && !ConllComment.showOwnOutput(sample);
  }

  private static boolean isCounting(List<String> column) {
    List<String> words = column.stream().filter(cell -> !isNoWord(cell)).toList();
    int counting = 0;
    int previous = 0;
    for (String cell : words) {
      int number = number(cell);
      counting += number == 0 || number == 1 || (number > 0 && number == previous + 1) ? 1 : 0;
      previous = number;
    }
    return 2 * counting > words.size();
  }

  /** The cell as a token's number, also as a spreadsheet may have rewritten it, or -1. */
  static int number(String cell) {
    double number = NUMBER.matcher(cell).matches() ? Double.parseDouble(cell) : -1;
    return number == (int) number ? (int) number : -1;
  }
}
