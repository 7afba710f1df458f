package io.dynasweep.benchmarks;

import io.dynasweep.benchmarks.contestant.Feature;
import io.dynasweep.benchmarks.contestant.Via;
import io.dynasweep.item.Item;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Prints a row for each feature, table and interface. A wrong result ends it. */
@Command(
    name = "features",
    description = "Time every feature through each interface, on dynalite, and check the tables.",
    sortOptions = false)
final class Features implements Callable<Integer> {
  @Option(
      names = "--tables",
      split = ",",
      paramLabel = "NAME",
      description = "Only some of ${COMPLETION-CANDIDATES}.")
  List<Sample> samples = List.of(Sample.values());

  @Option(
      names = "--via",
      split = ",",
      paramLabel = "NAME",
      description = "Only some of ${COMPLETION-CANDIDATES}.")
  List<Via> interfaces = List.of(Via.values());

  @Option(
      names = "--jvm",
      paramLabel = "OPTIONS",
      description = "More JVM options. {run} becomes a path beside the run's log.")
  String jvmOptions = "";

  @Override
  public Integer call() throws IOException, InterruptedException {
    Path logs = Benchmarks.RESULTS.resolve("features-" + System.currentTimeMillis());
    System.err.println("Files and logs go to " + logs);
    Launcher launcher = new Launcher(Map.of(Scenarios.OURS.name(), jvmOptions));
    System.out.println("| table | via | feature | whole job, s | CPU, s | peak RSS, MB |");
    System.out.println("|---|---|---|--:|--:|--:|");
    for (Sample sample : samples) {
      List<Item> items = sample.items();
      for (Via via : interfaces) {
        Path directory = Files.createDirectories(logs.resolve(sample + "_" + via));
        try (FeatureRun run = new FeatureRun(items, via, directory)) {
          for (Feature feature : Feature.values()) {
            if (via.offers(feature)) {
              Map<Figure, Double> figures = run.time(feature, launcher);
              System.out.printf(
                  Locale.ROOT,
                  "| %s | %s | %s | %.1f | %.1f | %.0f |%n",
                  Report.words(sample),
                  Report.words(via),
                  Report.words(feature),
                  figures.get(Figure.SECONDS),
                  figures.get(Figure.CPU_SECONDS),
                  figures.get(Figure.PEAK_MEGABYTES));
            }
          }
        }
      }
    }
    return 0;
  }
}
