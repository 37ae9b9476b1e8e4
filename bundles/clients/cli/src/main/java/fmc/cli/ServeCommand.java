package fmc.cli;

import fmc.api.InputException;
import fmc.cli.shared.SessionCommand;
import fmc.contracts.server.Server;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = "Open the workbench for a browser on this machine, and print its address.",
        footerHeading = SessionCommand.EXAMPLES,
        footer = {"  fmc serve", "  fmc serve study --port 8800 --plugins my-stages"})
final class ServeCommand implements Callable<Integer> {
    private static final int HIGHEST_PORT = 65_535;

    private final PluginScope scope;
    private final Supplier<Server> server;

    @Parameters(
            arity = "0..1",
            paramLabel = "FOLDER",
            description = "The only folder that it reads and writes; the current one by default.")
    Path folder = Path.of("");

    @Option(names = "--port", paramLabel = "N", description = "The port on 127.0.0.1; any free one by default.")
    int port;

    @Option(names = "--threads", paramLabel = "N", description = "How many cores a run uses; all by default.")
    int threads = Runtime.getRuntime().availableProcessors();

    ServeCommand(PluginScope scope, Supplier<Server> server) {
        this.scope = scope;
        this.server = server;
    }

    @Override
    public Integer call() {
        if (port < 0 || port > HIGHEST_PORT) {
            throw new InputException("--port", "must be from 0 to " + HIGHEST_PORT + ", not " + port);
        }
        System.setProperty(Server.LISTENING, "false");
        server.get().serve(folder, port, threads, scope.places(), address -> {
            System.out.println(address);
            System.out.flush();
            System.err.println("Open that address in a browser, and keep it to yourself. Ctrl-C stops.");
        });
        return 0;
    }
}
