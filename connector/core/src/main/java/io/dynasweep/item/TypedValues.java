package io.dynasweep.item;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.SdkBytes;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/**
 * Reads {@link DynamoJson} from a parser. Each method begins at its value's first token and ends at
 * its last. The names are for error messages.
 */
record TypedValues(JsonParser in, boolean refusesUnknownTypes) {
  private static final String ONE_TYPE = "an object with one type, such as {\"S\":\"text\"}";
  private static final AttributeValue UNKNOWN = AttributeValue.builder().build();

  private interface Element<T> {
    T read(String name) throws IOException;
  }

  Map<String, AttributeValue> object(String what) throws IOException {
    if (!in.isExpectedStartObjectToken()) {
      throw new IllegalArgumentException(what + " must be a JSON object");
    }
    return fields();
  }

  private Map<String, AttributeValue> fields() throws IOException {
    Map<String, AttributeValue> fields = new LinkedHashMap<>();
    for (String name; (name = in.nextFieldName()) != null; ) {
      in.nextToken();
      fields.put(name, value(name));
    }
    return fields;
  }

  private AttributeValue value(String name) throws IOException {
    String type = in.isExpectedStartObjectToken() ? in.nextFieldName() : null;
    if (type == null) {
      throw malformed(name, ONE_TYPE);
    }
    in.nextToken();
    AttributeValue value = content(name, type);
    in.skipChildren();
    if (in.nextToken() != JsonToken.END_OBJECT) {
      throw malformed(name, ONE_TYPE);
    }
    if (value == null && refusesUnknownTypes) {
      throw malformed(name, "one of the types S, N, B, SS, NS, BS, L, M, BOOL and NULL");
    }
    return value == null ? UNKNOWN : value;
  }

  private @Nullable AttributeValue content(String name, String type) throws IOException {
    return switch (type) {
      case "S" -> AttributeValue.createS(string(name));
      case "N" -> AttributeValue.createN(number(name));
      case "B" -> AttributeValue.createB(binary(name));
      case "SS" -> AttributeValue.createSs(array(name, this::string));
      case "NS" -> AttributeValue.createNs(array(name, this::number));
      case "BS" -> AttributeValue.createBs(array(name, this::binary));
      case "L" -> AttributeValue.createL(array(name, this::value));
      case "M" ->
          AttributeValue.createM(
              in.isExpectedStartObjectToken() ? fields() : object("map '" + name + "'"));
      case "BOOL" -> AttributeValue.createBool(bool(name));
      case "NULL" -> AttributeValue.createNul(bool(name));
      default -> null;
    };
  }

  private <T> List<T> array(String name, Element<T> element) throws IOException {
    if (!in.isExpectedStartArrayToken()) {
      throw malformed(name, "an array");
    }
    List<T> elements = new ArrayList<>();
    while (in.nextToken() != JsonToken.END_ARRAY) {
      elements.add(element.read(name));
    }
    return elements;
  }

  private String string(String name) throws IOException {
    if (!in.hasToken(JsonToken.VALUE_STRING)) {
      throw malformed(name, "quoted text");
    }
    return in.getText();
  }

  private String number(String name) throws IOException {
    return in.currentToken().isNumeric() ? in.getText() : string(name);
  }

  private SdkBytes binary(String name) throws IOException {
    try {
      return SdkBytes.fromByteArrayUnsafe(Base64.getDecoder().decode(string(name)));
    } catch (IllegalArgumentException e) {
      throw malformed(name, "base64 text");
    }
  }

  private boolean bool(String name) throws IOException {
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
