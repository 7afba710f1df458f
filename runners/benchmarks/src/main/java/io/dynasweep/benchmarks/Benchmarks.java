package io.dynasweep.benchmarks;

import io.dynasweep.benchmarks.Trial.Stop;
import io.dynasweep.benchmarks.contestant.Program;
import io.dynasweep.benchmarks.contestant.Task;
import io.dynasweep.benchmarks.model.ModelProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/**
 * The command behind {@code runners/benchmarks/run}. It exits with 1 if a run of dynasweep failed.
 */
@Command(
    name = "runners/benchmarks/run",
    description = "Run dynasweep and its peers in turn, and print medians, ratios and targets.",
    sortOptions = false,
    abbreviateSynopsis = true,
    subcommands = Features.class,
    footerHeading = "%nExamples:%n",
    footer = {
      "  run --quick --results all.jsonl",
      "  run --only copy --runs 1 --contestants dynasweep \\",
      "      --jvm 'dynasweep=-XX:StartFlightRecording=filename={run}.jfr'",
      "  run --only copy --set dynamodbio-tuned.parallelism=64",
      "  run --runs 0 --results all.jsonl --chart rates.svg"
    })
public final class Benchmarks implements Callable<Integer> {
  static final Path RESULTS = Launcher.ROOT.resolve("runners/benchmarks/target/results");

  @Spec CommandSpec spec;

  @Option(
      names = "--only",
      split = ",",
      paramLabel = "SCENARIO",
      description = "Only these scenarios.")
  List<String> only = new ArrayList<>();

  @Option(
      names = "--contestants",
      split = ",",
      paramLabel = "NAME",
      description = "Run only these.")
  List<String> contestants = new ArrayList<>();

  @Option(
      names = "--runs",
      paramLabel = "N",
      description = "Rounds; 0 only prints saved results. Default: ${DEFAULT-VALUE}.")
  int runs = 3;

  @Option(
      names = "--items",
      paramLabel = "N",
      description =
          "Items in a modelled table, which other sizes follow. Default: ${DEFAULT-VALUE}.")
  int items = 1_000_000;

  @Option(
      names = "--window",
      paramLabel = "SECONDS",
      description =
          "How long a slow peer runs after its first write. Runs that are bound by the CPU get up to four times this. Default: ${DEFAULT-VALUE}.")
  double window = 10;

  @Option(
      names = "--stop",
      paramLabel = "slow_peers|slow|all",
      description =
          "Which modelled runs are stopped after their window: only slow peers; any that would take minutes (the default); or all. The put always runs to its end.")
  Stop stop = Stop.SLOW;

  @Option(
      names = "--quick",
      description =
          "As --stop all, and only what a target sets against a peer runs more than once.")
  boolean quick;

  @Option(names = "--minutes", paramLabel = "N", description = "Start no run after this long.")
  double minutes = Double.POSITIVE_INFINITY;

  @Option(
      names = "--jvm",
      paramLabel = "NAME=OPTIONS",
      description = "More JVM options for a contestant. {run} becomes a path beside the run's log.")
  Map<String, String> jvmOptions = new HashMap<>();

  @Option(
      names = "--set",
      paramLabel = "NAME.SETTING=N",
      description =
          "Change a contestant's heapMb, networkMb, fasterCopy, parallelism, segments, limit, backoffMillis, shuffle, inFlight, buffered or maxWriteUnits.")
  Map<String, Integer> settings = new HashMap<>();

  @Option(
      names = "--results",
      paramLabel = "FILE",
      description = "JSON lines to add to and report on. Default: a new file under target.")
  Path file = RESULTS.resolve(System.currentTimeMillis() + ".jsonl");

  @Option(
      names = "--chart",
      paramLabel = "FILE",
      description = "Also draw the steady rates as SVG.")
  @Nullable Path chart;

