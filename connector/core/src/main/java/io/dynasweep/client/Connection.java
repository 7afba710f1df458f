package io.dynasweep.client;

import java.util.List;
import software.amazon.awssdk.core.interceptor.ExecutionInterceptor;
import software.amazon.awssdk.services.dynamodb.DynamoDbAsyncClient;

/**
 * A client, and whether its calls may use {@link RawBodies}.
 *
 * @param raw false if anyone else's code sees its calls. That code may change items, as client-side
 *     encryption does, so it must be shown them.
 */
public record Connection(DynamoDbAsyncClient client, boolean raw) {
  private static final String SDK = "software.amazon.awssdk.";

  static Connection of(DynamoDbAsyncClient client) {
    if (!client.getClass().getName().equals(SDK + "services.dynamodb.DefaultDynamoDbAsyncClient")) {
      return new Connection(client, false);
    }
    List<ExecutionInterceptor> added =
        client.serviceClientConfiguration().overrideConfiguration().executionInterceptors().stream()
            .filter(interceptor -> !interceptor.getClass().getName().startsWith(SDK))
            .toList();
    return new Connection(client, added.equals(List.of(RawBodies.INTERCEPTOR)));
  }
}
