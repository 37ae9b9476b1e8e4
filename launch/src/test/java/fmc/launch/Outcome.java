package fmc.launch;

import static org.assertj.core.api.Assertions.assertThat;

/** What a command line did: its exit status, standard output and standard error. */
record Outcome(int status, String out, String err) {
    /** Fails the test unless the command succeeded. */
    Outcome ok() {
        return exits(0);
    }

    /** Fails the test unless the command blamed its input, in these words and with no stack trace. */
    Outcome refused(String... words) {
        assertThat(exits(2).err).contains(words).doesNotContain("\tat ");
        return this;
    }

    Outcome exits(int expected) {
        assertThat(status).as("exit status, after:%n%s%s", out, err).isEqualTo(expected);
        return this;
    }
}
