package io.dynasweep.transaction;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.JsonNode;
import io.dynasweep.item.DynamoJson;
import io.dynasweep.item.Item;
import io.dynasweep.item.Json;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Entries in the AWS CLI's shape. Reading throws {@link IllegalArgumentException} with the cause.
 */
final class EntryJson {
  private static final String TABLE = "TableName";
  private static final String UPDATE = "UpdateExpression";
  private static final String CONDITION = "ConditionExpression";
  private static final String NAMES = "ExpressionAttributeNames";
  private static final String VALUES = "ExpressionAttributeValues";
  private static final String RETURNS = "ReturnValuesOnConditionCheckFailure";

  private EntryJson() {}

  /** Ledger markers store a digest of this text, so not a character of it may change. */
  static String text(List<Entry> entries) {
    return Json.written(
        out -> {
          out.writeStartArray();
          for (Entry entry : entries) {
            out.writeStartObject();
            out.writeObjectFieldStart(entry.kind().field);
            writeFields(entry, out);
            out.writeEndObject();
            out.writeEndObject();
          }
          out.writeEndArray();
        });
  }

  private static void writeFields(Entry entry, JsonGenerator out) throws IOException {
    out.writeStringField(TABLE, entry.table());
    out.writeFieldName(entry.kind().subjectField());
    DynamoJson.write(entry.subject(), out);
    if (entry.update() != null) {
      out.writeStringField(UPDATE, entry.update());
    }
    if (entry.condition() != null) {
      out.writeStringField(CONDITION, entry.condition());
    }
    if (!entry.names().isEmpty()) {
      out.writePOJOField(NAMES, entry.names());
    }
    if (!entry.values().names().isEmpty()) {
      out.writeFieldName(VALUES);
      DynamoJson.write(entry.values(), out);
    }
    if (!entry.returnsStored()) {
      out.writeStringField(RETURNS, "NONE");
    }
  }

  static Entry read(JsonNode json) {
    for (Entry.Kind kind : Entry.Kind.values()) {
      if (json.size() == 1 && json.path(kind.field).isObject()) {
        return read(kind, json.get(kind.field));
      }
    }
    throw new IllegalArgumentException(
        "expected an object with exactly one of Put, Update, Delete and ConditionCheck");
  }

  private static Entry read(Entry.Kind kind, JsonNode body) {
    // A misspelt ConditionExpression must not become a write without a condition.
    List<String> known =
        new ArrayList<>(List.of(TABLE, kind.subjectField(), CONDITION, NAMES, VALUES, RETURNS));
    if (kind == Entry.Kind.UPDATE) {
      known.add(UPDATE);
    }
    for (Map.Entry<String, JsonNode> field : body.properties()) {
      if (!known.contains(field.getKey())) {
        throw new IllegalArgumentException(
            kind.field + " has no field '" + field.getKey() + "'; it takes " + known);
      }
    }
    if (!body.has(kind.subjectField())) {
      throw new IllegalArgumentException(kind.field + " lacks its " + kind.subjectField());
    }
    String returns = Objects.requireNonNullElse(string(body, RETURNS), "ALL_OLD");
    if (!List.of("ALL_OLD", "NONE").contains(returns)) {
      throw new IllegalArgumentException(RETURNS + " must be ALL_OLD or NONE");
    }
    return new Entry(
        kind,
        Objects.requireNonNullElse(string(body, TABLE), ""),
        DynamoJson.readItem(body.get(kind.subjectField())),
        string(body, UPDATE),
        string(body, CONDITION),
        body.has(NAMES) ? names(body.get(NAMES)) : Map.of(),
        body.has(VALUES) ? DynamoJson.readItem(body.get(VALUES)) : Item.EMPTY,
        returns.equals("ALL_OLD"));
  }

  private static Map<String, String> names(JsonNode object) {
    if (!object.isObject()) {
      throw new IllegalArgumentException(NAMES + " must be a JSON object");
    }
    Map<String, String> names = new HashMap<>();
    object
        .fieldNames()
        .forEachRemaining(token -> names.put(token, requireNonNull(string(object, token))));
    return names;
  }

  private static @Nullable String string(JsonNode object, String field) {
    if (object.has(field) && !object.get(field).isTextual()) {
      throw new IllegalArgumentException(field + " must be quoted text");
    }
    return object.path(field).textValue();
  }
}
