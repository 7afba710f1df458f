package io.dynasweep.transaction;

import io.dynasweep.client.Connection;
import io.dynasweep.table.Index;
import io.dynasweep.write.Address;
import io.dynasweep.write.Answer;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.dynamodb.model.ReturnConsumedCapacity;
import software.amazon.awssdk.services.dynamodb.model.ReturnItemCollectionMetrics;
import software.amazon.awssdk.services.dynamodb.model.TransactWriteItemsRequest;
import software.amazon.awssdk.services.dynamodb.model.TransactWriteItemsResponse;

/** One {@code TransactWriteItems} call. Its token makes it safe to send again. */
final class WriteRequest extends TransactRequest<TransactWriteItemsResponse> {
  /** The user's actions, and then the marker if there is a ledger. */
  final List<Part> parts;

  final TransactOptions options;
  private final String token;

  WriteRequest(List<Part> parts, String token, TransactOptions options) {
    super(parts, Part::table, Part::units);
    this.parts = parts;
    this.token = token;
    this.options = options;
  }

  int stripe() {
    return stripeOf(parts.get(0).key());
  }

  @Override
  public String action() {
    return "TransactWriteItems";
  }

  @Override
  public @Nullable Index reads() {
    return null;
  }

  @Override
  public List<Address> addresses() {
    return parts.stream().map(Part::address).toList();
  }

  @Override
  public int bytes() {
    return parts.stream().mapToInt(Part::bytes).sum();
  }

  /** Capacity is always asked for, since pacing needs it. */
  TransactWriteItemsRequest toSdk() {
    return TransactWriteItemsRequest.builder()
        .transactItems(parts.stream().map(part -> part.entry().toSdk()).toList())
        .clientRequestToken(token)
        .returnConsumedCapacity(ReturnConsumedCapacity.INDEXES)
        .returnItemCollectionMetrics(
            options.reportsCollections() ? ReturnItemCollectionMetrics.SIZE : null)
        .build();
  }

  @Override
  public CompletableFuture<Answer<TransactWriteItemsResponse>> send(Connection connection) {
    return connection
        .client()
        .transactWriteItems(toSdk())
        .thenApply(
            response -> new Answer<>(Map.of(0, response), Set.of(), response.consumedCapacity()));
  }
}
