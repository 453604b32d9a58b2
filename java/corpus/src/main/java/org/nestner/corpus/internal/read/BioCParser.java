package org.nestner.corpus.internal.read;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.util.Set;
import java.util.regex.Pattern;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.jspecify.annotations.Nullable;
import org.nestner.corpus.Document;
import org.nestner.internal.json.Json;
import org.nestner.internal.json.JsonObject;

/** Reads BioC's XML: each {@code <document>}, by way of the shape that it has in BioC's JSON. */
final class BioCParser implements Parser {
  private static final Pattern START = Pattern.compile("<collection[\\s>/]|BioC\\.dtd");
  private static final Set<String> LISTED = Set.of("passage", "sentence", "annotation");

  /** A document holds passages, those sentences, and those annotations. */
  private static final int DEEPEST = 3;

  private final XmlInput input;
  private final XMLStreamReader xml;
  private final Context context;
  private String origin = "";
  private long length;

  BioCParser(LineReader lines, Context context) throws IOException {
    this.input = new XmlInput(lines);
    this.xml = input.events();
    this.context = context;
  }

  static boolean recognises(String head) {
    return head.stripLeading().startsWith("<") && START.matcher(head).find();
  }

  @Override
  public @Nullable Document next() throws IOException {
    try {
      while (xml.hasNext()) {
        if (xml.next() == XMLStreamConstants.START_ELEMENT
            && xml.getLocalName().equals("document")) {
          String place = input.origin();
          origin = place;
          length = 0;
          JsonObject document = JsonObject.of(element(0), problem -> new BadRecord(place, problem));
          return BioC.read(document, place, context);
        }
      }
      return null;
    } catch (XMLStreamException e) {
      throw input.broken(e);
    }
  }

  private ObjectNode element(int depth) throws XMLStreamException {
    ObjectNode element = Json.object();
    for (int event = xml.next(); event != XMLStreamConstants.END_ELEMENT; event = xml.next()) {
      if (event != XMLStreamConstants.START_ELEMENT) {
        continue;
      }
      String name = xml.getLocalName();
      count(name.length());
      if (LISTED.contains(name) && depth < DEEPEST) {
        element.withArrayProperty(name + "s").add(element(depth + 1));
      } else if (name.equals("infon")) {
        String key = String.valueOf(xml.getAttributeValue(null, "key"));
        element.withObjectProperty("infons").put(key, text());
      } else if (name.equals("location")) {
        element
            .withArrayProperty("locations")
            .addObject()
            .put("offset", xml.getAttributeValue(null, "offset"))
            .put("length", xml.getAttributeValue(null, "length"));
        text();
      } else {
        String text = text();
        if (Set.of("id", "offset", "text").contains(name)) {
          element.put(name, name.equals("text") ? text : text.strip());
        }
      }
    }
    return element;
  }

  /** All the text up to the present element's end. */
  private String text() throws XMLStreamException {
    StringBuilder text = new StringBuilder();
    for (int open = 1; open > 0; ) {
      int event = xml.next();
      open += event == XMLStreamConstants.START_ELEMENT ? 1 : 0;
      open -= event == XMLStreamConstants.END_ELEMENT ? 1 : 0;
      if (xml.hasText() && event != XMLStreamConstants.COMMENT) {
        count(xml.getTextLength());
        text.append(xml.getText());
      }
    }
    return text.toString();
  }

  private void count(int characters) {
    length += characters;
    LineReader.requireShort(origin, length);
  }
}
