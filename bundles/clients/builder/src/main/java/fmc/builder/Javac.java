package fmc.builder;

import fmc.api.InputException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.StringWriter;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;

/** Compiles in memory, so that no class of an earlier build can reach a bundle. */
final class Javac {
    /** Java 17, so that the bundle runs wherever fmc does; and no library gets to run an annotation processor. */
    private static final List<String> OPTIONS =
            List.of("--release", "17", "-g", "-proc:none", "-XDstringConcat=inline");

    private Javac() {}

    /** The class files, by their paths in a jar. */
    static Map<String, ByteArrayOutputStream> compile(List<Path> sources, List<Path> classPath) throws IOException {
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        if (compiler == null) {
            throw new InputException("this Java has no compiler; set JAVA_HOME to a full JDK");
        }
        StringWriter messages = new StringWriter();
        StandardJavaFileManager files = compiler.getStandardFileManager(null, null, StandardCharsets.UTF_8);
        try (InMemory output = new InMemory(files)) {
            files.setLocationFromPaths(StandardLocation.CLASS_PATH, classPath);
            files.setLocationFromPaths(StandardLocation.SOURCE_PATH, List.of());
            if (!compiler.getTask(messages, output, null, OPTIONS, null, files.getJavaFileObjectsFromPaths(sources))
                    .call()) {
                throw new InputException(
                        "the source does not compile:\n" + messages.toString().strip());
            }
            return output.classes;
        }
    }

    private static final class InMemory extends ForwardingJavaFileManager<JavaFileManager> {
        private final Map<String, ByteArrayOutputStream> classes = new TreeMap<>();

        InMemory(JavaFileManager files) {
            super(files);
        }

        @Override
        public JavaFileObject getJavaFileForOutput(
                Location location, String name, JavaFileObject.Kind kind, FileObject sibling) {
            String path = name.replace('.', '/') + kind.extension;
            return new SimpleJavaFileObject(URI.create("memory:/" + path), kind) {
                @Override
                public OutputStream openOutputStream() {
                    return classes.computeIfAbsent(path, absent -> new ByteArrayOutputStream());
                }
            };
        }
    }
}
