package io.dynasweep.benchmarks;

import static io.dynasweep.benchmarks.Target.Bound.AT_LEAST;
import static io.dynasweep.benchmarks.Target.Bound.AT_MOST;
import static io.dynasweep.benchmarks.Target.Bound.UNDER;
import static io.dynasweep.benchmarks.Target.faster;

import io.dynasweep.benchmarks.Trial.Stop;
import io.dynasweep.benchmarks.contestant.Program;
import io.dynasweep.benchmarks.contestant.Work;
import io.dynasweep.benchmarks.model.Items;
import io.dynasweep.benchmarks.model.Shape;
import java.util.ArrayList;
import java.util.List;

/** Every scenario, with the peers' settings and the targets. */
final class Scenarios {
  private static final int PARTITIONS = 16;
  private static final int CEILING = 2000;
  private static final int LARGE_ITEM_BYTES = 400_000;
  private static final int MOST_ON_DYNALITE = 20_000;
  // Growth counts as linear within this factor.
  private static final double SLACK = 1.1;

  static final Contestant OURS = Contestant.named("dynasweep", Program.DYNASWEEP);
  private static final Contestant IO = Contestant.named("dynamodbio", Program.DYNAMODB_IO);
  private static final Contestant TUNED_WRITER = IO.tuned().wide(64).with("backoffMillis", 10);
  private static final Contestant SINK = Contestant.named("flink-sink", Program.FLINK_SINK);
  private static final Contestant BLOCKING = Contestant.named("blocking-dofn", Program.DYNAMODB_IO);
  private static final Contestant SDK = Contestant.named("sdk-loop", Program.SDK_LOOP);
  private static final Contestant SERIAL = Contestant.named("one-at-a-time", Program.ONE_AT_A_TIME);

  private final int items;

  Scenarios(int items) {
    this.items = items;
  }

  List<Scenario> all() {
    List<Scenario> all =
        new ArrayList<>(
            List.of(
                partitioned(Work.COPY, "Copy with overwrite"),
                partitioned(Work.DELETE, "Whole-table delete"),
                copy(),
                put(),
                scan(),
                guarded(Work.EDIT, "Guarded edit"),
                guarded(Work.GUARDED_DELETE, "Guarded delete"),
                hotPartition(),
                ceiling(),
                tenMillion(),
                largeItems(),
                count(),
                transactions(),
                subtree(),
                worker()));
    all.addAll(
        List.of(
            checked(Work.COPY, IO),
            checked(Work.DELETE, IO),
            checked(Work.EDIT, BLOCKING),
            checked(Work.PUT, SINK),
            checked(Work.SCAN, IO)));
    return all;
  }

  private Scenario partitioned(Work work, String title) {
    Trial ours = onPartitions(work);
    Trial io = slow(ours, IO);
    Trial sink = slow(ours, SINK);
    return new Scenario(
        work.label() + "-16",
        title + ", 16 partitions",
        List.of(
            ours,
            io,
            ours.by(TUNED_WRITER).stopped(Stop.SLOW, 1),
            sink,
            ours.by(SINK.tuned().wide(16).with("inFlight", 4)).stopped(Stop.SLOW, 1)),
        Target.on(
            "Share of the model's capacity",
            ours,
            Figure.RATE,
            PARTITIONS * Shape.PARTITION_WRITE_UNITS,
            AT_LEAST,
            0.9),
        Target.on("Writes throttled, %", ours, Figure.THROTTLED_PERCENT, 1, UNDER, 5),
        Target.on("Shuffles of items", ours, Figure.SHUFFLES, 1, AT_MOST, 0),
        faster("DynamoDBIO as documented", 10, ours, io),
        faster("either peer fed in scan order, at equal parallelism", 2, ours, io, sink));
  }

  private Scenario copy() {
    Trial ours = unlimited(Work.COPY);
    Trial io = slow(ours, IO);
    Trial best = ours.by(TUNED_WRITER.with("segments", 256).with("limit", 500));
    return new Scenario(
        "copy",
        "Copy with overwrite, no capacity limit",
        List.of(ours, io, best),
        faster("DynamoDBIO at equal parallelism", 15, ours, io),
        faster("DynamoDBIO at its best", 3, ours, io, best));
  }

