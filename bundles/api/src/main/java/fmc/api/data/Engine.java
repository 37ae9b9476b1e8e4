package fmc.api.data;

import org.osgi.annotation.versioning.ConsumerType;

/** The stage that decides where passes run. */
@ConsumerType
public interface Engine {
    Runner start(int threads);
}
