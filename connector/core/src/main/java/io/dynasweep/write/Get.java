package io.dynasweep.write;

import io.dynasweep.client.Connection;
import io.dynasweep.expression.Placeholders;
import io.dynasweep.item.Item;
import io.dynasweep.item.Key;
import io.dynasweep.table.DescribedTable;
import io.dynasweep.table.Index;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.dynamodb.model.BatchGetItemRequest;
import software.amazon.awssdk.services.dynamodb.model.KeysAndAttributes;
import software.amazon.awssdk.services.dynamodb.model.ReturnConsumedCapacity;

/**
 * Reads one item, 100 to a {@code BatchGetItem}. The reply has no value if the item is absent.
 *
 * @param projection the attributes to return beside the key, or null for all
 */
public record Get(
    DescribedTable table, Key key, @Nullable Set<String> projection, boolean consistent)
    implements Request<Item> {
  /** The whole item, as it is now. */
  public static Get current(DescribedTable table, Key key) {
    return new Get(table, key, null, true);
  }

  /**
   * Reads the item and goes on with it, or with null if it is absent. A refusal ends the operation.
   */
  public <T> Step<T> then(Function<@Nullable Item, Step<T>> next) {
    return Step.call(
        this,
        reply -> {
          if (reply.fault() != null) {
            throw reply.fault().toException(action(), table.name(), "by key");
          }
          return next.apply(reply.value());
        });
  }

  @Override
  public String action() {
    return "BatchGetItem";
  }

  @Override
  public double units() {
    return consistent ? 1 : 0.5;
  }

  @Override
  public Index reads() {
    return table.schema().primary();
  }

  @Override
  public List<Address> addresses() {
    return List.of(Address.of(table, key));
  }

  @Override
  public Batching<Item> batching() {
    return new Gets(projection, consistent);
  }

  @Override
  public CompletableFuture<Answer<Item>> send(Connection connection) {
    return batching().send(connection, List.of(this));
  }

  private record Gets(@Nullable Set<String> projection, boolean consistent)
      implements Batching<Item> {
    @Override
    public int limit() {
      return 100;
    }

    @Override
    public CompletableFuture<Answer<Item>> send(
        Connection connection, List<Request<Item>> requests) {
      DescribedTable table = requests.get(0).table();
      Placeholders placeholders = new Placeholders();
      KeysAndAttributes keys =
          KeysAndAttributes.builder()
              .keys(requests.stream().map(request -> ((Get) request).key().toMap()).toList())
              .projectionExpression(
                  placeholders.projection(
                      projection == null
                          ? null
                          : Stream.concat(table.schema().keyNames().stream(), projection.stream())
                              .distinct()
                              .toList()))
              .expressionAttributeNames(placeholders.names())
              .consistentRead(consistent)
              .build();
      return connection
          .client()
          .batchGetItem(
              BatchGetItemRequest.builder()
                  .requestItems(Map.of(table.name(), keys))
                  .returnConsumedCapacity(ReturnConsumedCapacity.TOTAL)
                  .build())
          .thenApply(
              response ->
                  new Answer<>(
                      BatchPositions.of(
                          requests,
                          response.responses().values().stream().flatMap(List::stream).toList()),
                      BatchPositions.of(
                              requests,
                              response.unprocessedKeys().values().stream()
                                  .flatMap(left -> left.keys().stream())
                                  .toList())
                          .keySet(),
                      response.consumedCapacity()));
    }
  }
}
