package io.dynasweep.item;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.util.TokenBuffer;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;

/** JSON text to trees and back. Numbers keep every digit, and a repeated name is an error. */
public final class Json {
  public static final ObjectMapper MAPPER =
      JsonMapper.builder()
          .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
          .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
          .build();

  /** For calls and replies, where a name can be as long as an item, and need never come again. */
  public static final JsonFactory WIRE =
      JsonFactory.builder()
          .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
          .disable(JsonFactory.Feature.FAIL_ON_SYMBOL_HASH_OVERFLOW)
          .streamReadConstraints(
              StreamReadConstraints.builder().maxNameLength(Item.MAX_BYTES).build())
          .build();

  /** Writes one value. */
  public interface Writing {
    void to(JsonGenerator out) throws IOException;
  }

  private Json() {}

  /** Parses one value, or throws an {@link IllegalArgumentException} that says what is wrong. */
  public static JsonNode parse(String text) {
    try {
      return MAPPER.readTree(text);
    } catch (JsonProcessingException e) {
      String column = e.getLocation() == null ? "" : " at column " + e.getLocation().getColumnNr();
      throw new IllegalArgumentException("not valid JSON" + column + ": " + problem(e), e);
    }
  }

  /** The parser's complaint, without its dump of the source. */
  public static String problem(JsonProcessingException error) {
    return error
        .getOriginalMessage()
        .replaceAll(
            "(?s)( \\((start marker|for \\w+ starting|not recognized as one)|: enable `).*", "");
  }

  public static ObjectNode object() {
    return JsonNodeFactory.instance.objectNode();
  }

  public static String text(JsonNode tree) {
    return written(out -> MAPPER.writeTree(out, tree));
  }

  public static String written(Writing value) {
    StringWriter text = new StringWriter();
    try (JsonGenerator out = MAPPER.createGenerator(text)) {
      value.to(out);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString();
  }

  public static byte[] bytes(Writing value, int expectedLength) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream(expectedLength);
    try (JsonGenerator out = WIRE.createGenerator(bytes)) {
      value.to(out);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  static JsonNode tree(Writing value) {
    try (TokenBuffer tokens = new TokenBuffer(MAPPER, false)) {
      value.to(tokens);
      return MAPPER.readTree(tokens.asParser());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
