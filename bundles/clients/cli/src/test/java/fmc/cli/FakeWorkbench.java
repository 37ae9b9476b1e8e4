package fmc.cli;

import static org.assertj.core.api.Assertions.assertThat;

import fmc.api.run.Experiment;
import fmc.api.run.Fence;
import fmc.api.run.Job;
import fmc.api.run.Outcome;
import fmc.api.run.Reservation;
import fmc.api.run.Session;
import fmc.api.run.Wishes;
import fmc.plugins.Plugins;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.lang.reflect.Proxy;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** Runs command lines against a session that trains nothing, and keeps what it was asked for. */
final class FakeWorkbench {
    final ByteArrayOutputStream out = new ByteArrayOutputStream();
    final ByteArrayOutputStream err = new ByteArrayOutputStream();

    /** Each run's folder, and what was to be done if it was not empty. */
    final List<List<Object>> runs = new ArrayList<>();

    final List<Experiment> prepared = new ArrayList<>();
    Wishes wishes;
    int threads;

    /** What a job gives for its folder. */
    Function<Path, Outcome> outcome = folder -> outcome(folder, List.of());

    Optional<String> blame = Optional.empty();

    static Outcome outcome(Path folder, List<Outcome.Verdict> verdicts) {
        return new Outcome(
                List.of(new Outcome.Result(
                        "", folder, 150, 4, Map.of("snr", 1.0 / 3, "other", 7.0), 0.5, Map.of("snr", "dB"))),
                verdicts);
    }

    int run(Object... arguments) {
        return runInto(out, arguments);
    }

    int runInto(OutputStream output, Object... arguments) {
        Plugins.Loaded none =
                answering(Plugins.Loaded.class, Map.of("plugins", given -> List.of(), "close", given -> null));
        Plugins plugins = answering(Plugins.class, Map.of("load", given -> none));
        return new FmcCommand(this::open, plugins, answering(OptionalServices.class, Map.of()), "9.9", output, err)
                .run(Stream.of(arguments).map(String::valueOf).toArray(String[]::new));
    }

    String out() {
        return out.toString(StandardCharsets.UTF_8);
    }

    String err() {
        return err.toString(StandardCharsets.UTF_8);
    }

    private Session open(int cores, Fence fence) {
        threads = cores;
        Job job = answering(
                Job.class,
                Map.of("runs", given -> 1, "checkFolder", given -> null, "check", given -> null, "run", given -> {
                    runs.add(List.of(given[0], given[1]));
                    return outcome.apply((Path) given[0]);
                }));
        return answering(
                Session.class,
                Map.of(
                        "files",
                                given -> ((List<?>) given[0])
                                        .stream()
                                                .map(name -> Path.of((String) name))
                                                .toList(),
                        "advise",
                                given -> {
                                    wishes = (Wishes) given[0];
                                    return Experiment.of("{}");
                                },
                        "prepare",
                                given -> {
                                    prepared.add((Experiment) given[0]);
                                    return job;
                                },
                        "reserve", given -> (Reservation) () -> {},
                        "blame", given -> blame,
                        "close", given -> null));
    }

    /** An implementation of some of an interface's methods, by name. A call to another fails the test. */
    private static <T> T answering(Class<T> type, Map<String, Function<Object[], Object>> methods) {
        return type.cast(Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, (self, method, given) -> {
            assertThat(methods).containsKey(method.getName());
            return methods.get(method.getName()).apply(given);
        }));
    }
}
