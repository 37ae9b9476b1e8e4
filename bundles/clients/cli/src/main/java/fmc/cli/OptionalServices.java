package fmc.cli;

import fmc.contracts.server.Server;
import fmc.plugins.Toolkit;

/** The services that only some commands need. Their bundles start when one is first asked for. */
interface OptionalServices {
    Toolkit toolkit();

    Server server();
}
