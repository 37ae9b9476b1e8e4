package fmc.cli;

import fmc.api.InputException;
import fmc.api.run.Session;
import fmc.api.run.StageInfo;
import fmc.api.run.Workbench;
import fmc.plugins.Toolkit;
import java.io.PrintWriter;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Makes each stage of a bundle as an experiment would, and puts it through the conformance kit.
 *
 * @param settings each as {@code TYPE.PARAMETER=VALUE}
 */
record PluginCheck(Workbench workbench, Toolkit toolkit, List<String> settings, PrintWriter out) {
    /**
     * Prints every finding.
     *
     * @param target what the user called the bundle
     * @throws InputException if a stage fails
     */
    void run(String target, String bundle, @Nullable String version) {
        try (Session session = workbench.open()) {
            String identity = " " + bundle + " " + Objects.requireNonNullElse(version, "");
            for (String broken : session.brokenStages()) {
                if (broken.contains(identity)) {
                    throw new InputException(broken);
                }
            }
            List<StageInfo> stages = session.stages().stream()
                    .filter(stage -> stage.bundle().equals(bundle)
                            && (version == null || stage.version().equals(version)))
                    .toList();
            if (stages.isEmpty()) {
                throw new InputException(
                        target,
                        "offers no stage; give a jar from \"fmc plugin build\", or a bundle that \"fmc stages\" shows");
            }
            for (String setting : settings) {
                if (stages.stream().noneMatch(stage -> setting.startsWith(stage.type() + "."))) {
                    throw new InputException(
                            "--set " + setting, "names no stage of " + target + "; write TYPE.PARAMETER=VALUE");
                }
            }
            List<String> failed = stages.stream()
                    .filter(stage -> !passes(session, stage, stages))
                    .map(StageInfo::type)
                    .toList();
            if (!failed.isEmpty()) {
                throw new InputException(
                        target, "does not conform; mend the checks marked FAILED for " + String.join(", ", failed));
            }
        }
    }

    private static boolean takes(StageInfo stage, String setting) {
        String name = setting.replaceFirst("(?s)[.=].*", "");
        return stage.parameters().stream()
                .anyMatch(parameter -> parameter.name().equals(name));
    }

    private boolean passes(Session session, StageInfo info, List<StageInfo> all) {
        out.println(info.kind().word() + " " + info.type());
        String prefix = info.type() + ".";
        List<String> own = settings.stream()
                .filter(setting -> setting.startsWith(prefix))
                .map(setting -> setting.substring(prefix.length()))
                // Stages of two kinds may share a type, as Parquet's source and writer do.
                .filter(setting -> takes(info, setting)
                        || all.stream().noneMatch(other -> other.type().equals(info.type()) && takes(other, setting)))
                .toList();
        Object stage;
        try {
            stage = session.stage(info, own);
        } catch (InputException e) {
            out.println("  FAILED  it can be made: " + e.getMessage() + " (with --set " + prefix + "PARAMETER=VALUE)");
            return false;
        } catch (RuntimeException | Error e) {
            out.println("  FAILED  it can be made: threw " + e);
            return false;
        }
        return toolkit.check(stage, line -> out.println("  " + line));
    }
}
