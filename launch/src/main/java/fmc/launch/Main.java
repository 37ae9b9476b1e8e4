package fmc.launch;

import java.util.Arrays;
import java.util.Map;

/** The process behind the start script. */
public final class Main {
    /** Lets the commands write to the real standard output, whose failures System.out would hide. */
    private static final Map<String, String> OWN_PROCESS = Map.of("fmc.process", "true");

    private Main() {}

    /** Exits without stopping the bundles one by one: the cache is all that they leave, and it removes itself. */
    public static void main(String[] arguments) {

        int status = 1;
        try {
            Fmc fmc = Fmc.start(Fmc.ownHome(), OWN_PROCESS);
            status = arguments.length > 1 && arguments[0].equals("--client")
                    ? fmc.runClient(arguments[1], Arrays.copyOfRange(arguments, 2, arguments.length))
                    : fmc.run(arguments);
        } catch (OutOfMemoryError e) {
            System.err.println(
                    "fmc: out of memory, with " + (Runtime.getRuntime().maxMemory() >> 20)
                            + " MB allowed; allow more, as in JAVA_OPTS=-Xmx16g, or use fewer rows or codes");
        } catch (IllegalStateException e) {
            System.err.println("fmc: " + e.getMessage());
        }
        System.out.flush();
        System.exit(status);
    }
}
