package fmc.workbench.http;

import java.io.IOException;

/** Answers one kind of request. */
public interface Route {
    Reply answer(Request request) throws IOException;
}
