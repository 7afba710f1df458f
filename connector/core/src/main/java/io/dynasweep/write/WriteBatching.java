package io.dynasweep.write;

import io.dynasweep.client.Connection;
import io.dynasweep.client.RawBodies;
import io.dynasweep.item.DynamoJson;
import io.dynasweep.item.Item;
import io.dynasweep.item.Json;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import software.amazon.awssdk.services.dynamodb.model.BatchWriteItemRequest;
import software.amazon.awssdk.services.dynamodb.model.DeleteRequest;
import software.amazon.awssdk.services.dynamodb.model.PutRequest;
import software.amazon.awssdk.services.dynamodb.model.ReturnConsumedCapacity;
import software.amazon.awssdk.services.dynamodb.model.WriteRequest;

/** Unconditional puts and deletes, 25 to a {@code BatchWriteItem}. */
enum WriteBatching implements Batching<Item> {
  INSTANCE;

  @Override
  public int limit() {
    return 25;
  }

  @Override
  public CompletableFuture<Answer<Item>> send(Connection connection, List<Request<Item>> requests) {
    String table = requests.get(0).table().name();
    return connection
        .client()
        .batchWriteItem(
            BatchWriteItemRequest.builder()
                // The table's name or ARN can decide the endpoint.
                .requestItems(
                    Map.of(
                        table,
                        connection.raw()
                            ? List.of()
                            : requests.stream().map(WriteBatching::entry).toList()))
                .returnConsumedCapacity(ReturnConsumedCapacity.INDEXES)
                .overrideConfiguration(
                    connection.raw() ? RawBodies.sending(body(table, requests)) : null)
                .build())
        .thenApply(
            response ->
                new Answer<>(
                    Map.of(),
                    BatchPositions.of(
                            requests,
                            response.unprocessedItems().values().stream()
                                .flatMap(List::stream)
                                .map(
                                    entry ->
                                        entry.putRequest() != null
                                            ? entry.putRequest().item()
                                            : entry.deleteRequest().key())
                                .toList())
                        .keySet(),
                    response.consumedCapacity()));
  }

  private static WriteRequest entry(Request<Item> request) {
    return request instanceof Write.Put put
        ? WriteRequest.builder()
            .putRequest(PutRequest.builder().item(put.item().toMap()).build())
            .build()
        : WriteRequest.builder()
            .deleteRequest(DeleteRequest.builder().key(((Write) request).key().toMap()).build())
            .build();
  }

  private static byte[] body(String table, List<Request<Item>> requests) {
    int expected = 0;
    for (Request<Item> request : requests) {
      expected += 2 * request.bytes() + 100;
    }
    return Json.bytes(
        out -> {
          out.writeStartObject();
          out.writeObjectFieldStart("RequestItems");
          out.writeArrayFieldStart(table);
          for (Request<Item> request : requests) {
            boolean puts = request instanceof Write.Put;
            out.writeStartObject();
            out.writeObjectFieldStart(puts ? "PutRequest" : "DeleteRequest");
            out.writeFieldName(puts ? "Item" : "Key");
            DynamoJson.write(
                request instanceof Write.Put put ? put.item() : ((Write) request).key().toItem(),
                out);
            out.writeEndObject();
            out.writeEndObject();
          }
          out.writeEndArray();
          out.writeEndObject();
          out.writeStringField("ReturnConsumedCapacity", ReturnConsumedCapacity.INDEXES.toString());
          out.writeEndObject();
        },
        expected);
  }
}
