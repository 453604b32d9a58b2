package org.nestner.corpus.internal.read;

import java.io.IOException;
import java.io.Reader;
import java.util.stream.IntStream;
import javax.xml.stream.Location;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;
import org.nestner.corpus.internal.InputException;
import org.nestner.internal.text.Spaces;
import org.nestner.io.internal.Printable;

/** An XML file as a stream of events. Nothing that it names is ever fetched. */
final class XmlInput {
  private final String name;
  private final XMLStreamReader events;
  private final long blankLines;

  XmlInput(LineReader lines) throws IOException {
    this.name = lines.name();
    // XML forbids blank lines before its declaration.
    int[] blank = lines.head().chars().takeWhile(Spaces::isSpace).toArray();
    this.blankLines = IntStream.of(blank).filter(c -> c == '\n').count();
    Reader characters = lines.characters();
    IOUtils.skipFully(characters, blank.length);
    XMLInputFactory factory = XMLInputFactory.newFactory();
    // No DTD is read, so a file can neither fetch another nor expand entities without bound.
    factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
    factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
    factory.setProperty("com.ctc.wstx.lazyParsing", false);
    try {
      this.events = factory.createXMLStreamReader(characters);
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
}
