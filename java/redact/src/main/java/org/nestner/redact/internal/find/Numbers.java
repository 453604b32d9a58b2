package org.nestner.redact.internal.find;

import com.google.i18n.phonenumbers.NumberParseException;
import com.google.i18n.phonenumbers.PhoneNumberUtil;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.validator.routines.IBANValidator;
import org.apache.commons.validator.routines.checkdigit.LuhnCheckDigit;
import org.jspecify.annotations.Nullable;
import org.nestner.redact.Span;
import org.nestner.redact.internal.text.Labels;
import org.nestner.redact.internal.text.Words;

/**
 * Sorts everything that has a digit. It fails closed: a long number is an identifier unless its
 * shape or the words before it show that it is harmless.
 */
final class Numbers {
  private static final String END = "(?![\\p{L}\\d]|[-./]\\d)";
  private static final String YEAR = "(?:1[89]|20)\\d\\d";
  private static final String DAY = "(?:[12]\\d|3[01]|0?[1-9])";
  private static final String MONTH = "(?:1[0-2]|0?[1-9])";
  private static final String MONTH_NAME =
      "(?i:jan(?:uary?)?|feb(?:ruary?)?|mar(?:ch)?|märz|apr(?:il)?|ma[yi]|jun[ei]?|jul[yi]?"
          + "|aug(?:ust)?|sep(?:t|tember)?|o[ck]t(?:ober)?|nov(?:ember)?|de[cz](?:ember)?)\\.?";
  private static final String NTH = DAY + "(?:st|nd|rd|th)?";
  private static final String TIME =
      "[0-2]?\\d:[0-5]\\d(?::[0-5]\\d(?:[.,]\\d{1,9})?)?(?:Z| ?[+-]\\d\\d:?\\d\\d| ?[apAP][mM])?";

  private static final Pattern DATE =
      Pattern.compile(
          "(?:"
              + String.join(
                  "|",
                  YEAR + "[-/.]" + MONTH + "[-/.]" + DAY,
                  DAY + "[-/.]" + DAY + "[-/.](?:" + YEAR + "|\\d\\d(?! \\d\\d(?!:)))",
                  NTH
                      + "(?: of |\\. ?|[-/ ])?"
                      + MONTH_NAME
                      + "(?:,?[-/ ]?(?:"
                      + YEAR
                      + "|\\d\\d))?")
              + ")(?:[T :]"
              + TIME
              + ")?"
              + END);

  /** The rest of a date that starts with its month's name. */
  private static final Pattern AFTER_MONTH =
      Pattern.compile("(?:" + NTH + "(?:,? " + YEAR + ")?|" + YEAR + ")" + END);

  private static final Pattern MONTH_BEFORE = Pattern.compile("\\b" + MONTH_NAME + " $");

  private static final Pattern BORN_BEFORE =
      Pattern.compile("(?i)(?:\\b(?:born|geboren) (?:in|at) [^\\d.;]{2,30} (?:on|am)|\\bb\\.) $");
  private static final Pattern BORN_AFTER = Pattern.compile("(?: in [^\\d.;,]{2,30})? geboren");
  private static final Pattern SORT_CODE = Pattern.compile("\\d\\d-\\d\\d-\\d\\d");

  private static final Pattern QUANTITY =
      Pattern.compile(
          "(?:"
              + String.join(
                  "|",
                  TIME,
                  "\\d{1,3}+(?:,\\d{3}){1,6}+(?:\\.\\d{1,4})?",
                  "\\d{1,3}+(?:\\.\\d{3}){1,6},\\d\\d",
                  "\\d{1,12}+\\.\\d{1,2}+(?! \\d)",
                  "\\d{1,2}+\\.\\d{1,20}+(?! \\d)",
                  "[vV]?\\d{1,2}+(?:\\.\\d{1,2}+){2}",
                  YEAR + "[-/]" + YEAR + "(?! \\d)",
                  "\\d{1,12}+(?:\\.\\d{1,9})? ?(?:%|(?:ms|ns|[kKMGT]i?B|bytes|kg|mg|km|rows|shares"
                      + "|units|people|USD|EUR|GBP|dollars|euros)\\b)")
              + ")"
              + END);

  private static final Pattern CURRENCY_BEFORE =
      Pattern.compile("(?:\\p{Sc}|\\b(?:USD|EUR|GBP|CHF|JPY|CAD|AUD|INR|Rs\\.?)) ?$");
  private static final Pattern SUM = Pattern.compile("\\d{1,12}+(?:[,. ]\\d{2,3}\\b){0,6}" + END);

