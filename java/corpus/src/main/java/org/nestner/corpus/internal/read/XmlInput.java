package org.nestner.corpus.internal.read;

import java.io.IOException;
import java.io.PushbackReader;
import java.io.Reader;
import javax.xml.stream.Location;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.jspecify.annotations.Nullable;
import org.nestner.corpus.internal.InputException;
import org.nestner.internal.text.Spaces;
import org.nestner.io.internal.Printable;

/** An XML file as a stream of events. Nothing that it names is ever fetched. */
final class XmlInput {
  private final String name;
  private final XMLStreamReader events;
  private long blankLines;

  XmlInput(LineReader lines) throws IOException {
    this.name = lines.name();
    XMLInputFactory factory = XMLInputFactory.newFactory();
    // No DTD is read, so a file can neither fetch another nor expand entities without bound.
    factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
    factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
    factory.setProperty("com.ctc.wstx.lazyParsing", false);
    try {
      this.events = factory.createXMLStreamReader(fromFirstTag(lines.characters()));
    } catch (XMLStreamException e) {
      throw broken(e);
    }
  }

  XMLStreamReader events() {
    return events;
  }

  String origin() {
    return origin(events.getLocation());
  }

  InputException broken(XMLStreamException failure) throws IOException {
    if (failure.getCause() instanceof IOException cause) {
      throw cause;
    }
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
        origin(failure.getLocation()), "broken XML: " + Printable.shortened(problem, 200) + advice);
  }

  private String origin(@Nullable Location place) {
    return place == null ? name : name + ", line " + (blankLines + place.getLineNumber());
  }

  /** XML forbids blank lines before its declaration. */
  private Reader fromFirstTag(Reader characters) throws IOException {
    PushbackReader reader = new PushbackReader(characters);
    int c = reader.read();
    for (; Spaces.isSpace(c); c = reader.read()) {
      blankLines += c == '\n' ? 1 : 0;
    }
    if (c >= 0) {
      reader.unread(c);
    }
    return reader;
  }
}
