package io.dynasweep.benchmarks;

import io.dynasweep.benchmarks.contestant.Program;
import io.dynasweep.benchmarks.contestant.Task;
import io.dynasweep.benchmarks.contestant.Work;
import io.dynasweep.benchmarks.model.Items;
import io.dynasweep.benchmarks.model.ServiceModel;
import io.dynasweep.item.Item;
import io.dynasweep.testkit.LocalServer;
import io.dynasweep.testkit.Reply;
import io.dynasweep.testkit.TableSpec;
import io.dynasweep.testkit.TestDatabase;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.LongAccumulator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/**
 * One run against a dynalite of its own, after which the table must hold exactly the expected
 * items.
 */
final class DynaliteRun {
  private static final int LEVELS = 5;

  private static final int WORKER_ITEMS = 2000;

  private final Trial trial;
  private final Work work;
  private final Items items;

  DynaliteRun(Trial trial) {
    this.trial = trial;
    work = trial.work();
    items = new Items(trial.shape().itemBytes());
  }

  Result run(Launcher launcher, Path log) throws IOException, InterruptedException {
    List<ProcessHandle> others = ProcessHandle.current().children().toList();
    try (LocalServer server = LocalServer.dynalite();
        TestDatabase db = TestDatabase.at(server.endpoint())) {
      ProcessHandle node =
          ProcessHandle.current()
              .children()
              .filter(child -> !others.contains(child))
              .findFirst()
              .orElseThrow();
      boolean subtree = work == Work.MOVE_SUBTREE;
      db.createTable(
          TableSpec.keyedBy(subtree ? new String[] {"pk:S", "sk:S"} : new String[] {"pk:S"})
              .named(Task.SOURCE));
      db.createTable(TableSpec.keyedBy("pk:S").named(Task.TARGET));
      if (work != Work.PUT) {
        db.put(
            Task.SOURCE,
            (subtree ? subtree(Task.OLD_ROOT) : generated()).map(Item::toMap).toList());
      }
      LongAccumulator firstCall = new LongAccumulator(Math::min, Long.MAX_VALUE);
      LongAccumulator lastCall = new LongAccumulator(Math::max, 0);
      if (subtree) {
        db.gateway()
            .latency(Duration.ofMillis(ServiceModel.CALL_MILLIS))
            .intercept(
                call -> {
                  Stream.of(firstCall, lastCall)
                      .forEach(edge -> edge.accumulate(System.currentTimeMillis()));
                  return Reply.forward();
                });
      }
      double idle = Child.cpuSeconds(node);
      try (Child child =
          launcher.start(trial, subtree ? db.endpoint() : db.directEndpoint(), log)) {
        Optional<String> failure = child.finish();
        Map<Figure, Double> figures = child.figures();
        figures.put(Figure.SERVER_CPU_SECONDS, Child.cpuSeconds(node) - idle);
        if (lastCall.get() > firstCall.get()) {
          figures.put(
              Figure.RATE, trial.shape().items() * 1000.0 / (lastCall.get() - firstCall.get()));
        }
        String cause = failure.orElse(fault(db, child));
        return new Result(
            trial.id(),
            trial.setup(),
            cause.isEmpty() ? Result.Ending.CHECKED : Result.Ending.FAILED,
            cause,
            figures,
            log.toString());
      }
    }
  }

  /** Empty if all is as it should be. */
  private String fault(TestDatabase db, Child child) throws IOException {
    long counted =
        child.number(work == Work.COUNT ? "\"count\":" : Program.COUNTED + "=").orElse(0L);
    int total = trial.shape().items();
    return switch (work) {
      case SCAN, COUNT -> counted == total ? "" : "it counted " + counted + " items of " + total;
      case COPY, PUT -> difference(db.scan(Task.TARGET), generated());
      case DELETE, GUARDED_DELETE -> difference(db.scan(Task.SOURCE), Stream.of());
      case EDIT ->
          difference(
              db.scan(Task.SOURCE),
              generated().map(item -> item.with(Task.EDITED, item.string("customer"))));
      case MOVE_SUBTREE -> difference(db.scan(Task.SOURCE), subtree(Task.NEW_ROOT));
      case WORKER_CALL -> {
        int gone = total - db.scan(Task.SOURCE).size();
        yield counted >= WORKER_ITEMS && counted == gone
            ? ""
            : "it reported " + counted + " items and deleted " + gone;
      }
      case TRANSACT -> throw new IllegalArgumentException("dynalite has no transactions.");
    };
  }

  static String difference(List<Map<String, AttributeValue>> stored, Stream<Item> expected) {
    Set<Item> unexpected =
        stored.stream().map(Item::wrap).collect(Collectors.toCollection(HashSet::new));
    long missing = expected.filter(item -> !unexpected.remove(item)).count();
    return missing == 0 && unexpected.isEmpty()
        ? ""
        : "the table lacks " + missing + " items and has " + unexpected.size() + " wrong ones";
  }

  private Stream<Item> generated() {
    return IntStream.range(0, trial.shape().items()).mapToObj(items::item).map(Item::wrap);
  }

  /** Filled level by level, with as few children to an item as fit it all in five levels. */
  private Stream<Item> subtree(String root) {
    int count = trial.shape().items();
    int children = (int) Math.ceil(Math.pow(count, 1.0 / (LEVELS - 1)));
    List<String> paths = new ArrayList<>(List.of(root));
    for (int i = 0; i < count - 1; i++) {
      paths.add(paths.get(i / children) + "|" + i % children);
    }
    return IntStream.range(0, count)
        .mapToObj(i -> Item.wrap(items.item(i)).with("pk", Task.TENANT).with("sk", paths.get(i)));
  }
}
