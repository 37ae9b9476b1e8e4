package fmc.xlsx;

import com.fasterxml.aalto.stax.InputFactoryImpl;
import fmc.formats.files.Limits;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Objects;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.codehaus.stax2.XMLInputFactory2;

/** Walks the elements of one part of a workbook. Namespaces are ignored, as strict workbooks have others. */
final class XmlWalker {
    private static final int DEEPEST = 100;

    private final XMLStreamReader reader;
    private int depth;

    /** The bytes read since {@link #next()} was last called. They bound the memory that a row or a string takes. */
    private long bytes;

    /** An element that passes the limit on a row's size. */
    static final class TooLong extends RuntimeException {
        private static final long serialVersionUID = 1;
    }

    XmlWalker(InputStream part) throws XMLStreamException {
        XMLInputFactory factory = new InputFactoryImpl();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        // A lazy parser would throw its errors unchecked, from the methods that fetch text.
        factory.setProperty(XMLInputFactory2.P_LAZY_PARSING, false);
        reader = factory.createXMLStreamReader(new FilterInputStream(part) {
            @Override
            public int read(byte[] into, int offset, int length) throws IOException {
                int count = in.read(into, offset, length);
                bytes += count;
                if (bytes > Limits.LINE) {
                    throw new TooLong();
                }
                return count;
            }
        });
    }

    /** Moves to the start of the next element; false at the end of the part. */
    boolean next() throws XMLStreamException {
        bytes = 0;
        return nextInside(0);
    }

    /** Moves to the start of the next element inside the one at a depth; false at that one's end. */
    boolean nextInside(int outer) throws XMLStreamException {
        while (reader.hasNext()) {
            int event = reader.next();
            if (event == XMLStreamConstants.START_ELEMENT) {
                if (++depth > DEEPEST) {
                    throw new XMLStreamException("the elements are nested too deeply");
                }
                return true;
            }
            if (event == XMLStreamConstants.END_ELEMENT && --depth < outer) {
                return false;
            }
        }
        return false;
    }

    int depth() {
        return depth;
    }

    boolean is(String name) {
        return reader.getLocalName().equals(name);
    }

    /** Empty if the element has none of that name. */
    String attribute(String name) {
        return Objects.requireNonNullElse(reader.getAttributeValue(null, name), "");
    }

    boolean flag(String name) {
        return attribute(name).equals("1") || attribute(name).equals("true");
    }

    /** Reads an element that holds only text. */
    String text() throws XMLStreamException {
        depth--;
        return reader.getElementText();
    }

    /** Reads an element that holds a string in runs, leaving out the guides to its pronunciation. */
    String richText() throws XMLStreamException {
        StringBuilder text = new StringBuilder();
        boolean guide = false;
        for (int outer = depth; nextInside(outer); ) {
            guide |= is("rPh");
            if (is("t") && !guide) {
                text.append(text());
            }
        }
        return text.toString();
    }
}
