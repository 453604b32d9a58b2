package org.nestner.corpus.internal.read;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.jspecify.annotations.Nullable;
import org.nestner.corpus.Annotation;
import org.nestner.corpus.Document;
import org.nestner.corpus.internal.InputException;
import org.nestner.internal.Limits;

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
  private final XmlInput input;
  private @Nullable String article;
  private int sentenceInArticle;
  private boolean hasSentences;

  GeniaParser(LineReader lines, Context context) throws IOException {
    this.lines = lines;
    this.context = context;
    this.input = new XmlInput(lines);
    this.xml = input.events();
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
  public @Nullable Document next() throws IOException {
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
            case "cons" ->
                throw new BadRecord(input.origin(), "a <cons> stands outside any <sentence>");
            default -> {}
          }
        }
      }
    } catch (XMLStreamException e) {
      throw input.broken(e);
    }
    if (!hasSentences) {
      throw new InputException(
          lines.name(),
          "this XML has no <sentence>, so it is not GENIA's, and no BioC <collection>."
              + " --input-format names another format");
    }
    return null;
  }

  private Document sentence() throws XMLStreamException {
    String origin = input.origin();
    StringBuilder text = new StringBuilder();
    // One for each element, in the order that they open; an empty label marks no mention.
    List<Annotation> elements = new ArrayList<>();
    Deque<Integer> open = new ArrayDeque<>();
    for (int event = xml.next();
        event != XMLStreamConstants.END_ELEMENT || !open.isEmpty();
        event = xml.next()) {
      if (event == XMLStreamConstants.START_ELEMENT) {
        open.push(elements.size());
        elements.add(new Annotation(text.length(), text.length(), label()));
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

    elements.removeIf(element -> element.label().isEmpty());
    if (elements.stream().anyMatch(element -> element.length() == 0)) {
      throw new BadRecord(origin, "a <cons> holds no text");
    }
    return BadRecord.annotated(Document.ofText(text.toString(), origin).withId(id), elements);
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
    context.warn(
        "GENIA terms outside the usual five classes, left out (--all-genia-classes keeps them)",
        input.origin());
    return "";
  }
}
