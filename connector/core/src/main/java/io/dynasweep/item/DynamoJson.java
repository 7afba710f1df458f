package io.dynasweep.item;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.SdkBytes;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/**
 * DynamoDB's typed JSON, as in {@code {"id":{"S":"a"},"n":{"N":"1"}}}. Reading throws {@link
 * IllegalArgumentException} with the cause.
 */
public final class DynamoJson {
  private static final String ONE_TYPE = "an object with one type, such as {\"S\":\"text\"}";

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
    for (Map.Entry<String, AttributeValue> field : attributes.entrySet()) {
      out.writeFieldName(field.getKey());
      write(field.getValue(), out);
    }
    out.writeEndObject();
  }

  private static void write(AttributeValue value, JsonGenerator out) throws IOException {
    out.writeStartObject();
    out.writeFieldName(AttributeValues.typeName(value));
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

  /** Reads the object that opens at the parser's current token. */
  public static Item readItem(JsonParser in) throws IOException {
    requireObject(in, "an item");
    return Item.wrap(fields(in));
  }

  public static Key readKey(JsonNode attributes) {
    return Key.of(fields(attributes, "a key"));
  }

  private static Map<String, AttributeValue> fields(JsonNode object, String what) {
    try (JsonParser in = object.traverse()) {
      in.nextToken();
      requireObject(in, what);
      return fields(in);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static void requireObject(JsonParser in, String what) {
    if (!in.isExpectedStartObjectToken()) {
      throw new IllegalArgumentException(what + " must be a JSON object");
    }
  }

  static Map<String, AttributeValue> fields(JsonParser in) throws IOException {
    Map<String, AttributeValue> fields = new LinkedHashMap<>();
    for (String name; (name = in.nextFieldName()) != null; ) {
      in.nextToken();
      fields.put(name, value(name, in));
    }
    return fields;
  }

  /** Reads the typed value that opens at the current token, under an attribute's name. */
  static AttributeValue value(String name, JsonParser in) throws IOException {
    String type = in.isExpectedStartObjectToken() ? in.nextFieldName() : null;
    if (type == null) {
      throw malformed(name, ONE_TYPE);
    }
    in.nextToken();
    AttributeValue value = content(name, type, in);
    if (value == null) {
      in.skipChildren();
    }
    if (in.nextToken() != JsonToken.END_OBJECT) {
      throw malformed(name, ONE_TYPE);
    }
    if (value == null) {
      throw malformed(name, "one of the types S, N, B, SS, NS, BS, L, M, BOOL and NULL");
    }
    return value;
  }

  /** The value whose content is at the current token, or null if there is no such type. */
  static @Nullable AttributeValue content(String name, String type, JsonParser in)
      throws IOException {
    return switch (type) {
      case "S" -> AttributeValue.createS(string(name, in));
      case "N" -> AttributeValue.createN(number(name, in));
      case "B" -> AttributeValue.createB(binary(name, in));
      case "SS" -> AttributeValue.createSs(array(name, in, DynamoJson::string));
      case "NS" -> AttributeValue.createNs(array(name, in, DynamoJson::number));
      case "BS" -> AttributeValue.createBs(array(name, in, DynamoJson::binary));
      case "L" -> AttributeValue.createL(array(name, in, DynamoJson::value));
      case "M" -> {
        if (!in.isExpectedStartObjectToken()) {
          requireObject(in, "map '" + name + "'");
        }
        yield AttributeValue.createM(fields(in));
      }
      case "BOOL" -> AttributeValue.createBool(bool(name, in));
      case "NULL" -> AttributeValue.createNul(bool(name, in));
      default -> null;
    };
  }

  private interface Element<T> {
    T read(String name, JsonParser in) throws IOException;
  }

  private static <T> List<T> array(String name, JsonParser in, Element<T> element)
      throws IOException {
    if (!in.isExpectedStartArrayToken()) {
      throw malformed(name, "an array");
    }
    List<T> elements = new ArrayList<>();
    while (in.nextToken() != JsonToken.END_ARRAY) {
      elements.add(element.read(name, in));
    }
    return elements;
  }

  private static String string(String name, JsonParser in) throws IOException {
    if (!in.hasToken(JsonToken.VALUE_STRING)) {
      throw malformed(name, "quoted text");
    }
    return in.getText();
  }

  private static String number(String name, JsonParser in) throws IOException {
    return in.currentToken().isNumeric() ? in.getText() : string(name, in);
  }

  private static SdkBytes binary(String name, JsonParser in) throws IOException {
    try {
      return SdkBytes.fromByteArrayUnsafe(Base64.getDecoder().decode(string(name, in)));
    } catch (IllegalArgumentException e) {
      throw malformed(name, "base64 text");
    }
  }

  private static boolean bool(String name, JsonParser in) throws IOException {
    if (!in.currentToken().isBoolean()) {
      throw malformed(name, "true or false");
    }
    return in.getBooleanValue();
  }

  private static IllegalArgumentException malformed(String name, String expected) {
    return new IllegalArgumentException(
        "attribute '" + name + "' is not DynamoDB JSON: expected " + expected);
  }
}
