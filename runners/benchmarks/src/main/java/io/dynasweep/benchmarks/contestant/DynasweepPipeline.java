package io.dynasweep.benchmarks.contestant;

import static io.dynasweep.benchmarks.contestant.Dynasweep.SOURCE;
import static io.dynasweep.benchmarks.contestant.Dynasweep.TARGET;
import static io.dynasweep.expression.Attribute.attr;

import io.dynasweep.beam.BatchWrite;
import io.dynasweep.beam.DynamoCloneList;
import io.dynasweep.beam.DynamoEditList;
import io.dynasweep.beam.DynamoMassDelete;
import io.dynasweep.beam.DynamoRead;
import io.dynasweep.beam.DynamoSubtree;
import io.dynasweep.beam.MassOpResult;
import io.dynasweep.beam.TransactWrite;
import io.dynasweep.beam.coder.ItemCoder;
import io.dynasweep.benchmarks.model.Items;
import io.dynasweep.item.Item;
import io.dynasweep.pace.Ceilings;
import io.dynasweep.table.Scope;
import io.dynasweep.table.Table;
import io.dynasweep.transaction.Action;
import io.dynasweep.transaction.Transaction;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.io.GenerateSequence;
import org.apache.beam.sdk.runners.TransformHierarchy;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.GroupByKey;
import org.apache.beam.sdk.transforms.MapElements;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.values.TypeDescriptors;

/** dynasweep's transforms, with their default settings. */
final class DynasweepPipeline {
  private DynasweepPipeline() {}

  static void run(Task task) {
    Pipeline pipeline = Pipeline.create(EmbeddedFlink.options(task));
    if (task.work() == Work.SCAN) {
      pipeline.apply(DynamoRead.of(Scope.all(SOURCE))).apply(ParDo.of(new CountFn<>()));
    } else {
      account(write(pipeline, task));
    }
    System.out.println(Program.SHUFFLES + "=" + itemShuffles(pipeline));
    pipeline.run().waitUntilFinish();
  }

  static void account(MassOpResult result) {
    result.summary().apply(MapElements.into(TypeDescriptors.longs()).via(Dynasweep::account));
  }

  static MassOpResult moveSubtree(Pipeline pipeline, Table table) {
    return pipeline.apply(
        DynamoSubtree.moveAllUnder(Dynasweep.levelled(table), Dynasweep.OLD, Dynasweep.NEW));
  }

  private static MassOpResult write(Pipeline pipeline, Task task) {
    Scope all = Scope.all(SOURCE);
    Ceilings ceilings = new Ceilings(0, task.setting("maxWriteUnits", 0));
    return switch (task.work()) {
      case COPY ->
          pipeline.apply(DynamoCloneList.of(all).to(TARGET).overwrite().withCeilings(ceilings));
      case DELETE -> pipeline.apply(DynamoMassDelete.of(all));
      case GUARDED_DELETE ->
          pipeline.apply(DynamoMassDelete.of(Scope.of(SOURCE).where(attr("status").eq("retired"))));
      case EDIT ->
          pipeline.apply(
              DynamoEditList.of(all, item -> item.with(Task.EDITED, item.string("customer"))));
      case PUT ->
          GenerateFn.items(pipeline, task, Item::wrap)
              .setCoder(ItemCoder.of())
              .apply(BatchWrite.puts(TARGET));
      case TRANSACT ->
          pipeline
              .apply(
                  GenerateSequence.from(0)
                      .to((task.items() + Requests.ACTIONS - 1L) / Requests.ACTIONS))
              .apply(ParDo.of(new OrderFn(task)))
              .apply(TransactWrite.create());
      case MOVE_SUBTREE -> moveSubtree(pipeline, SOURCE);
      default -> throw task.unsupported();
    };
  }

  static final class OrderFn extends DoFn<Long, Transaction> {
    private final Task task;
    private transient Items items;

    OrderFn(Task task) {
      this.task = task;
    }

    @Setup
    public void setUp() {
      items = new Items(task.itemBytes());
    }

    @ProcessElement
    public void order(@Element Long number, OutputReceiver<Transaction> out) {
      out.output(
          Transaction.of(
              "order-" + number,
              Requests.group(task, items, number.intValue() * Requests.ACTIONS, Requests.ACTIONS)
                  .map(item -> Action.create(TARGET, Item.wrap(item)))
                  .toList()));
    }
  }

  /** A shuffle of any kind expands to a grouping, whose input's coder shows what it carries. */
  static int itemShuffles(Pipeline pipeline) {
    AtomicInteger found = new AtomicInteger();
    pipeline.traverseTopologically(
        new Pipeline.PipelineVisitor.Defaults() {
          @Override
          public void visitPrimitiveTransform(TransformHierarchy.Node node) {
            if (node.getTransform() instanceof GroupByKey
                && node.getInputs().values().stream()
                    .anyMatch(input -> carriesItems(input.getCoder()))) {
              found.incrementAndGet();
            }
          }
        });
    return found.get();
  }

  private static boolean carriesItems(Coder<?> coder) {
    return Set.of("PageCoder", "ItemCoder", "KeyCoder", "MutationCoder")
            .contains(coder.getClass().getSimpleName())
        || coder.getCoderArguments().stream().anyMatch(DynasweepPipeline::carriesItems);
  }
}
