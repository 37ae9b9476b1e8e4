package fmc.builder;

import fmc.api.Kind;
import fmc.api.train.Trainer;
import fmc.conformance.Conformance;
import fmc.conformance.Report;
import fmc.plugins.Toolkit;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.osgi.framework.BundleContext;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** The toolkit, on the JDK's compiler and bndlib. */
@Component
public final class BndToolkit implements Toolkit {
    private final Sdk sdk;
    private final Conformance conformance;

    @Activate
    public BndToolkit(BundleContext context, @Reference Trainer trainer) {
        String home = Objects.requireNonNull(context.getProperty("fmc.home"), "set the framework property fmc.home");
        this.sdk = new Sdk(Path.of(home, "sdk"));
        this.conformance = new Conformance(trainer);
    }

    @Override
    public List<Path> scaffold(Kind kind, String type, Path folder) throws IOException {
        return new PluginTemplate(sdk, kind, type).writeTo(folder);
    }

    @Override
    public byte[] build(Path folder) throws IOException {
        return new BundleMaker(sdk, folder).make();
    }

    @Override
    public boolean check(Object stage, Consumer<String> lines) {
        Report report = conformance.check(stage);
        report.findings().forEach(finding -> lines.accept(finding.toString()));
        return report.passed();
    }
}
