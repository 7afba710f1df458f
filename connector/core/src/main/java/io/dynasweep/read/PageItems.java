package io.dynasweep.read;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.dynasweep.item.DynamoJson;
import io.dynasweep.item.Item;
import io.dynasweep.item.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/**
 * The items of one Scan or Query reply. Where the connection allows, they stay JSON until they are
 * wanted: a page that waits as objects takes five times the heap, and the collector copies each
 * one. It passes from the reply's thread to the reader's.
 */
final class PageItems {
  private byte[] json = {};
  private int from;
  private int to;
  private List<Map<String, AttributeValue>> parsed = List.of();

  /** Keeps a reply's items, and returns the rest of it. */
  byte[] cutFrom(byte[] reply) {
    try (JsonParser in = Json.WIRE.createParser(reply)) {
      in.nextToken();
      for (String field; (field = in.nextFieldName()) != null; in.skipChildren()) {
        if (in.nextToken() == JsonToken.START_ARRAY && field.equals("Items")) {
          from = offset(in);
          to = offset(in.skipChildren()) + 1;
          json = reply;
          return ByteBuffer.allocate(reply.length - (to - from) + 2)
              .put(reply, 0, from + 1)
              .put(reply, to - 1, reply.length - to + 1)
              .array();
        }
      }
      return reply;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static int offset(JsonParser in) {
    return (int) in.currentTokenLocation().getByteOffset();
  }

  /** Adds the items of a reply that the SDK read whole. */
  PageItems with(List<Map<String, AttributeValue>> parsed) {
    this.parsed = parsed;
    return this;
  }

  /** The length of the JSON that is waiting, or 0 if there is none. */
  int jsonBytes() {
    return json.length;
  }

  /** Gives the items away, since an idle connection may hold on to this. */
  List<Item> take() {
    List<Item> items =
        json.length > 0
            ? DynamoJson.readItems(json, from, to)
            : parsed.stream().map(Item::wrap).toList();
    json = new byte[0];
    parsed = List.of();
    return items;
  }
}
