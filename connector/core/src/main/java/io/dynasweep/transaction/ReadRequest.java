package io.dynasweep.transaction;

import io.dynasweep.client.Connection;
import io.dynasweep.expression.Placeholders;
import io.dynasweep.outcome.Cancellation;
import io.dynasweep.table.Index;
import io.dynasweep.write.Answer;
import io.dynasweep.write.Get;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import software.amazon.awssdk.services.dynamodb.model.ItemResponse;
import software.amazon.awssdk.services.dynamodb.model.ReturnConsumedCapacity;
import software.amazon.awssdk.services.dynamodb.model.TransactGetItem;

/** One {@code TransactGetItems} call. Reads do not cancel each other, so it takes no turns. */
final class ReadRequest extends TransactRequest<List<ItemResponse>> {
  private final List<Get> gets;

  ReadRequest(List<Get> gets) {
    super(gets, Get::table, get -> 2 * get.units());
    this.gets = gets;
  }

  int stripe() {
    return stripeOf(gets.get(0).key());
  }

  List<Cancellation.Target> targets() {
    return gets.stream()
        .map(get -> new Cancellation.Target("get", get.table().name(), get.key()))
        .toList();
  }

  @Override
  public String action() {
    return "TransactGetItems";
  }

  @Override
  public Index reads() {
    return table().schema().primary();
  }

  @Override
  public CompletableFuture<Answer<List<ItemResponse>>> send(Connection connection) {
    return connection
        .client()
        .transactGetItems(
            request ->
                request
                    .transactItems(gets.stream().map(ReadRequest::entry).toList())
                    .returnConsumedCapacity(ReturnConsumedCapacity.TOTAL))
        .thenApply(
            response ->
                new Answer<>(
                    Map.of(0, response.responses()), Set.of(), response.consumedCapacity()));
  }

  /**
   * The key is always projected, so that an item without the attributes is not taken for a miss.
   */
  private static TransactGetItem entry(Get get) {
    Placeholders placeholders = new Placeholders();
    Set<String> projected = null;
    if (get.projection() != null) {
      projected = new TreeSet<>(get.projection());
      projected.addAll(get.table().schema().keyNames());
    }
    String projection = placeholders.projection(projected);
    return TransactGetItem.builder()
        .get(
            read ->
                read.tableName(get.table().name())
                    .key(get.key().toMap())
                    .projectionExpression(projection)
                    .expressionAttributeNames(placeholders.names()))
        .build();
  }
}