  /** Set off from the rest of a telephone number, as in "0461 / 318 27 40". */
  private static final String AREA_CODE =
      "(?:(?:\\+\\d{1,3} (?:\\(0\\) ?)?|0)\\d{2,5} [-/–] (?=(?: ?\\d){5}))?";

  /** Groups of letters and digits. After a space, only digits go on, and not as a time or a sum. */
  private static final Pattern CODE =
      Pattern.compile(
          AREA_CODE
              + "\\+?\\(?[A-Za-z\\d]++(?:(?:[-./]|\\) ?-?|["
              + " -]?\\((?=\\d{1,5}\\)))[A-Za-z]{0,12}+\\d[A-Za-z\\d]*+|[-.][A-Z]{1,4}+\\b|-[a-f]{4}\\b|"
              + " \\d++(?![:%]|,\\d{3}\\b|/\\d{1,2}/|[a-wyz])[A-Za-z\\d]*+){0,12}");

  private static final Pattern IBAN =
      Pattern.compile("[A-Za-z]{2}\\d\\d(?:[ -]?[A-Za-z\\d]){11,30}+");
  private static final Pattern CARD = Pattern.compile("[1-6](?:[ .-]?\\d){11,18}");
  private static final Pattern SSN = Pattern.compile("\\d{3}([- ])\\d\\d\\1\\d{4}");
  private static final Pattern PHONE =
      Pattern.compile("(?:1[-. ])?(?:\\(\\d{3}\\) ?|\\d{3}[-. ])\\d{3}[-. ]\\d{4}(?:x\\d{1,6})?");
  private static final Pattern POSTCODE =
      Pattern.compile(
          "(?:[A-Z]{1,2}\\d[A-Z\\d]? \\d[A-Z]{2}|[A-Z]\\d[A-Z] ?\\d[A-Z]\\d|\\d{5}-\\d{4})" + END);
  private static final Pattern EPOCH = Pattern.compile("1[4-9]\\d{8}(?:\\d{3}|\\.\\d{1,9})");

  private final String text;
  private final List<Span> found;

  private Numbers(String text, List<Span> found) {
    this.text = text;
    this.found = found;
  }

  static void find(String text, List<Span> found) {
    Numbers numbers = new Numbers(text, found);
    for (int at = 0, done = 0; at < text.length(); at++) {
      if (Words.isDigit(text.charAt(at))) {
        done = Math.max(at + 1, numbers.sort(numbers.startOfCode(at, done), at));
        at = done - 1;
      }
    }
  }

  /** The label that a number's own shape or checksum proves, if any. */
  private static @Nullable String provenLabel(String code) {
    if (isCard(code)) {
      return Labels.CARD;
    }
    if (SSN.matcher(code).matches()) {
      return Labels.SSN;
    }
    return PHONE.matcher(code).matches() || isInternational(code) ? Labels.PHONE : null;
  }

  private static boolean isCard(String code) {
    return CARD.matcher(code).matches()
        && !EPOCH.matcher(code).matches()
        && LuhnCheckDigit.LUHN_CHECK_DIGIT.isValid(code.replaceAll("\\D", ""));
  }

  private static boolean isInternational(String code) {
    try {
      return code.startsWith("+")
          && PhoneNumberUtil.getInstance()
              .isPossibleNumber(PhoneNumberUtil.getInstance().parse(code, null));
    } catch (NumberParseException notOne) {
      return false;
    }
  }

  /** Takes in what leads up to a first digit, as in {@code +(44)} and {@code EMP-A12}. */
  private int startOfCode(int digit, int limit) {
    int start = digit;
    while (start > limit && isLetter(text.charAt(start - 1))) {
      start--;
    }
    while (start - 1 > limit
        && "-./".indexOf(text.charAt(start - 1)) >= 0
        && Character.isUpperCase(text.charAt(start - 2))) {
      do {
        start--;
      } while (start > limit && isLetter(text.charAt(start - 1)));
    }
    if (start == digit && start > limit && text.charAt(start - 1) == '(' && closesSoon(digit)) {
      start--;
    }
    return start > limit && text.charAt(start - 1) == '+' && !isLetter(text.charAt(start))
        ? start - 1
        : start;
  }

  private boolean closesSoon(int digit) {
    return text.substring(digit, Math.min(text.length(), digit + 9))
        .matches("(?s)\\d+\\)[ -]?\\d.*");
  }

