package org.nestner.internal.text;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import org.nestner.OffsetUnit;
import org.nestner.Options;
import org.nestner.SentenceSplitting;
import org.nestner.Source;

/**
 * One input of a call, as every model and source reads it. Models split a <i>working text</i>, and
 * the caller's offsets count UTF-16 units of a text, or given words.
 */
public abstract class Input implements Source.Text {
  private static final int LONGEST_TITLE = 12;

  public static Input ofText(String text, Options options, Lexicon lexicon) {
    return options.verbatim()
        ? new Verbatim(text, options.sentences())
        : new Tidied(text, new PlainText(text, options.sentences(), lexicon));
  }

  /** One sentence that is already split. */
  public static Input ofWords(List<String> words) {
    return new Words(words);
  }

  public boolean isText() {
    return true;
  }

  /** Whether it is running text that has been cut into plain sentences. */
  public boolean isTidied() {
    return false;
  }

  /** The characters of the working text. */
  public int length() {
    return original().length();
  }

  /** The first place from an offset on at which the working text can be read in two parts. */
  public int nextCut(int from) {
    return length();
  }

  /** The sentences between two cuts, at offsets of the working text. */
  public abstract List<Sentence> sentences(Splitter splitter, int from, int to);

  /** The caller's offset for the start of a word of {@link #sentences}. */
  public int start(int working) {
    return working;
  }

  /** The caller's offset for the end of such a word. */
  public int end(int working) {
    return working;
  }

  /** The caller's offset for a start in {@link #original}. */
  public int startFromOriginal(int start) {
    return start;
  }

  /** The caller's offset for an end in {@link #original}. */
  public int endFromOriginal(int end) {
    return end;
  }

  /** What lies between two of the caller's offsets. */
  public String excerpt(int start, int end) {
    return original().substring(start, end);
  }

  /** Turns the caller's offsets into those of a result. */
  public IntUnaryOperator offsets(OffsetUnit unit) {
    return unit.fromUtf16(original());
  }

  /** The letters of the word before one of the caller's offsets, if it is as short as a title. */
  public String wordBefore(int offset) {
    String text = original();
    int end = offset - (offset > 0 && Spaces.isSpace(text.charAt(offset - 1)) ? 1 : 0);
    end -= end > 0 && text.charAt(end - 1) == '.' ? 1 : 0;
    int start = end;
    while (start > 0 && end - start < LONGEST_TITLE && Character.isLetter(text.charAt(start - 1))) {
      start--;
    }
    return text.substring(start, end);
  }

  private static final class Tidied extends Input {
    private final String text;
    private final PlainText plain;

    Tidied(String text, PlainText plain) {
      this.text = text;
      this.plain = plain;
    }

    @Override
    public String original() {
      return text;
    }

    @Override
    public boolean isTidied() {
      return true;
    }

    @Override
    public int length() {
      return plain.text().length();
    }

    @Override
    public int nextCut(int from) {
      return plain.nextCut(from);
    }

    @Override
    public List<Sentence> sentences(Splitter splitter, int from, int to) {
      return plain.sentences(splitter, from, to);
    }

    @Override
    public int start(int working) {
      return plain.originalStart(working);
    }

    @Override
    public int end(int working) {
      return plain.originalEnd(working);
    }

    @Override
    public List<Source.Match> findInTidied(Function<String, List<Source.Match>> search) {
      List<Source.Match> matches = new ArrayList<>();
      for (PlainText form : plain.withAndWithoutHyphens()) {
        for (Source.Match match : search.apply(form.text())) {
          matches.add(match.at(form.originalStart(match.start()), form.originalEnd(match.end())));
        }
      }
      return matches;
    }
  }

  private static final class Verbatim extends Input {
    private final String text;
    private final SentenceSplitting mode;

    Verbatim(String text, SentenceSplitting mode) {
      this.text = text;
      this.mode = mode;
    }

    @Override
    public String original() {
      return text;
    }

    @Override
    public List<Sentence> sentences(Splitter splitter, int from, int to) {
      return splitter.split(text, mode);
    }

    /** Only a model reads a text as it is written: a phrase should match however it is typeset. */
    @Override
    public List<Source.Match> findInTidied(Function<String, List<Source.Match>> search) {
      return new Tidied(text, new PlainText(text, mode, Lexicon.EMPTY)).findInTidied(search);
    }
  }

  private static final class Words extends Input {
    private final List<String> words;
    private final String joined;
    private final int[] starts;

    Words(List<String> words) {
      this.words = words;
      joined = String.join(" ", words);
      starts = new int[words.size()];
      for (int i = 1; i < starts.length; i++) {
        starts[i] = starts[i - 1] + words.get(i - 1).length() + 1;
      }
    }

    @Override
    public String original() {
      return joined;
    }

    @Override
    public boolean isText() {
      return false;
    }

    @Override
    public List<Sentence> sentences(Splitter splitter, int from, int to) {
      return splitter.split(words).map(List::of).orElse(List.of());
    }

    @Override
    public int startFromOriginal(int start) {
      int found = Arrays.binarySearch(starts, start);
      return found >= 0 ? found : -found - 2;
    }

    @Override
    public int endFromOriginal(int end) {
      return startFromOriginal(end - 1) + 1;
    }

    @Override
    public String excerpt(int start, int end) {
      return String.join(" ", words.subList(start, end));
    }

    @Override
    public IntUnaryOperator offsets(OffsetUnit unit) {
      return IntUnaryOperator.identity();
    }

    @Override
    public String wordBefore(int word) {
      return super.wordBefore(starts[word]);
    }

    @Override
    public List<Source.Match> findInTidied(Function<String, List<Source.Match>> search) {
      return new Verbatim(joined, SentenceSplitting.AUTO).findInTidied(search);
    }
  }
}
