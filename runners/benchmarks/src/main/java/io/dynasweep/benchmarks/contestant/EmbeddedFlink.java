package io.dynasweep.benchmarks.contestant;

import io.dynasweep.flink.FlinkDefaults;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.stream.Stream;
import org.apache.beam.runners.flink.FlinkPipelineOptions;
import org.apache.beam.runners.flink.FlinkRunner;
import org.apache.beam.sdk.io.aws2.options.AwsOptions;
import org.apache.beam.sdk.options.PipelineOptionsFactory;

/** The same embedded Flink for every contestant: the one that the commands use, on loopback. */
final class EmbeddedFlink {
  private EmbeddedFlink() {}

  static FlinkPipelineOptions options(URI endpoint, int parallelism) {
    FlinkPipelineOptions options = PipelineOptionsFactory.as(FlinkPipelineOptions.class);
    options.setRunner(FlinkRunner.class);
    options.setParallelism(parallelism);
    options.as(AwsOptions.class).setEndpoint(endpoint);
    new FlinkDefaults().apply(options);
    return options;
  }

  static FlinkPipelineOptions options(Task task) {
    FlinkPipelineOptions options = options(task.endpoint(), task.parallelism());
    if (task.setting("fasterCopy", 0) > 0) {
      options.setFasterCopy(true);
      options.setObjectReuse(true);
    }
    int megabytes = task.setting("networkMb", 0);
    if (megabytes > 0) {
      // A wide exchange needs buffers for each pair of subtasks.
      configure(
          options,
          List.of(
              "taskmanager.memory.network.min: " + megabytes + "m",
              "taskmanager.memory.network.max: " + megabytes + "m",
              "taskmanager.memory.segment-size: 4kb"));
    }
    return options;
  }

  private static void configure(FlinkPipelineOptions options, List<String> settings) {
    try (Stream<Path> files = Files.list(Path.of(options.getFlinkConfDir()))) {
      Files.write(files.findFirst().orElseThrow(), settings, StandardOpenOption.APPEND);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