  /** The JIT takes about three million items to settle, so this has twice as many and no window. */
  private Scenario put() {
    Trial ours =
        modelled(Work.PUT, "unlimited", new Shape(6 * items, Items.USUAL_BYTES, 0, false))
            .stopped(Stop.NEVER, 0);
    Trial sink = ours.by(SINK);
    return new Scenario(
        "put",
        "Batch put of generated items, no capacity limit",
        List.of(
            ours,
            sink,
            ours.by(SINK.tuned().with("parallelism", 1).with("inFlight", 100)),
            ours.by(SDK)),
        Target.ratio(
            "Warm items per CPU second over Flink's sink",
            Figure.ITEMS_PER_CPU_SECOND,
            AT_LEAST,
            1.5,
            ours,
            sink));
  }

  private Scenario scan() {
    Trial ours = unlimited(Work.SCAN);
    Trial io = ours.by(IO);
    Trial best = ours.by(IO.tuned().wide(16));
    return new Scenario(
        "scan",
        "Scan",
        List.of(ours, io, best),
        faster("DynamoDBIO at equal parallelism", 2, ours, io),
        faster("DynamoDBIO at its best", 1, ours, io, best));
  }

  /** Those that the CPU bounds are stopped alike, since their rates rise while the JIT works. */
  private Scenario guarded(Work work, String title) {
    Trial ours = unlimited(work).stopped(Stop.SLOW, 4);
    Trial blocking = crawling(ours, BLOCKING);
    Trial best = ours.by(BLOCKING.tuned().wide(256).with("limit", 200));
    Trial sdk = ours.by(SDK);
    List<Trial> trials = new ArrayList<>(List.of(ours, blocking, best, sdk));
    if (work == Work.EDIT) {
      trials.add(crawling(ours, SERIAL));
    }
    return new Scenario(
        work.label(),
        title + ", no capacity limit",
        trials,
        faster("the blocking DoFn at equal parallelism", 20, ours, blocking),
        faster("the blocking DoFn at its best", 1, ours, blocking, best),
        faster("a bare SDK loop", 0.8, ours, sdk));
  }

  private Scenario hotPartition() {
    Trial hot =
        modelled(Work.COPY, "hot-partition", new Shape(items, Items.USUAL_BYTES, PARTITIONS, true))
            .stopped(Stop.SLOW, 2);
    Trial even = onPartitions(Work.COPY);
    return new Scenario(
            "hot",
            "Copy with one hot partition among 16",
            List.of(hot, even),
            Target.ratio(
                "Share of their rate that the other 15 keep",
                Figure.OTHERS_RATE,
                AT_LEAST,
                0.9,
                hot,
                even))
        .showing(Figure.OTHERS_RATE);
  }

  private Scenario ceiling() {
    List<Trial> trials = new ArrayList<>();
    List<Target> targets = new ArrayList<>();
    for (int parallelism : List.of(1, 4, 16)) {
      Trial trial =
          modelled(Work.COPY, "ceiling-parallelism-" + parallelism, onPartitions(Work.COPY).shape())
              .by(OURS.with("maxWriteUnits", CEILING).with("parallelism", parallelism))
              .stopped(Stop.SLOW, 1);
      trials.add(trial);
      targets.add(
          new Target(
              "Busiest 5 s of any run over the ceiling, parallelism " + parallelism,
              List.of(trial),
              results -> results.highest(trial, Figure.BUSIEST_UNITS) / CEILING,
              AT_MOST,
              1.1));
      targets.add(
          Target.on(
              "Share of the ceiling used, parallelism " + parallelism,
              trial,
              Figure.RATE,
              CEILING,
              AT_LEAST,
              0.9));
    }
    return new Scenario(
        "ceiling",
        "Copy under a ceiling of 2,000 write units",
        trials,
        targets,
        List.of(Figure.BUSIEST_UNITS));
  }