  /** Labels the number that starts here, and says where it ends. */
  private int sort(int start, int digit) {
    String cue = Keys.before(text, start);
    int end = endOfIban(start);
    if (end > 0) {
      return add(start, end, Labels.IBAN, 1);
    }
    if ((end = endOf(POSTCODE, start)) > 0) {
      return add(start, end, Labels.POSTCODE, 0.7f);
    }
    int codeEnd = Math.max(endOf(CODE, start), endOf(CODE, digit));
    String code = text.substring(start, codeEnd);
    int digits = Words.countDigits(code);
    if (digits >= 7 && addProven(start, code)) {
      return codeEnd;
    }
    if ((end = endOf(DATE, start)) > 0 && !(isCued(cue) && SORT_CODE.matcher(code).matches())) {
      return addDate(start, end);
    }
    Matcher month = before(MONTH_BEFORE, start, 11);
    if (month != null && (end = endOf(AFTER_MONTH, start)) > 0) {
      return addDate(month.start(), end);
    }
    if ((end = endOf(before(CURRENCY_BEFORE, start, 5) == null ? QUANTITY : SUM, start)) > 0
        && !(isCued(cue) && digits >= 6 && end == codeEnd)) {
      return add(start, end, Labels.HARMLESS, 1);
    }
    if (cue != null && !Labels.isName(cue) && digits >= fewestDigits(cue, code)) {
      return add(start, codeEnd, cue.equals(Labels.EMAIL) ? Labels.ID : cue, 0.85f);
    }
    if (EPOCH.matcher(code).matches()) {
      return add(start, codeEnd, Labels.HARMLESS, 1);
    }
    boolean lettered = code.chars().anyMatch(Character::isLetter);
    if (digits >= 7
        || (lettered && digits >= 5)
        || (digits >= 3 && code.length() >= 16 && isOneWord(code))) {
      boolean dialled = !lettered && (code.startsWith("+") || code.startsWith("("));
      add(start, codeEnd, dialled ? Labels.PHONE : Labels.ID, 0.5f);
    }
    return codeEnd;
  }

  private static boolean isCued(@Nullable String cue) {
    return cue != null && (Labels.isNumber(cue) || cue.equals(Labels.SECRET));
  }

  private int addDate(int start, int end) {
    boolean born =
        Labels.BIRTH_DATE.equals(Keys.before(text, start))
            || before(BORN_BEFORE, start, 48) != null
            || endOf(BORN_AFTER, end) > 0;
    return add(start, end, born ? Labels.BIRTH_DATE : Labels.HARMLESS, KeyedValues.SCORE);
  }

  private static boolean isOneWord(String code) {
    return code.chars().allMatch(Character::isLetterOrDigit);
  }

  private static int fewestDigits(String cue, String code) {
    return switch (cue) {
      // "Ring any time 0161 496 0733" gives no time.
      case Labels.HARMLESS -> code.contains(" ") || code.startsWith("+") ? Integer.MAX_VALUE : 1;
      case Labels.SECRET -> 3;
      case Labels.PHONE -> 6;
      // "The policy of 2019" has no policy number.
      default -> code.matches(YEAR) && !cue.equals(Labels.BIRTH_DATE) ? 5 : 4;
    };
  }

  /** A card may stand among other numbers, such as its expiry date. */
  private boolean addProven(int start, String code) {
    String label = provenLabel(code);
    if (label != null) {
      add(start, start + code.length(), label, label.equals(Labels.CARD) ? 1 : 0.95f);
      return true;
    }
    List<Words.Word> groups = Words.of(code);
    for (int first = 0; first < groups.size(); first++) {
      for (int last = groups.size() - 1; last >= first; last--) {
        int from = groups.get(first).start();
        int to = groups.get(last).end();
        if (to - from >= 15
            && groups.get(first).key().length() >= 4
            && isCard(code.substring(from, to))) {
          add(start + from, start + to, Labels.CARD, 1);
          return false;
        }
      }
    }
    return false;
  }

  private int endOfIban(int start) {
    for (int end = endOf(IBAN, start); end >= start + 15; end--) {
      if (Words.endOfWord(text, end) == end && text.charAt(end - 1) > '-') {
        String compact = text.substring(start, end).replace(" ", "").replace("-", "");
        if (IBANValidator.getInstance().isValid(compact.toUpperCase(Locale.ROOT))) {
          return end;
        }
      }
    }
    return -1;
  }

  private int add(int start, int end, String label, float score) {
    found.add(new Span(start, end, label, score));
    return end;
  }

  private int endOf(Pattern pattern, int start) {
    Matcher matcher = pattern.matcher(text).region(start, text.length());
    return matcher.lookingAt() ? matcher.end() : -1;
  }

  private @Nullable Matcher before(Pattern pattern, int at, int reach) {
    Matcher matcher = pattern.matcher(text).region(Math.max(0, at - reach), at);
    return matcher.find() ? matcher : null;
  }

  private static boolean isLetter(char c) {
    return c < 0x80 && Character.isLetter(c);
  }
}
