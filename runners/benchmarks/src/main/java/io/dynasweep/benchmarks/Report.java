package io.dynasweep.benchmarks;

import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The medians, ratios and targets, in Markdown. */
final class Report {
  private static final List<Figure> USUAL =
      List.of(
          Figure.RATE,
          Figure.SECONDS,
          Figure.CPU_SECONDS,
          Figure.ITEMS_PER_CPU_SECOND,
          Figure.PEAK_MEGABYTES,
          Figure.THROTTLED_PERCENT,
          Figure.SERVER_CPU_SECONDS);
  private static final String LEGEND =
      """
      Medians of the runs. In brackets is the first row's figure over this row's. The steady rate leaves out the first 20% \
      and the last 10% of the work seen, and the warm figure the first half. A windowed run was stopped, so it was not checked \
      for completeness and has no whole-job time. CPU seconds are those of the checked runs, if there are any.
      """;

  private final Results results;
  private final StringBuilder out = new StringBuilder(LEGEND);

  private Report(Results results) {
    this.results = results;
  }

  static String of(List<Scenario> scenarios, Results results) {
    Report report = new Report(results);
    scenarios.forEach(report::add);
    return report.out.toString();
  }

  private void add(Scenario scenario) {
    List<Trial> trials =
        scenario.trials().stream().filter(trial -> !results.of(trial).isEmpty()).toList();
    if (trials.isEmpty()) {
      return;
    }
    out.append("\n### ")
        .append(scenario.title())
        .append(" (")
        .append(scenario.name())
        .append(scenario.modelled() ? ", modelled" : ", dynalite")
        .append(")\n");
    List<Figure> figures =
        Stream.concat(USUAL.stream(), scenario.extra().stream())
            .filter(
                figure ->
                    trials.stream().anyMatch(trial -> !Double.isNaN(results.median(trial, figure))))
            .toList();
    header(
        Stream.concat(Stream.of("contestant", "runs"), figures.stream().map(Figure::heading))
            .toList());
    for (Trial trial : trials) {
      row(
          Stream.concat(
                  Stream.of(scenario.label(trial), endings(trial)),
                  figures.stream().map(figure -> cell(trials.get(0), trial, figure)))
              .toList());
    }
    if (!scenario.targets().isEmpty()) {
      header(List.of("target", "needs", "measured", "verdict"));
    }
    for (Target target : scenario.targets()) {
      row(
          List.of(
              target.claim(),
              words(target.bound()) + " " + decimal(target.limit()),
              decimal(target.figure().applyAsDouble(results)),
              target.verdict(results)));
    }
    out.append('\n');
    for (Trial trial : trials) {
      out.append("- ")
          .append(scenario.label(trial))
          .append(": ")
          .append(results.of(trial).get(0).setup())
          .append('\n');
      results.of(trial).stream()
          .filter(run -> run.ending() == Result.Ending.FAILED)
          .map(Result::cause)
          .distinct()
          .forEach(cause -> out.append("  - **Failed**: ").append(cause).append('\n'));
    }
  }

  private String endings(Trial trial) {
    return Stream.of(Result.Ending.values())
        .filter(ending -> results.count(trial, ending) > 0)
        .map(ending -> results.count(trial, ending) + " " + words(ending))
        .collect(Collectors.joining(", "));
  }

  private String cell(Trial first, Trial trial, Figure figure) {
    double value = results.median(trial, figure);
    double ratio = results.median(first, figure) / value;
    // Totals of runs that were stopped cover different amounts of work.
    boolean comparable =
        figure.isTotal()
            ? Stream.of(first, trial)
                .allMatch(each -> results.count(each, Result.Ending.CHECKED) > 0)
            : figure != Figure.THROTTLED_PERCENT;
    return figure.format(value)
        + (comparable && !trial.equals(first) && Double.isFinite(ratio)
            ? " (" + decimal(ratio) + "x)"
            : "");
  }

  static String words(Enum<?> name) {
    return name.name().toLowerCase(Locale.ROOT).replace('_', ' ');
  }

  private static String decimal(double value) {
    return Double.isNaN(value) ? "–" : String.format(Locale.ROOT, "%.2f", value);
  }

  private void header(List<String> cells) {
    out.append('\n');
    row(cells);
    row(Collections.nCopies(cells.size(), "---"));
  }

  private void row(List<String> cells) {
    out.append("| ").append(String.join(" | ", cells)).append(" |\n");
  }
}