  private Scenario tenMillion() {
    return growth(
        "ten-million",
        "Copy of ten times the items, in the same heap",
        10,
        modelled(Work.COPY, "tenfold", new Shape(10 * items, Items.USUAL_BYTES, 0, false))
            .stopped(Stop.SLOW, 4),
        unlimited(Work.COPY));
  }

  private Scenario largeItems() {
    int few = Math.max(10, items / 1000);
    return growth(
        "large-items",
        "Copy of 400 KB items, in the same heap",
        4,
        modelled(Work.COPY, "400-kb-fourfold", new Shape(4 * few, LARGE_ITEM_BYTES, 0, false)),
        modelled(Work.COPY, "400-kb", new Shape(few, LARGE_ITEM_BYTES, 0, false)));
  }

  private static Scenario growth(String name, String title, int times, Trial large, Trial small) {
    return new Scenario(
        name,
        title,
        List.of(large, small),
        Target.ratio(
            "Time over that of the smaller table",
            Figure.SECONDS,
            AT_MOST,
            times * SLACK,
            large,
            small),
        faster("that of the smaller table", 1 / SLACK, large, small));
  }

  private static Scenario count() {
    Trial flink = onDynalite(Work.COUNT, "FlinkRunner", 10);
    Trial direct = onDynalite(Work.COUNT, "DirectRunner", 10);
    return new Scenario(
        "count",
        "The count command on a tiny table",
        List.of(flink, direct),
        Target.on("Seconds on embedded Flink", flink, Figure.SECONDS, 1, UNDER, 6),
        Target.on("Seconds on DirectRunner", direct, Figure.SECONDS, 1, UNDER, 3));
  }

  private Scenario transactions() {
    Trial ours = unlimited(Work.TRANSACT).stopped(Stop.SLOW, 2);
    return new Scenario(
        "transactions",
        "Transactions of three new items each, with canned replies",
        List.of(ours, crawling(ours, SERIAL)));
  }

  /** Latency alone sets the serial rate, which a small subtree shows. */
  private Scenario subtree() {
    Trial ours = onDynalite(Work.MOVE_SUBTREE, "dynalite", Math.max(1, items / 5));
    Trial serial = onDynalite(Work.MOVE_SUBTREE, "dynalite", 600).by(SERIAL);
    return new Scenario(
        "subtree",
        "Move of a five-level subtree at 10 ms a call, rated from the first call to the last",
        List.of(ours, serial),
        faster("one call at a time", 10, ours, serial));
  }

  private static Scenario worker() {
    return new Scenario(
        "worker",
        "One Worker call that deletes 2,000 items, JVM start included",
        List.of(onDynalite(Work.WORKER_CALL, "dynalite", 5000)));
  }

  private Scenario checked(Work work, Contestant peer) {
    Trial ours =
        onDynalite(
            work,
            "dynalite",
            Math.min(items, work == Work.EDIT ? MOST_ON_DYNALITE / 4 : MOST_ON_DYNALITE));
    return new Scenario(
        work.label() + "-dynalite",
        "The " + work.label() + " on a real server, with the table checked",
        List.of(ours, ours.by(peer)));
  }

  private Trial onPartitions(Work work) {
    return modelled(work, "16-partitions", new Shape(items, Items.USUAL_BYTES, PARTITIONS, false));
  }

  private Trial unlimited(Work work) {
    return modelled(work, "unlimited", new Shape(items, Items.USUAL_BYTES, 0, false));
  }

  private static Trial modelled(Work work, String setting, Shape shape) {
    return new Trial(OURS, work, setting, true, shape, 2, Stop.ALL);
  }

  private static Trial onDynalite(Work work, String setting, int count) {
    return new Trial(
        OURS, work, setting, false, new Shape(count, Items.USUAL_BYTES, 0, false), 0, Stop.NEVER);
  }

  private static Trial slow(Trial ours, Contestant peer) {
    return ours.by(peer).stopped(Stop.SLOW_PEERS, 1);
  }

  /** Latency alone sets this peer's rate, which half a window shows. */
  private static Trial crawling(Trial ours, Contestant peer) {
    return ours.by(peer).stopped(Stop.SLOW_PEERS, 0.5);
  }
}
