package org.nestner.redact.internal.find;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.nestner.redact.Span;
import org.nestner.redact.internal.text.Labels;
import org.nestner.redact.internal.text.Words;
import org.nestner.redact.internal.text.Words.Word;

/** Corrects where a span starts and ends. */
final class Edges {
  /** What separates cells, keys and values. A comma in prose has a space after it. */
  private static final String SEPARATORS = "\t\"<>|;={}";

  private static final int LONGEST_TOKEN = 64;

  private static final Pattern TAG = Pattern.compile("<(/?)([A-Za-z][\\w:.-]{0,60}+)");

  private static final Pattern FILE_TYPE =
      Pattern.compile(
          "\\.(?:pdf|docx?|xlsx?|pptx?|csv|txt|log|jsonl?|xml|html?|eml|png|jpe?g|zip)\\b");

  /** Titles that are no words in lower case, and the particles of surnames. */
  private static final Set<String> ALWAYS_OF_NAME = Words.setOf("mr mrs dr prof von bin ibn");

  private Edges() {}

  /** The positions of file types and XML names. A nickname in angle brackets has no end tag. */
  static BitSet markup(String text) {
    BitSet positions = new BitSet();
    FILE_TYPE.matcher(text).results().forEach(type -> positions.set(type.start(), type.end()));
    if (text.contains("</")) {
      List<MatchResult> tags = TAG.matcher(text).results().toList();
      Set<String> closed =
          tags.stream()
              .filter(tag -> !tag.group(1).isEmpty())
              .map(tag -> tag.group(2))
              .collect(Collectors.toSet());
      tags.stream()
          .filter(tag -> closed.contains(tag.group(2)))
          .forEach(tag -> positions.set(tag.start(2), tag.end(2)));
    }
    return positions;
  }

  /** Cuts a guess where it runs from one cell into the next, so that the layout stays. */
  static List<Span> cells(String text, Span span, boolean cutsLines) {
    List<Span> cells = new ArrayList<>(1);
    boolean anyCharacter = span.label().equals(Labels.SECRET);
    for (int start = span.start(), end; start < span.end(); start = end + 1) {
      end = start;
      while (end < span.end()
          && !(text.charAt(end) == '\n' ? cutsLines : !anyCharacter && separates(text, end))) {
        end++;
      }
      Span cell = end - start == span.length() ? span : trimmed(text, span.at(start, end));
      if (cell.length() > 0) {
        cells.add(cell);
      }
    }
    return cells;
  }

  /** From its first word to its last, and empty if it has none. */
  static Span trimmed(String text, Span span) {
    List<Word> words = Words.of(span.in(text));
    return words.isEmpty()
        ? span.at(span.start(), span.start())
        : span.at(
            span.start() + words.get(0).start(), span.start() + words.get(words.size() - 1).end());
  }

  /** No part of a word is left, and no pseudonym runs into the letters after it. */
  static Span wholeWords(String text, Span span) {
    boolean startsInWord = Words.endOfWord(text, span.start()) > span.start();
    return span.at(
        startsInWord ? Words.startOfWord(text, span.start()) : span.start(),
        Words.endOfWord(text, span.end()));
  }

  /** Takes in the rest of a double name, a login or a code, and a person's title. */
  static Span completed(String text, Span guess) {
    Span span = wholeWords(text, guess);
    int start = span.start();
    int end = span.end();
    while (span.start() - start < LONGEST_TOKEN && joins(text, start - 1, span.label())) {
      start = Words.startOfWord(text, start - 1);
    }
    while (end - span.end() < LONGEST_TOKEN && joins(text, end, span.label())) {
      end = Words.endOfWord(text, end + 1);
    }
    // A double surname may be taken for a firm, but the "Dr" before a town ends a street.
    boolean mayBePerson = span.label().equals(Labels.PERSON) || span.label().equals(Labels.ORG);
    int title = mayBePerson ? startOfTitle(text, start) : start;
    return new Span(title, end, title < start ? Labels.PERSON : span.label(), span.score());
  }

  private static boolean joins(String text, int at, String label) {
    if (at < 1 || at + 1 >= text.length()) {
      return false;
    }
    char c = text.charAt(at);
    char next = text.charAt(at + 1);
    if (!Character.isLetterOrDigit(text.charAt(at - 1)) || !Character.isLetterOrDigit(next)) {
      return false;
    }
    return switch (label) {
      case Labels.SECRET -> "._-+/!@#$%^*?~".indexOf(c) >= 0;
      case Labels.ID, Labels.PHONE, Labels.POSTCODE -> c == '-' || c == '.';
      case Labels.ADDRESS -> c == '-' || c == '/';
      case Labels.USERNAME -> c == '_';
      case Labels.PERSON -> {
        int start = Words.startOfWord(text, at);
        boolean capitals = Character.isUpperCase(text.charAt(start)) && Character.isUpperCase(next);
        boolean particle = start == at - 1 && "oOdD".indexOf(text.charAt(start)) >= 0;
        boolean links = c == '-' || (c == '/' && Character.isUpperCase(text.charAt(at - 1)));
        yield (links && capitals) || (particle && (c == '\'' || c == '’'));
      }
      default -> false;
    };
  }

  /** Or of the name, if it has none. */
  private static int startOfTitle(String text, int name) {
    if (!text.startsWith(" ", name - 1)) {
      return name;
    }
    int end = name - (text.startsWith(".", name - 2) ? 2 : 1);
    int start = Words.startOfWord(text, end);
    String word = Words.fold(text.substring(start, end));
    boolean isTitle = Character.isUpperCase(text.charAt(start)) && Words.TITLES.contains(word);
    return isTitle || ALWAYS_OF_NAME.contains(word) ? start : name;
  }

  private static boolean separates(String text, int at) {
    return SEPARATORS.indexOf(text.charAt(at)) >= 0
        || (text.charAt(at) == ',' && !text.startsWith(" ", at + 1));
  }
}