  @Option(names = "--list", description = "Print the scenarios and their trials.")
  boolean list;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = CommandLine.ScopeType.INHERIT,
      description = "Print this help.")
  boolean help;

  public static void main(String[] arguments) {
    System.exit(
        new CommandLine(new Benchmarks())
            .setCaseInsensitiveEnumValuesAllowed(true)
            .execute(arguments));
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    List<Scenario> all = new Scenarios(items).all();
    check(all);
    List<Scenario> scenarios =
        all.stream().filter(scenario -> only.isEmpty() || only.contains(scenario.name())).toList();
    if (list) {
      scenarios.forEach(
          scenario ->
              System.out.println(
                  scenario.name()
                      + ": "
                      + scenario.trials().stream()
                          .map(scenario::label)
                          .collect(Collectors.joining("; "))));
      return 0;
    }
    Results results = new Results(file);
    boolean failed = runs > 0 && !run(scenarios, results);
    System.out.print(Report.of(scenarios, results));
    if (chart != null) {
      Files.writeString(chart, Chart.of(scenarios, results));
    }
    return failed ? 1 : 0;
  }

  private void check(List<Scenario> all) {
    List<String> names = trials(all).map(trial -> trial.contestant().name()).distinct().toList();
    known("scenario", only, all.stream().map(Scenario::name).toList());
    known("contestant", contestants, names);
    known("contestant", jvmOptions.keySet(), names);
    known(
        "contestant",
        settings.keySet().stream().map(key -> key.replaceFirst("\\..*", "")).toList(),
        names);
    known(
        "setting",
        settings.keySet().stream().map(key -> key.substring(key.indexOf('.') + 1)).toList(),
        Task.SETTINGS);
    require(items >= 1 && items <= 10_000_000, "--items must be from 1 to 10,000,000.");
    require(window > 0 && runs >= 0, "--window must be above 0, and --runs at least 0.");
    require(stop != Stop.NEVER, "--stop must be slow_peers, slow or all.");
    require(
        runs > 0 || Files.exists(file),
        "There are no saved results at " + file + ". Name them with --results.");
  }

  private void known(String kind, Collection<String> given, List<String> known) {
    given.forEach(
        name ->
            require(
                known.contains(name),
                "There is no " + kind + " '" + name + "'. Choose from " + known + "."));
  }

  private void require(boolean holds, String message) {
    if (!holds) {
      throw new ParameterException(spec.commandLine(), message);
    }
  }

  private static Stream<Trial> trials(List<Scenario> scenarios) {
    return scenarios.stream().flatMap(scenario -> scenario.trials().stream()).distinct();
  }

  /** Returns whether dynasweep came through every run. */
  private boolean run(List<Scenario> scenarios, Results results)
      throws IOException, InterruptedException {
    Path logs = Files.createDirectories(Path.of(file.toAbsolutePath() + ".logs"));
    System.err.println("Results go to " + file + ", and logs and timelines beside it.");
    Launcher launcher = new Launcher(jvmOptions);
    long start = System.currentTimeMillis();
    boolean sound = true;
    try (ModelProcess model = new ModelProcess(Launcher.java())) {
      for (int round = 1; round <= runs; round++) {
        for (Trial trial : round(scenarios, round)) {
          long now = System.currentTimeMillis();
          if (now - start > minutes * 60_000) {
            return sound;
          }
          Path log = logs.resolve(trial.id().replace('/', '_') + "_" + now + ".log");
          boolean stopped = trial.stoppedFrom().compareTo(quick ? Stop.ALL : stop) <= 0;
          Result result =
              trial.modelled()
                  ? new ModelRun(trial, model)
                      .run(
                          launcher,
                          stopped ? trial.windows() * window : Double.POSITIVE_INFINITY,
                          log)
                  : new DynaliteRun(trial).run(launcher, log);
          results.add(result);
          sound &=
              result.ending() != Result.Ending.FAILED
                  || trial.contestant().program() != Program.DYNASWEEP;
          System.err.printf(
              "%5d s, round %d, %s: %s, %s items/s %s%n",
              (System.currentTimeMillis() - start) / 1000,
              round,
              trial.id(),
              result.ending(),
              Figure.RATE.format(result.figures().getOrDefault(Figure.RATE, Double.NaN)),
              result.cause());
        }
      }
    }
    return sound;
  }

  private List<Trial> round(List<Scenario> scenarios, int round) {
    return trials(scenarios)
        .filter(trial -> contestants.isEmpty() || contestants.contains(trial.contestant().name()))
        .filter(
            trial ->
                round == 1
                    || !quick
                    || scenarios.stream().anyMatch(scenario -> scenario.compares(trial)))
        .map(this::adjusted)
        .toList();
  }

  private Trial adjusted(Trial trial) {
    Contestant contestant = trial.contestant();
    String prefix = contestant.name() + ".";
    for (Map.Entry<String, Integer> setting : settings.entrySet()) {
      if (setting.getKey().startsWith(prefix)) {
        contestant =
            contestant.with(setting.getKey().substring(prefix.length()), setting.getValue());
      }
    }
    return trial.by(contestant);
  }
}
