package io.dynasweep.benchmarks.contestant;

import io.dynasweep.benchmarks.model.Items;
import java.util.Map;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.io.GenerateSequence;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.SerializableFunction;
import org.apache.beam.sdk.values.PCollection;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/** Turns a sequence into the items to put, in the form that a writer takes. */
final class GenerateFn<T> extends DoFn<Long, T> {
  // Beam's Flink source spends over a microsecond on metrics for each element; Flink's own, none.
  private static final int BLOCK = 100;

  private final Task task;
  private final SerializableFunction<Map<String, AttributeValue>, T> form;
  private transient Items items;

  static <T> PCollection<T> items(
      Pipeline pipeline, Task task, SerializableFunction<Map<String, AttributeValue>, T> form) {
    return pipeline
        .apply(GenerateSequence.from(0).to((task.items() + BLOCK - 1L) / BLOCK))
        .apply(ParDo.of(new GenerateFn<>(task, form)));
  }

  private GenerateFn(Task task, SerializableFunction<Map<String, AttributeValue>, T> form) {
    this.task = task;
    this.form = form;
  }

  @Setup
  public void setUp() {
    items = new Items(task.itemBytes());
  }

  @ProcessElement
  public void generate(@Element Long block, OutputReceiver<T> out) {
    Requests.group(task, items, block.intValue() * BLOCK, BLOCK)
        .map(form::apply)
        .forEach(out::output);
  }
}
