package fmc.builder;

import fmc.api.InputException;
import fmc.api.Kind;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes a small working plug-in, from the templates of its kind. */
record PluginTemplate(Sdk sdk, Kind kind, String type) {
    private static final Pattern TYPE = Pattern.compile("[a-z][a-z0-9]*(-[a-z0-9]+)*");
    private static final Pattern BLANK = Pattern.compile("\\{\\{(\\w+)}}");

    PluginTemplate {
        if (type.length() > 64 || !TYPE.matcher(type).matches()) {
            throw new InputException("the type \"" + type
                    + "\" will not do; use up to 64 lower-case letters, digits and single hyphens, as in my-kernel");
        }
    }

    /** Returns the files written. It replaces none. */
    List<Path> writeTo(Path folder) throws IOException {
        Map<String, String> files = files();
        for (String name : files.keySet()) {
            if (Files.exists(folder.resolve(name))) {
                throw new InputException(folder.resolve(name).toString(), "exists already; give --dir a new folder");
            }
        }
        List<Path> written = new ArrayList<>();
        for (Map.Entry<String, String> file : files.entrySet()) {
            Path path = folder.resolve(file.getKey());
            Files.createDirectories(path.toAbsolutePath().getParent());
            written.add(Files.writeString(path, file.getValue()));
        }
        return written;
    }

    private Map<String, String> files() throws IOException {
        String kindName = kind.word();
        String source = template(kindName + ".java.txt");
        String name = Stream.of((type + "-" + kindName).split("-"))
                .map(word -> Character.toUpperCase(word.charAt(0)) + word.substring(1))
                .collect(Collectors.joining());
        if (source.contains("." + name + ";")) {
            // The template imports a type of this name.
            name = "My" + name;
        }
        String javaPackage = "plugin." + name.toLowerCase(Locale.ROOT);
        Map<String, String> blanks = Map.of(
                "type",
                type,
                "name",
                name,
                "package",
                javaPackage,
                "bundle",
                "plugin." + kindName + "." + type,
                "version",
                sdk.version(),
                "repository",
                sdk.repository().toUri().toASCIIString().replace("&", "%26"));
        Map<String, String> files = new LinkedHashMap<>();
        files.put("src/main/java/" + javaPackage.replace('.', '/') + "/" + name + ".java", source);
        files.put("experiment.json", template(kindName + ".json"));
        for (String shared : List.of("data.csv", "bnd.bnd", "pom.xml")) {
            files.put(shared, template(shared + ".txt"));
        }
        files.replaceAll((file, text) ->
                BLANK.matcher(text).replaceAll(blank -> Matcher.quoteReplacement(blanks.get(blank.group(1)))));
        return files;
    }

    private static String template(String name) throws IOException {
        try (InputStream in =
                Objects.requireNonNull(PluginTemplate.class.getResourceAsStream("/templates/" + name), name)) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        }
    }
}
