package io.dynasweep.benchmarks;

import io.dynasweep.benchmarks.contestant.Feature;
import io.dynasweep.benchmarks.contestant.Program;
import io.dynasweep.benchmarks.contestant.Task;
import io.dynasweep.benchmarks.contestant.Via;
import io.dynasweep.benchmarks.contestant.Work;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Starts contestants, each in a fresh JVM that knows no address but its server's. */
final class Launcher {
  static final Path ROOT = Path.of(System.getProperty("dynasweep.root", ".")).toAbsolutePath();
  private static final Path COMMAND = ROOT.resolve("dynasweep");

  private final Map<String, String> jvmOptions;
  private final Set<String> built = new HashSet<>();

  /** Takes further JVM options by contestant's name. */
  Launcher(Map<String, String> jvmOptions) {
    this.jvmOptions = jvmOptions;
  }

  static List<String> java() {
    return List.of(
        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
        "-cp",
        System.getProperty("java.class.path"));
  }

  Child start(Trial trial, URI endpoint, Path log) throws IOException, InterruptedException {
    Contestant contestant = trial.contestant();
    List<String> options = options(contestant, log);
    List<String> command;
    if (trial.work() == Work.COUNT) {
      command = dynasweep(trial.setting(), List.of("count", "--table", Task.SOURCE), endpoint);
    } else {
      command = program(options, Program.class, contestant.program().name());
      command.addAll(trial.task(endpoint).arguments());
    }
    return start(command, options, endpoint, log);
  }

  Child start(Via via, Feature feature, URI endpoint, Path log)
      throws IOException, InterruptedException {
    List<String> options = options(Scenarios.OURS, log);
    return start(
        via == Via.CLI
            ? dynasweep("FlinkRunner", feature.arguments(), endpoint)
            : program(options, Via.class, via.name(), feature.name(), endpoint.toString()),
        options,
        endpoint,
        log);
  }

  /** It works in the log's directory. */
  private static Child start(List<String> command, List<String> options, URI endpoint, Path log)
      throws IOException {
    ProcessBuilder process =
        confined(command, endpoint).directory(log.resolveSibling(".").toFile());
    process.environment().put("JAVA_OPTS", String.join(" ", options));
    return new Child(process, log);
  }

  private List<String> options(Contestant contestant, Path log) {
    List<String> options =
        new ArrayList<>(
            List.of(
                "-Xmx" + contestant.settings().get(Contestant.HEAP) + "m",
                "-XX:+ExitOnOutOfMemoryError"));
    Stream.of(jvmOptions.getOrDefault(contestant.name(), "").split("\\s+", -1))
        .filter(option -> !option.isEmpty())
        .map(option -> option.replace("{run}", log.toString().replaceFirst("\\.log$", "")))
        .forEach(options::add);
    return options;
  }

  private static List<String> program(List<String> options, Class<?> main, String... arguments) {
    List<String> command = new ArrayList<>(java());
    command.addAll(options);
    command.addAll(
        List.of(
            "--add-opens=java.base/java.util=ALL-UNNAMED",
            "--add-opens=java.base/java.lang=ALL-UNNAMED",
            "-Dorg.slf4j.simpleLogger.defaultLogLevel=warn",
            main.getName()));
    command.addAll(List.of(arguments));
    return command;
  }

  private List<String> dynasweep(String runner, List<String> arguments, URI endpoint)
      throws IOException, InterruptedException {
    if (built.add(runner)) {
      buildBundle(runner, endpoint);
    }
    List<String> command = new ArrayList<>(List.of(COMMAND.toString()));
    command.addAll(arguments);
    command.addAll(List.of("--runner", runner, "--endpoint", endpoint.toString(), "--json"));
    return command;
  }

  /** The command builds a stale bundle before it runs, which must not be timed. */
  private static void buildBundle(String runner, URI endpoint)
      throws IOException, InterruptedException {
    confined(List.of(COMMAND.toString(), "count", "--runner", runner, "--help"), endpoint)
        .redirectOutput(ProcessBuilder.Redirect.DISCARD)
        .redirectError(ProcessBuilder.Redirect.INHERIT)
        .start()
        .waitFor();
  }

  private static ProcessBuilder confined(List<String> command, URI endpoint) {
    ProcessBuilder process = new ProcessBuilder(command);
    process.environment().keySet().removeIf(name -> name.startsWith("AWS_"));
    process
        .environment()
        .putAll(
            Map.of(
                "AWS_ACCESS_KEY_ID",
                "test",
                "AWS_SECRET_ACCESS_KEY",
                "test",
                "AWS_REGION",
                "us-east-1",
                "AWS_ENDPOINT_URL",
                endpoint.toString(),
                "AWS_EC2_METADATA_DISABLED",
                "true",
                "NO_GCE_CHECK",
                "true"));
    return process;
  }
}
