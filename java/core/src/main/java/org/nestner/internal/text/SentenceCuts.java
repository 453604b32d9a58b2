package org.nestner.internal.text;

import java.text.Normalizer;
import java.util.BitSet;
import java.util.Set;
import org.nestner.SentenceSplitting;

/** Finds the offsets at which one sentence ends and the next may begin. */
public final class SentenceCuts {
  private static final String STOPS = ".!?…";
  private static final String UNSPACED_STOPS = "。！？।";
  private static final String CLOSERS = "\"')]}»«›‹”“’‘」』）";
  private static final int LONGEST_ABBREVIATION = 8;

  // Words that often end a sentence as well ("etc", "min", "Inc") are left out on purpose.
  private static final Set<String> ABBREVIATIONS =
      Set.of(
          ("Mr Mrs Ms Messrs Dr Drs Prof St Mt Ft Jr Sr Gen Col Capt Lt Sgt Rev Hon Gov Sen Rep"
                  + " Fig Figs fig figs Eq Eqs Ref Refs ref Tab Vol vol No Nos pp Ch Sec Suppl"
                  + " al vs cf viz approx ca sp spp subsp var e.g i.e E.g I.e a.m p.m Ph.D"
                  + " Hr Fr Nr Str Abs Bd bzw ggf vgl sog evtl inkl geb z.B d.h u.a Mio Mrd"
                  + " Mme Mlle MM")
              .split(" "));

  private SentenceCuts() {}

  public static BitSet find(String text, SentenceSplitting mode) {
    BitSet cuts = new BitSet();
    if (mode != SentenceSplitting.NONE) {
      LineBreaks.cut(text, mode == SentenceSplitting.AUTO, cuts);
    }
    if (mode == SentenceSplitting.AUTO) {
      cutAtStops(text, cuts);
    }
    return cuts;
  }

  private static void cutAtStops(String text, BitSet cuts) {
    int at = 0;
    while (at < text.length()) {
      int stop = at++;
      if (isIn(UNSPACED_STOPS, text, stop)) {
        at = skip(text, skip(text, at, UNSPACED_STOPS), "”’」』）)");
        at = WordScanner.endOfMarks(text, at);
        cuts.set(at);
      } else if (isIn(STOPS, text, stop)) {
        at = skip(text, at, STOPS);
        boolean loneFullStop = at == stop + 1 && text.charAt(stop) == '.';
        at = skip(text, at, CLOSERS);
        if (startsSentence(text, at) && !(loneFullStop && followsAbbreviation(text, stop))) {
          cuts.set(at);
        }
      }
    }
  }

  private static boolean startsSentence(String text, int from) {
    int at = from;
    while (at < text.length() && Spaces.isSpace(text.charAt(at))) {
      at++;
    }
    if (at == from || at == text.length()) {
      return false;
    }
    int next = text.codePointAt(at);
    return !Character.isLowerCase(next) && !Character.isDigit(next);
  }

  private static boolean followsAbbreviation(String text, int stop) {
    int start = stop;
    while (start > 0
        && stop - start <= LONGEST_ABBREVIATION
        && isWordPart(text.charAt(start - 1))) {
      start--;
    }
    String word = Normalizer.normalize(text.substring(start, stop), Normalizer.Form.NFC);
    String last = word.substring(word.lastIndexOf('.') + 1);
    boolean initial = last.length() == 1 && Character.isUpperCase(last.charAt(0));
    return initial || ABBREVIATIONS.contains(word);
  }

  private static boolean isWordPart(char c) {
    return c == '.'
        || Character.isLetterOrDigit(c)
        || Character.getType(c) == Character.NON_SPACING_MARK;
  }

  private static int skip(String text, int from, String characters) {
    int at = from;
    while (at < text.length() && isIn(characters, text, at)) {
      at++;
    }
    return at;
  }

  private static boolean isIn(String characters, String text, int at) {
    return characters.indexOf(text.charAt(at)) >= 0;
  }
}
