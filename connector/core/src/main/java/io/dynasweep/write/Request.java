package io.dynasweep.write;

import io.dynasweep.client.Connection;
import io.dynasweep.table.DescribedTable;
import io.dynasweep.table.Index;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * One thing to ask of DynamoDB. It must be safe to send again after a lost reply.
 *
 * @param <R> what it returns
 */
public interface Request<R> {
  /** The table whose client sends it and whose budget pays. */
  DescribedTable table();

  /** The API's name, for error messages. */
  String action();

  /** An estimate of the capacity that it takes from {@link #table}; more than zero. */
  double units();

  /** Estimates for any further tables that it touches. */
  default Map<DescribedTable, Double> otherUnits() {
    return Map.of();
  }

  /** The index that it reads, or null if it writes. */
  @Nullable Index reads();

  /** Requests that share an address run one after another, in the order of their arrival. */
  default List<Address> addresses() {
    return List.of();
  }

  /** The bytes of item data that it sends. */
  default int bytes() {
    return 0;
  }

  /** How it shares a call with others, or null if it needs its own. */
  default @Nullable Batching<R> batching() {
    return null;
  }

  /** Sends it in a call of its own. */
  CompletableFuture<Answer<R>> send(Connection connection);
}
