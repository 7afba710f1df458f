package io.dynasweep.benchmarks.contestant;

import static io.dynasweep.benchmarks.contestant.Dynasweep.SOURCE;
import static io.dynasweep.benchmarks.contestant.Dynasweep.TARGET;

import io.dynasweep.beam.BatchWrite;
import io.dynasweep.beam.DynamoCloneList;
import io.dynasweep.beam.DynamoMassDelete;
import io.dynasweep.beam.DynamoMoveList;
import io.dynasweep.beam.DynamoRead;
import io.dynasweep.beam.MassOpResult;
import io.dynasweep.beam.ReadRecords;
import io.dynasweep.beam.TransactWrite;
import io.dynasweep.beam.coder.ItemCoder;
import io.dynasweep.beam.coder.KeyCoder;
import io.dynasweep.beam.coder.SerializedCoder;
import io.dynasweep.beam.file.JsonFormat;
import io.dynasweep.item.DynamoJson;
import io.dynasweep.item.Item;
import io.dynasweep.item.Key;
import io.dynasweep.table.Scope;
import io.dynasweep.transaction.Transaction;
import java.net.URI;
import java.nio.file.Path;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.io.TextIO;
import org.apache.beam.sdk.transforms.MapElements;
import org.apache.beam.sdk.transforms.Values;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.TypeDescriptors;

/** Each feature as a user's pipeline. */
final class FeaturePipeline {
  private FeaturePipeline() {}

  static void run(Feature feature, URI endpoint) {
    Pipeline pipeline =
        Pipeline.create(
            EmbeddedFlink.options(endpoint, Runtime.getRuntime().availableProcessors()));
    if (feature == Feature.EXPORT) {
      pipeline
          .apply(DynamoRead.of(Scope.all(SOURCE)))
          .apply(MapElements.into(TypeDescriptors.strings()).via(Item::toString))
          .apply(
              TextIO.write().to(Path.of(Feature.EXPORTED, "items").toString()).withSuffix(".json"));
    } else {
      DynasweepPipeline.account(write(pipeline, feature));
    }
    pipeline.run().waitUntilFinish();
  }

  private static MassOpResult write(Pipeline pipeline, Feature feature) {
    return switch (feature) {
      case LOAD ->
          read(pipeline, Feature.ITEMS, JsonFormat.dynamoItems(), ItemCoder.of())
              .apply(BatchWrite.puts(SOURCE));
      case CLONE -> pipeline.apply(DynamoCloneList.of(Scope.all(SOURCE)).to(TARGET));
      case DELETE_BY_KEYS -> keys(pipeline).apply(DynamoMassDelete.byKeys(SOURCE));
      case MOVE -> pipeline.apply(DynamoMoveList.of(Scope.all(TARGET)).to(SOURCE));
      case MOVE_BY_KEYS -> keys(pipeline).apply(DynamoMoveList.byKeys(SOURCE).to(TARGET));
      case MOVE_SUBTREE -> DynasweepPipeline.moveSubtree(pipeline, TARGET);
      case TRANSACT ->
          read(
                  pipeline,
                  Feature.TRANSACTIONS,
                  new JsonFormat<Transaction>(Transaction::parse),
                  SerializedCoder.of(Transaction.class))
              .apply(TransactWrite.create());
      case EXPORT -> throw new IllegalArgumentException("An export writes to no table.");
    };
  }

  private static PCollection<Key> keys(Pipeline pipeline) {
    return read(pipeline, Feature.KEYS, new JsonFormat<>(DynamoJson::readKey), KeyCoder.of());
  }

  private static <T> PCollection<T> read(
      Pipeline pipeline, String file, JsonFormat<T> format, Coder<T> coder) {
    return pipeline.apply(ReadRecords.from(file, format, coder)).records().apply(Values.create());
  }
}
