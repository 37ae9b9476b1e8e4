package fmc.cli;

import fmc.api.run.Workbench;
import fmc.cli.model.DecodeCommand;
import fmc.cli.model.EncodeCommand;
import fmc.cli.model.EvaluateCommand;
import fmc.cli.model.ExportCommand;
import fmc.cli.model.ReportCommand;
import fmc.cli.model.SampleCommand;
import java.io.OutputStream;
import java.util.List;

/** The subcommands, made on demand. */
record Subcommands(Workbench workbench, PluginScope scope, OptionalServices optional, OutputStream out) {

    static final List<String> NAMES = List.of(
            "train",
            "run",
            "regroup",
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
            case "regroup" -> new RegroupCommand(workbench);
            case "encode" -> new EncodeCommand(workbench, out);
            case "decode" -> new DecodeCommand(workbench, out);
            case "evaluate" -> new EvaluateCommand(workbench, out);
            case "sample" -> new SampleCommand(workbench, out);
            case "export" -> new ExportCommand(workbench, out);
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
