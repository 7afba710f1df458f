package io.dynasweep.write;

import io.dynasweep.client.Connection;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** A batch API. Requests for one table with equal batchings may share a call. */
public interface Batching<R> {
  int limit();

  CompletableFuture<Answer<R>> send(Connection connection, List<Request<R>> requests);
}
