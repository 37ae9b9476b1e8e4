package fmc.data.csv;

import fmc.formats.files.DataFile;

/**
 * Finds where a row starts, from any byte of a file. A line break may be inside quotes, so the text before it is read
 * both ways, as if it began inside and outside. The two readings nearly always meet, or one of them breaks the rules.
 */
final class RowStarts {
    /** How far back the readings begin. Only a longer row, with a line break in quotes, can mislead them. */
    static final int WINDOW = 1 << 20;

    /** Stands for the place of a row in text that breaks the rules. */
    static final long NONE = -1;

    private static final int BUFFER = 1 << 16;

    /** Where a reading stands, by the rules of {@link Tokens}. */
    private enum State {
        ROW,
        CELL,
        BARE,
        QUOTED,
        QUOTE,
        CLOSED,
        BROKEN
    }

    private final DataFile file;
    private final byte delimiter;
    private final long first;
    private final int window;

    /** The table's first row starts at the byte {@code first}. */
    RowStarts(DataFile file, byte delimiter, long first, int window) {
        this.file = file;
        this.delimiter = delimiter;
        this.first = first;
        this.window = window;
    }

    /** The first start of a row or a blank line from a byte on, or the file's end, or {@link #NONE}. */
    long from(long position) {
        long size = file.size();
        if (position <= first || position >= size) {
            return Math.max(first, Math.min(position, size));
        }
        long line = afterBreak(position - 1);
        Walk walk = new Walk(line, line == size ? State.ROW : stateAt(line));
        while (walk.at < size && walk.state != State.ROW && walk.state != State.BROKEN) {
            walk.step();
        }
        return walk.state == State.BROKEN ? NONE : walk.at;
    }

    private State stateAt(long line) {
        if (line - window > first) {
            long start = afterBreak(line - window - 1);
            State outside = new Walk(start, State.ROW).to(line);
            Walk other = new Walk(start, State.QUOTED);
            State inside = other.to(line);
            if (inside == outside || inside == State.BROKEN || (other.rows == 0 && outside != State.BROKEN)) {
                return outside;
            }
            if (outside == State.BROKEN) {
                return inside;
            }
        }
        return new Walk(first, State.ROW).to(line);
    }

    private long afterBreak(long position) {
        Walk walk = new Walk(position, State.BARE);
        long size = file.size();
        boolean found = false;
        while (!found && walk.at < size) {
            found = Tokens.isBreak(walk.step());
        }
        return walk.at;
    }

    private State next(State state, byte b) {
        if (state == State.QUOTED || state == State.BROKEN) {
            return state == State.QUOTED && b == '"' ? State.QUOTE : state;
        }
        if (Tokens.isBreak(b)) {
            return State.ROW;
        }
        boolean blank = Tokens.isBlank(b, delimiter);
        if (b == delimiter || (blank && delimiter == ' ')) {
            return State.CELL;
        }
        return switch (state) {
            case ROW, CELL -> b == '"' ? State.QUOTED : blank ? State.CELL : State.BARE;
            case QUOTE -> b == '"' ? State.QUOTED : blank ? State.CLOSED : State.BROKEN;
            case CLOSED -> blank ? State.CLOSED : State.BROKEN;
            default -> State.BARE;
        };
    }

    private final class Walk {
        private byte[] bytes = new byte[0];
        private int used;
        private long at;
        private State state;
        private long rows;

        Walk(long at, State state) {
            this.at = at;
            this.state = state;
        }

        byte step() {
            if (used == bytes.length) {
                bytes = file.bytes(at, (int) Math.max(1, Math.min(BUFFER, file.size() - at)))
                        .array();
                used = 0;
            }
            byte b = bytes[used++];
            at++;
            state = next(state, b);
            rows += state == State.ROW ? 1 : 0;
            return b;
        }

        State to(long end) {
            while (at < end && state != State.BROKEN) {
                step();
            }
            return state;
        }
    }
}
