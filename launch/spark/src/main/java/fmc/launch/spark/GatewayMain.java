package fmc.launch.spark;

import java.io.BufferedOutputStream;
import java.io.File;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.apache.spark.deploy.SparkSubmit;
import org.apache.spark.launcher.JavaModuleOptions;
import org.apache.spark.util.ShutdownHookManager;

/**
 * Runs the {@link Gateway} in a child process of fmc's. Calls come on standard input, and replies go to standard
 * output.
 */
@SuppressWarnings("BanSerializableRead") // The input is the parent's.
public final class GatewayMain {
    private static final BlockingQueue<Object> CALLS = new LinkedBlockingQueue<>();

    private GatewayMain() {}

    /** Takes a folder to remove at the end. It goes through spark-submit, which reads Spark's own settings. */
    public static void main(String[] arguments) throws InterruptedException, ReflectiveOperationException {
        System.setOut(System.err);
        openModules();
        Thread listener = new Thread(GatewayMain::listen, "fmc-requests");
        listener.setDaemon(true);
        listener.start();
        ((Map<?, ?>) CALLS.take()).forEach((name, value) -> System.setProperty((String) name, (String) value));
        ShutdownHookManager.registerShutdownDeleteDir(new File(arguments[0]));
        SparkSubmit.main(new String[] {
            "--master",
            System.getProperty("spark.master"),
            "--deploy-mode",
            "client",
            "--name",
            "fmc",
            "--class",
            Serve.class.getName(),
            Submit.jar().toString()
        });
    }

    /** Does what Spark's scripts do with options, which only Spark's own jars can name. */
    private static void openModules() throws ReflectiveOperationException {
        for (String option : JavaModuleOptions.defaultModuleOptions().split(" ", -1)) {
            String[] words = option.split("[=/]", -1);
            if (option.startsWith("-D")) {
                System.setProperty(words[0].substring(2), words[1]);
            } else if (words[0].equals("--add-opens")) {
                Module module = ModuleLayer.boot().findModule(words[1]).orElse(null);
                if (module != null && module.getPackages().contains(words[2])) {
                    Class.forName("jdk.internal.module.Modules")
                            .getMethod("addOpensToAllUnnamed", Module.class, String.class)
                            .invoke(null, module, words[2]);
                }
            }
        }
    }

    /** Ends the process when the parent closes the pipe or dies, even in the middle of a job. */
    private static void listen() {
        try (ObjectInputStream in = new ObjectInputStream(System.in)) {
            while (true) {
                CALLS.add(in.readObject());
            }
        } catch (IOException | ClassNotFoundException e) {
            System.exit(0);
        }
    }

    /** The application that is submitted. */
    public static final class Serve {
        private Serve() {}

        public static void main(String[] arguments) throws IOException, InterruptedException {
            SparkSettings.quieten();
            Gateway gateway = new Gateway();
            ObjectOutputStream out =
                    new ObjectOutputStream(new BufferedOutputStream(new FileOutputStream(FileDescriptor.out), 1 << 16));
            while (true) {
                Object reply;
                try {
                    reply = gateway.apply((List<?>) CALLS.take());
                } catch (IllegalStateException e) {
                    // Without its cause, which may be of a class that only Spark has.
                    reply = new IllegalStateException(e.getMessage());
                }
                out.writeObject(reply);
                out.reset();
                out.flush();
            }
        }
    }
}
