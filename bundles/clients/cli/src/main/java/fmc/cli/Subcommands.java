package fmc.cli;

import fmc.api.run.Workbench;
import java.util.List;

/** The subcommands, made on demand. */
record Subcommands(Workbench workbench, PluginScope scope, OptionalServices optional) {

    static final List<String> NAMES = List.of(
            "train",
            "run",
            "encode",
            "decode",
            "evaluate",
            "sample",
            "export",
            "report",
            "validate",
            "schema",
            "stages",
            "reference",
            "plugin",
            "serve",
            CompletionCommand.NAME);

    Object make(String name) {
        return switch (name) {
            case "train" -> new TrainCommand(workbench);
            case "run" -> new RunCommand(workbench);
            case "encode" -> new EncodeCommand(workbench);
            case "decode" -> new DecodeCommand(workbench);
            case "evaluate" -> new EvaluateCommand(workbench);
            case "sample" -> new SampleCommand(workbench);
            case "export" -> new ExportCommand(workbench);
            case "report" -> new ReportCommand(workbench);
            case "validate" -> new ValidateCommand(workbench);
            case "schema" -> new SchemaCommand(workbench);
            case "stages" -> new StagesCommand(workbench);
            case "reference" -> new ReferenceCommand(workbench);
            case CompletionCommand.NAME -> new CompletionCommand();
            case "plugin" -> new PluginCommand(workbench, scope, optional::toolkit);
            case "serve" -> new ServeCommand(scope, optional::server);
            default -> throw new IllegalArgumentException(name);
        };
    }
}
