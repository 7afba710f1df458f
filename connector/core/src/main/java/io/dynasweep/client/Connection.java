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
  static Connection of(DynamoDbAsyncClient client) {
    if (!isTheSdksOwn(client)) {
      return new Connection(client, false);
    }
    List<ExecutionInterceptor> added =
        client.serviceClientConfiguration().overrideConfiguration().executionInterceptors().stream()
            .filter(interceptor -> !isTheSdksOwn(interceptor))
            .toList();
    return new Connection(client, added.equals(List.of(RawBodies.INTERCEPTOR)));
  }

  private static boolean isTheSdksOwn(Object code) {
    return code.getClass().getName().startsWith("software.amazon.awssdk.");
  }
}
