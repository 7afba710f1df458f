package io.dynasweep.benchmarks.contestant;

import static io.dynasweep.benchmarks.contestant.Dynasweep.SOURCE;
import static io.dynasweep.benchmarks.contestant.Dynasweep.TARGET;

import com.fasterxml.jackson.databind.JsonNode;
import io.dynasweep.batch.Mutation;
import io.dynasweep.call.Calls;
import io.dynasweep.client.Clients;
import io.dynasweep.item.DynamoJson;
import io.dynasweep.item.Json;
import io.dynasweep.operation.Copy;
import io.dynasweep.operation.Delete;
import io.dynasweep.operation.Operation;
import io.dynasweep.operation.Sweep;
import io.dynasweep.subtree.Subtree;
import io.dynasweep.table.Scope;
import io.dynasweep.transaction.TransactOptions;
import io.dynasweep.transaction.Transaction;
import io.dynasweep.worker.WorkResult;
import io.dynasweep.worker.Worker;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import software.amazon.awssdk.services.dynamodb.DynamoDbAsyncClient;

/** Each feature as a user's program with no pipeline. */
final class FeatureCalls {
  private FeatureCalls() {}

  static void run(Feature feature, URI endpoint) throws IOException {
    try (Clients clients = Clients.configuredBy(builder -> builder.endpointOverride(endpoint));
        Calls calls = Calls.of(clients.home())) {
      DynamoDbAsyncClient client = clients.home();
      switch (feature) {
        case LOAD ->
            calls.write(
                read(Feature.ITEMS, json -> Mutation.put(SOURCE, DynamoJson.readItem(json))));
        case CLONE -> untilDone(client, Copy.clone(Scope.all(SOURCE)).to(TARGET));
        case DELETE_BY_KEYS -> onKeys(client, Delete.of(Scope.all(SOURCE)));
        case MOVE -> untilDone(client, Copy.move(Scope.all(TARGET)).to(SOURCE));
        case MOVE_BY_KEYS -> onKeys(client, Copy.move(Scope.all(SOURCE)).to(TARGET));
        case MOVE_SUBTREE ->
            untilDone(
                client,
                Subtree.moveAllUnder(Dynasweep.levelled(TARGET), Dynasweep.OLD, Dynasweep.NEW));
        case TRANSACT ->
            calls
                .newTransact(
                    read(Feature.TRANSACTIONS, Transaction::parse), TransactOptions.DEFAULT)
                .execute();
        case EXPORT -> throw new IllegalArgumentException("A worker has no export.");
      }
    }
  }

  private static void untilDone(DynamoDbAsyncClient client, Operation operation) {
    Worker worker = Worker.of(client, operation);
    String cursor = null;
    do {
      WorkResult result = worker.handle(cursor);
      Dynasweep.account(result.counts());
      cursor = result.cursor();
    } while (cursor != null);
  }

  private static void onKeys(DynamoDbAsyncClient client, Operation operation) throws IOException {
    Dynasweep.account(
        Sweep.of(client, operation).onKeys(read(Feature.KEYS, DynamoJson::readKey)).run());
  }

  private static <T> List<T> read(String file, Function<JsonNode, T> parser) throws IOException {
    try (Stream<String> lines = Files.lines(Path.of(file))) {
      return lines.map(Json::parse).map(parser).toList();
    }
  }
}
