package io.dynasweep.benchmarks.contestant;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.LongAdder;

/**
 * The contestants' programs, and the entry point of their JVMs. A program reports in lines of
 * {@code name=number}.
 */
public enum Program {
  DYNASWEEP,
  DYNAMODB_IO,
  FLINK_SINK,
  SDK_LOOP,
  ONE_AT_A_TIME;

  /** The items that the program says it read or changed. */
  public static final String COUNTED = "counted";

  /** The shuffles that items pass through. */
  public static final String SHUFFLES = "shuffles";

  /** Embedded Flink runs its tasks in this JVM, so they can count here. */
  static final LongAdder COUNT = new LongAdder();

  public static void main(String[] arguments) {
    supervised(
        () ->
            valueOf(arguments[0]).run(Task.parse(List.of(arguments).subList(1, arguments.length))));
  }

  private void run(Task task) {
    switch (this) {
      case DYNASWEEP -> Dynasweep.run(task);
      case DYNAMODB_IO -> BeamPeer.run(task);
      case FLINK_SINK -> FlinkPeer.run(task);
      case SDK_LOOP -> SdkLoop.run(task);
      case ONE_AT_A_TIME -> OneAtATime.run(task);
    }
  }

  /** The JVM ends with the program, or with the harness. */
  static void supervised(Runnable program) {
    Thread.currentThread()
        .setUncaughtExceptionHandler(
            (thread, failure) -> {
              thread.getThreadGroup().uncaughtException(thread, failure);
              System.exit(1);
            });
    ProcessHandle.current()
        .parent()
        .ifPresent(
            harness -> {
              CompletableFuture<?> unused = harness.onExit().thenRun(() -> System.exit(1));
            });
    program.run();
    System.out.println(COUNTED + "=" + COUNT.sum());
    System.exit(0);
  }
}
