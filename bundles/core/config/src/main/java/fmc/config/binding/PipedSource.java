package fmc.config.binding;

import fmc.api.InputException;
import fmc.api.MatrixFile;
import fmc.api.data.Block;
import fmc.api.data.Feed;
import fmc.api.data.Runner;
import fmc.api.source.Cleaning;
import fmc.api.source.Sheet;
import fmc.api.source.Source;
import fmc.formats.sheet.ForwardingSheet;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** A source that reads a pipe's copy, and whose messages name the pipe in its place. */
record PipedSource(Source reader, String copy, String pipe) implements Source {
    @Override
    public Sheet open(long seed) {
        return open(seed, Cleaning.DEFAULT);
    }

    @Override
    public Sheet open(long seed, Cleaning cleaning) {
        Sheet sheet = renaming(() -> reader.open(seed, cleaning));
        return new ForwardingSheet(sheet) {
            @Override
            public String place() {
                return pipe;
            }

            @Override
            public List<String> notes() {
                return sheet.notes().stream()
                        .map(note -> note.replace(copy, pipe))
                        .toList();
            }

            @Override
            public Optional<MatrixFile> spillover() {
                return renaming(sheet::spillover);
            }

            @Override
            public Feed feed(int[] numbers, int[] texts, int weight) {
                return renamed(renaming(() -> sheet.feed(numbers, texts, weight)));
            }
        };
    }

    private Feed renamed(Feed feed) {
        return new Feed() {
            @Override
            public void read(Runner runner, Consumer<Block> runs) {
                renaming(() -> {
                    feed.read(runner, runs);
                    return feed;
                });
            }

            @Override
            public List<Feed> split(long bytes) {
                return renaming(() -> feed.split(bytes)).stream()
                        .map(PipedSource.this::renamed)
                        .toList();
            }
        };
    }

    private <T> T renaming(Supplier<T> reading) {
        try {
            return reading.get();
        } catch (InputException e) {
            throw new InputException(e.place().replace(copy, pipe), e.problem().replace(copy, pipe));
        }
    }
}
