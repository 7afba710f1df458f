package io.dynasweep.benchmarks.contestant;

import io.dynasweep.client.Clients;
import io.dynasweep.operation.Delete;
import io.dynasweep.outcome.Summary;
import io.dynasweep.subtree.Root;
import io.dynasweep.table.Hierarchy;
import io.dynasweep.table.Scope;
import io.dynasweep.table.Table;
import io.dynasweep.worker.Worker;

/** The work that needs no pipeline, kept apart so that its start-up loads no Beam class. */
final class Dynasweep {
  static final Table SOURCE = Table.named(Task.SOURCE);
  static final Table TARGET = Table.named(Task.TARGET);
  static final Root OLD = Root.of(Task.TENANT, Task.OLD_ROOT);
  static final Root NEW = Root.of(Task.TENANT, Task.NEW_ROOT);

  private Dynasweep() {}

  static Table levelled(Table table) {
    return table.withHierarchy(Hierarchy.separatedBy("|"));
  }

  static void run(Task task) {
    if (task.work() != Work.WORKER_CALL) {
      DynasweepPipeline.run(task);
      return;
    }
    try (Clients clients =
        Clients.configuredBy(builder -> builder.endpointOverride(task.endpoint()))) {
      account(Worker.of(clients.home(), Delete.of(Scope.all(SOURCE))).handle(null).counts());
    }
  }

  static long account(Summary summary) {
    if (!summary.isClean()) {
      throw new IllegalStateException("Some items were not written: " + summary.toJson());
    }
    Program.COUNT.add(summary.processed());
    return summary.processed();
  }
}
