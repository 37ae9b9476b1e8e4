package fmc.lattices;

import fmc.api.Description;
import fmc.api.Kind;
import fmc.api.Param;
import fmc.api.Stage;
import fmc.api.StageProvider;
import fmc.api.chain.Lattice;
import org.osgi.service.component.annotations.Component;

@Description("Codes with no positions: a plain quantiser, or the words of a noisy channel.")
public record CodeSet(
        @Param(value = "The number of codes", min = 1, max = Lattice.LIMIT)
        int size) implements Lattice {
    @Component
    @Stage(kind = Kind.LATTICE, type = "set")
    public static final class Provider implements StageProvider {}
}
