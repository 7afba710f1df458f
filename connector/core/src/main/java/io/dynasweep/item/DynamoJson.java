package io.dynasweep.item;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.io.SerializedString;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/**
 * DynamoDB's typed JSON, as in {@code {"id":{"S":"a"},"n":{"N":"1"}}}. Reading throws {@link
 * IllegalArgumentException} with the cause.
 */
public final class DynamoJson {
  private static final Map<AttributeValue.Type, SerializedString> TYPES =
      new EnumMap<>(AttributeValue.Type.class);

  static {
    for (AttributeValue.Type type : AttributeValue.Type.values()) {
      TYPES.put(type, new SerializedString(AttributeValues.typeName(type)));
    }
  }

  private DynamoJson() {}

  static String text(Map<String, AttributeValue> attributes) {
    return Json.written(out -> write(attributes, out));
  }

  static String text(AttributeValue value) {
    return Json.written(out -> write(value, out));
  }

  public static ObjectNode write(Map<String, AttributeValue> attributes) {
    return (ObjectNode) Json.tree(out -> write(attributes, out));
  }

  public static ObjectNode write(AttributeValue value) {
    return (ObjectNode) Json.tree(out -> write(value, out));
  }

  public static void write(Item item, JsonGenerator out) throws IOException {
    write(item.attributes(), out);
  }

  private static void write(Map<String, AttributeValue> attributes, JsonGenerator out)
      throws IOException {
    out.writeStartObject();
    // The SDK's maps are unmodifiable views, whose iterators wrap every entry.
    attributes.forEach(
        (name, value) -> {
          try {
            out.writeFieldName(name);
            write(value, out);
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        });
    out.writeEndObject();
  }

  private static void write(AttributeValue value, JsonGenerator out) throws IOException {
    out.writeStartObject();
    out.writeFieldName(TYPES.get(AttributeValues.typeOf(value)));
    writeContent(value, out);
    out.writeEndObject();
  }

  private static void writeContent(AttributeValue value, JsonGenerator out) throws IOException {
    switch (AttributeValues.typeOf(value)) {
      case S, N -> out.writeString(value.s() != null ? value.s() : value.n());
      case B -> out.writeString(Base64.getEncoder().encodeToString(value.b().asByteArrayUnsafe()));
      case SS, NS, BS -> {
        out.writeStartArray();
        for (AttributeValue member : AttributeValues.members(value)) {
          writeContent(member, out);
        }
        out.writeEndArray();
      }
      case L -> {
        out.writeStartArray();
        for (AttributeValue element : value.l()) {
          write(element, out);
        }
        out.writeEndArray();
      }
      case M -> write(value.m(), out);
      case BOOL -> out.writeBoolean(value.bool());
      case NUL -> out.writeBoolean(value.nul());
      case UNKNOWN_TO_SDK_VERSION -> out.writeNull();
    }
  }

  public static Item readItem(JsonNode attributes) {
    return Item.wrap(fields(attributes, "an item"));
  }

  public static Key readKey(JsonNode attributes) {
    return Key.of(fields(attributes, "a key"));
  }

  /**
   * Reads an array of items that DynamoDB sent. As in the SDK, a value of a type that is newer than
   * this code has none, so that its item fails alone if it is written.
   */
  public static List<Item> readItems(byte[] json, int from, int to) {
    try (JsonParser in = Json.WIRE.createParser(json, from, to - from)) {
      TypedValues values = new TypedValues(in, false);
      List<Item> items = new ArrayList<>();
      in.nextToken();
      while (in.nextToken() != JsonToken.END_ARRAY) {
        items.add(Item.wrap(values.object("an item")));
      }
      return items;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Map<String, AttributeValue> fields(JsonNode object, String what) {
    try (JsonParser in = object.traverse()) {
      in.nextToken();
      return new TypedValues(in, true).object(what);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
