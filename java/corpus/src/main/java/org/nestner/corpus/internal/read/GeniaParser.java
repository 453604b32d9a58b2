package org.nestner.corpus.internal.read;

import java.io.IOException;
import java.io.Reader;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.jspecify.annotations.Nullable;
import org.nestner.corpus.internal.Content;
import org.nestner.corpus.internal.InputException;
import org.nestner.corpus.internal.StoredAnnotation;
import org.nestner.corpus.internal.StoredDocument;
import org.nestner.internal.Limits;
import org.nestner.io.internal.Printable;

/**
 * Reads the GENIA term corpus: a document for each {@code <sentence>}, a mention for a {@code
 * <cons>}.
 */
final class GeniaParser implements Parser {
  private static final Pattern ANY_CLASS = Pattern.compile("G#([^\\s()]+)");
  private static final Pattern USUAL_CLASS =
      Pattern.compile("G#(DNA|RNA|protein|cell_line|cell_type)");

  private final LineReader lines;
  private final Context context;
  private final XMLStreamReader xml;
  private long blankLines;
  private @Nullable String article;
  private int sentenceInArticle;
  private boolean hasSentences;

  GeniaParser(LineReader lines, Context context) throws IOException {
    this.lines = lines;
    this.context = context;
    XMLInputFactory factory = XMLInputFactory.newFactory();
    // No DTD is read, so a file can neither fetch another nor expand entities without bound.
    factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
    factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
    factory.setProperty("com.ctc.wstx.lazyParsing", false);
    try {
      this.xml = factory.createXMLStreamReader(new Characters());
    } catch (XMLStreamException e) {
      throw broken(e);
    }
  }

  static boolean recognises(List<String> sample) {
    return sample.stream()
        .anyMatch(
            line ->
                line.contains("<cons ")
                    || line.contains("<bibliomisc>")
                    || line.contains("gpml.dtd"));
  }

  @Override
  public @Nullable StoredDocument next() throws IOException {
    try {
      while (xml.hasNext()) {
        if (xml.next() == XMLStreamConstants.START_ELEMENT) {
          switch (xml.getLocalName()) {
            case "sentence" -> {
              hasSentences = true;
              return sentence();
            }
            case "article" -> {
              article = null;
              sentenceInArticle = 0;
            }
            case "bibliomisc" -> article = xml.getElementText().strip();
            case "cons" -> throw new BadRecord(origin(), "a <cons> stands outside any <sentence>");
            default -> {}
          }
        }
      }
    } catch (XMLStreamException e) {
      throw broken(e);
    }
    if (!hasSentences) {
      throw new InputException(
          lines.name(),
          "this XML has no <sentence>, so it is not GENIA's. --input-format names another format");
    }
    return null;
  }

  private StoredDocument sentence() throws XMLStreamException {
    String origin = origin();
    StringBuilder text = new StringBuilder();
    // One for each element, in the order that they open; an empty label marks no mention.
    List<StoredAnnotation> elements = new ArrayList<>();
    Deque<Integer> open = new ArrayDeque<>();
    for (int event = xml.next();
        event != XMLStreamConstants.END_ELEMENT || !open.isEmpty();
        event = xml.next()) {
      if (event == XMLStreamConstants.START_ELEMENT) {
        open.push(elements.size());
        elements.add(StoredAnnotation.read(text.length(), text.length(), label()));
      } else if (event == XMLStreamConstants.END_ELEMENT) {
        int index = open.pop();
        elements.set(index, elements.get(index).at(elements.get(index).start(), text.length()));
      } else if (xml.hasText()
          && event != XMLStreamConstants.COMMENT
          && text.length() <= Limits.TEXT_LENGTH) {
        text.append(xml.getText());
      }
    }
    String id = article == null ? null : article + "-" + sentenceInArticle++;
    BadRecord.requireWithinLimit(origin, text.length());
    elements.removeIf(element -> element.label().isEmpty());
    if (elements.stream().anyMatch(element -> element.length() == 0)) {
      throw new BadRecord(origin, "a <cons> holds no text");
    }
    return StoredDocument.of(
        new StoredDocument.Source(origin, id, null), new Content.Text(text.toString()), elements);
  }

  /** A coordination, as in "(AND G#protein G#protein)", is one mention; its parts have no class. */
  private String label() {
    String sem = xml.getLocalName().equals("cons") ? xml.getAttributeValue(null, "sem") : null;
    if (sem == null || !context.readsMentions()) {
      return "";
    }
    boolean keepsAll = context.options().allGeniaClasses();
    Matcher known = (keepsAll ? ANY_CLASS : USUAL_CLASS).matcher(sem);
    if (known.find()) {
      return known.group(1);
    }
    if (keepsAll) {
      return sem.strip();
    }
    context
        .warnings()
        .add(
            "GENIA terms outside the usual five classes, left out (--all-genia-classes keeps them)",
            origin());
    return "";
  }

  private String origin() {
    return lines.name() + ", line " + (blankLines + xml.getLocation().getLineNumber());
  }

  private InputException broken(XMLStreamException failure) throws IOException {
    if (failure.getCause() instanceof IOException cause) {
      throw cause;
    }
    String place =
        failure.getLocation() == null
            ? ""
            : ", line " + (blankLines + failure.getLocation().getLineNumber());
    String problem =
        String.valueOf(failure.getMessage())
            .lines()
            .findFirst()
            .orElse("")
            .replaceFirst("\\.$", "");
    String advice =
        problem.startsWith("Undeclared general entity")
            ? ". Entities are never resolved: write the characters out"
            : "";
    return new InputException(
        lines.name() + place, "broken XML: " + Printable.shortened(problem, 200) + advice);
  }

  /** The decoded lines, without the blank ones that XML forbids before its declaration. */
  private final class Characters extends Reader {
    private String line = "";
    private int at;

    @Override
    public int read(char[] buffer, int offset, int length) throws IOException {
      while (at == line.length()) {
        Line next = lines.next();
        if (next == null) {
          return -1;
        }
        if (next.failedEncoding() != null) {
          throw new InputException(next.origin(), Encodings.problem(next.failedEncoding()));
        }
        boolean isFirst = next.number() == blankLines + 1;
        blankLines += isFirst && next.isBlank() ? 1 : 0;
        line = !isFirst ? next.raw() : next.isBlank() ? "" : next.text().stripLeading() + "\n";
        at = 0;
      }
      int count = Math.min(length, line.length() - at);
      line.getChars(at, at + count, buffer, offset);
      at += count;
      return count;
    }

    @Override
    public void close() {}
  }
}
