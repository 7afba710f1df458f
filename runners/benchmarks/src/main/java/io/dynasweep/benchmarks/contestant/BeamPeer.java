package io.dynasweep.benchmarks.contestant;

import io.dynasweep.benchmarks.model.Items;
import java.util.List;
import java.util.Map;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.coders.MapCoder;
import org.apache.beam.sdk.coders.StringUtf8Coder;
import org.apache.beam.sdk.io.aws2.common.ClientConfiguration;
import org.apache.beam.sdk.io.aws2.common.RetryConfiguration;
import org.apache.beam.sdk.io.aws2.dynamodb.AttributeValueCoder;
import org.apache.beam.sdk.io.aws2.dynamodb.DynamoDBIO;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.Flatten;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.Reshuffle;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.joda.time.Duration;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/**
 * Beam's DynamoDBIO. It has no guarded write, so for those it feeds a DoFn that makes one blocking
 * call for each item.
 */
final class BeamPeer {
  private BeamPeer() {}

  static void run(Task task) {
    Pipeline pipeline = Pipeline.create(EmbeddedFlink.options(task));
    PCollection<Map<String, AttributeValue>> items =
        task.work() == Work.PUT
            ? GenerateFn.<Map<String, AttributeValue>>items(pipeline, task, item -> item)
                .setCoder(MapCoder.of(StringUtf8Coder.of(), AttributeValueCoder.of()))
            : pipeline
                .apply(
                    DynamoDBIO.<List<Map<String, AttributeValue>>>read()
                        .withScanRequestFn(unused -> Requests.scan(task).build())
                        .items())
                .apply(Flatten.iterables());
    if (task.setting("shuffle", 0) > 0) {
      items = items.apply(Reshuffle.viaRandomKey());
    }
    switch (task.work()) {
      case SCAN -> items.apply(ParDo.of(new CountFn<>()));
      case COPY, DELETE, PUT -> items.apply(write(task));
      case EDIT, GUARDED_DELETE -> items.apply(ParDo.of(new BlockingFn(task)));
      default -> throw task.unsupported();
    }
    pipeline.run().waitUntilFinish();
  }

  private static DynamoDBIO.Write<Map<String, AttributeValue>> write(Task task) {
    DynamoDBIO.Write<Map<String, AttributeValue>> write =
        DynamoDBIO.<Map<String, AttributeValue>>write()
            .withWriteRequestMapperFn(
                item -> KV.of(task.written(), Requests.batchEntry(task.work(), item)));
    Duration backoff = Duration.millis(task.setting("backoffMillis", 0));
    if (backoff.equals(Duration.ZERO)) {
      return write;
    }
    // Without these keys it hashes each whole item to look for repeats.
    return write
        .withDeduplicateKeys(List.of(Items.KEY))
        .withClientConfiguration(
            ClientConfiguration.builder()
                .retry(
                    RetryConfiguration.builder()
                        .numRetries(100)
                        .baseBackoff(backoff)
                        .throttledBaseBackoff(backoff)
                        .maxBackoff(backoff.multipliedBy(10))
                        .build())
                .build());
  }

  static final class BlockingFn extends DoFn<Map<String, AttributeValue>, Void> {
    private final Task task;
    private transient DynamoDbClient client;

    BlockingFn(Task task) {
      this.task = task;
    }

    @Setup
    public void connect() {
      client = OneAtATime.client(task);
    }

    @ProcessElement
    public void write(@Element Map<String, AttributeValue> item) {
      OneAtATime.guardedWrite(client, task.work(), item);
    }

    @Teardown
    public void close() {
      client.close();
    }
  }
}
