package io.dynasweep.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dynasweep.benchmarks.contestant.Program;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.EnumMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A contestant's process, with its CPU time and memory sampled as it runs. Needs Linux's /proc. */
final class Child implements AutoCloseable {
  private static final int SAMPLE_MILLIS = 50;
  private static final int LIMIT_SECONDS = 600;
  private static final Pattern PEAK = Pattern.compile("VmHWM:\\s*(\\d+) kB");
  private static final Pattern THROWN =
      Pattern.compile(
          "(?m)^(?:Caused by: |Exception in thread |Terminating due to |dynasweep: |Error).*");

  private final Process process;
  private final Path log;
  private final long startMillis = System.currentTimeMillis();
  private final NavigableMap<Long, Double> cpu = new TreeMap<>(Map.of(0L, 0.0));
  private double seconds;
  private double peakMegabytes;

  Child(ProcessBuilder command, Path log) throws IOException {
    this.log = log;
    process = command.redirectErrorStream(true).redirectOutput(log.toFile()).start();
  }

  /** Waits for one sample, and returns whether the process still runs. */
  boolean runsOn() throws InterruptedException {
    boolean ended = process.waitFor(SAMPLE_MILLIS, TimeUnit.MILLISECONDS);
    long now = System.currentTimeMillis();
    seconds = (now - startMillis) / 1000.0;
    if (!ended) {
      cpu.put(now, Math.max(cpuSecondsAt(now), cpuSeconds(process.toHandle())));
      try {
        Matcher peak =
            PEAK.matcher(Files.readString(Path.of("/proc", "" + process.pid(), "status")));
        if (peak.find()) {
          peakMegabytes = Long.parseLong(peak.group(1)) / 1024.0;
        }
      } catch (IOException ignored) {
        // It has just exited, and the last sample stands.
      }
    }
    return !ended;
  }

  /** Waits for the end, and returns what went wrong. */
  Optional<String> finish() throws IOException, InterruptedException {
    while (runsOn()) {
      if (seconds > LIMIT_SECONDS) {
        return Optional.of("still running after " + LIMIT_SECONDS + " s");
      }
    }
    return failure();
  }

  static double cpuSeconds(ProcessHandle process) {
    return process.info().totalCpuDuration().orElse(Duration.ZERO).toMillis() / 1000.0;
  }

  double cpuSecondsAt(long epochMillis) {
    return cpu.floorEntry(epochMillis).getValue();
  }

  double seconds() {
    return seconds;
  }

  /** The figures of a process that has ended, or is about to be stopped. */
  Map<Figure, Double> figures() throws IOException {
    Map<Figure, Double> figures =
        new EnumMap<>(
            Map.of(
                Figure.CPU_SECONDS,
                cpu.lastEntry().getValue(),
                Figure.PEAK_MEGABYTES,
                peakMegabytes));
    if (!process.isAlive()) {
      figures.put(Figure.SECONDS, seconds);
    }
    number(Program.SHUFFLES + "=").ifPresent(count -> figures.put(Figure.SHUFFLES, (double) count));
    return figures;
  }

  /** The number that follows {@code lead} in the output. */
  Optional<Long> number(String lead) throws IOException {
    return Pattern.compile(Pattern.quote(lead) + "(\\d+)")
        .matcher(output())
        .results()
        .findFirst()
        .map(found -> Long.valueOf(found.group(1)));
  }

  /** The deepest cause of a process that has exited with an error. */
  Optional<String> failure() throws IOException {
    return process.isAlive() || process.exitValue() == 0
        ? Optional.empty()
        : Optional.of(
            "exit "
                + process.exitValue()
                + THROWN
                    .matcher(output())
                    .results()
                    .reduce((earlier, later) -> later)
                    .map(line -> ": " + line.group())
                    .orElse(""));
  }

  private String output() throws IOException {
    return new String(Files.readAllBytes(log), UTF_8);
  }

  /** Asks first, so that a flight recording is written and Flink removes its files. */
  @Override
  public void close() {
    process.destroy();
    process
        .onExit()
        .completeOnTimeout(process, 10, TimeUnit.SECONDS)
        .join()
        .destroyForcibly()
        .onExit()
        .join();
  }
}
