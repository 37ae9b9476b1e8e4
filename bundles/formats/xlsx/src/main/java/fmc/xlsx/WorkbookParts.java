package fmc.xlsx;

import fmc.formats.files.DataFile;
import fmc.formats.files.Limits;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import javax.xml.stream.XMLStreamException;

/** The XML files in a workbook's zip, and the links between them. */
final class WorkbookParts {
    private final DataFile file;

    /** By their paths, in which case does not matter. */
    private final Map<String, Part> parts = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    private record Part(String entry, long size) {}

    /** A link to the part at a path. Its type is a URL that ends in a word such as "styles". */
    record Link(String id, String type, String path) {
        static Optional<String> path(List<Link> links, String word) {
            return links.stream()
                    .filter(link -> link.type.endsWith("/" + word))
                    .map(Link::path)
                    .findFirst();
        }
    }

    @FunctionalInterface
    interface Reading {
        void from(XmlWalker xml) throws XMLStreamException;
    }

    /** Unpacks the file once without keeping it, as the sizes that a zip states may be false. */
    WorkbookParts(DataFile file) {
        this.file = file;
        try (ZipFile zip = new ZipFile(file.path().toFile())) {
            long total = 0;
            for (ZipEntry entry : zip.stream().toList()) {
                try (InputStream in = zip.getInputStream(entry)) {
                    long size = file.measure(in, total);
                    total += size;
                    parts.put(resolve("", entry.getName()), new Part(entry.getName(), size));
                }
            }
        } catch (ZipException | IllegalArgumentException e) {
            throw damaged();
        } catch (IOException e) {
            throw file.unreadable(e);
        }
    }

    /** The links from a part to those that exist. The zip's own have the empty path. */
    List<Link> links(String path) {
        String folder = path.substring(0, path.lastIndexOf('/') + 1);
        List<Link> links = new ArrayList<>();
        load(folder + "_rels/" + path.substring(folder.length()) + ".rels", xml -> {
            String target = resolve(folder, xml.attribute("Target"));
            if (parts.containsKey(target)) {
                links.add(new Link(xml.attribute("Id"), xml.attribute("Type"), target));
            }
        });
        return links;
    }

    private static String resolve(String folder, String target) {
        String path = target.replace('\\', '/');
        List<String> names = new ArrayList<>();
        for (String name : (path.startsWith("/") ? path : folder + path).split("/", -1)) {
            if (name.equals("..") && !names.isEmpty()) {
                names.remove(names.size() - 1);
            } else if (!name.isEmpty() && !name.equals(".")) {
                names.add(name);
            }
        }
        return String.join("/", names);
    }

    /** Visits each element of a part whose contents are kept. They take about twice its size. */
    void load(String path, Reading element) {
        Limits.checkMemory(file.toString(), "the workbook's text", 2 * part(path).size, "save the sheet as CSV");
        stream(path, xml -> {
            while (xml.next()) {
                element.from(xml);
            }
        });
    }

    void stream(String path, Reading reading) {
        try (ZipFile zip = new ZipFile(file.path().toFile());
                InputStream in = zip.getInputStream(zip.getEntry(part(path).entry))) {
            reading.from(new XmlWalker(in));
        } catch (XmlWalker.TooLong e) {
            throw file.fault("has a row or a string of more than " + (Limits.LINE >> 20)
                    + " MB, which is the limit; save the sheet as CSV");
        } catch (XMLStreamException | NumberFormatException e) {
            throw damaged();
        } catch (IOException e) {
            throw file.unreadable(e);
        }
    }

    private Part part(String path) {
        Part part = parts.get(path);
        if (part == null) {
            throw damaged();
        }
        return part;
    }

    RuntimeException damaged() {
        return file.fault("is damaged, has a password, or is not an .xlsx workbook; save it again as .xlsx or as CSV");
    }
}
