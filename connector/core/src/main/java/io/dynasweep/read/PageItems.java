package io.dynasweep.read;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.dynasweep.item.DynamoJson;
import io.dynasweep.item.Item;
import io.dynasweep.item.Json;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/** Takes the items out of one Scan or Query reply, and leaves the rest of it to the SDK. */
final class PageItems implements UnaryOperator<byte[]> {
  private volatile List<Item> taken = List.of();

  @Override
  public byte[] apply(byte[] reply) {
    try (JsonParser in = Json.WIRE.createParser(reply)) {
      in.nextToken();
      for (String field; (field = in.nextFieldName()) != null; in.skipChildren()) {
        if (in.nextToken() == JsonToken.START_ARRAY && field.equals("Items")) {
          return take(reply, in);
        }
      }
      return reply;
    } catch (IOException | IllegalArgumentException e) {
      // The SDK has the last word on what a reply may hold.
      return reply;
    }
  }

  private byte[] take(byte[] reply, JsonParser in) throws IOException {
    int from = Json.offset(in) + 1;
    List<Item> items = new ArrayList<>();
    while (in.nextToken() != JsonToken.END_ARRAY) {
      items.add(DynamoJson.readItem(in));
    }
    int to = Json.offset(in);
    taken = items;
    return ByteBuffer.allocate(from + reply.length - to)
        .put(reply, 0, from)
        .put(reply, to, reply.length - to)
        .array();
  }

  /** The page's items, given those that the SDK found. Only once: a connection may outlive them. */
  List<Item> with(List<Map<String, AttributeValue>> left) {
    List<Item> items = left.isEmpty() ? taken : left.stream().map(Item::wrap).toList();
    taken = List.of();
    return items;
  }
}
