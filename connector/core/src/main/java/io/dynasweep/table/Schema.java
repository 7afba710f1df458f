package io.dynasweep.table;

import static java.util.Objects.requireNonNull;

import io.dynasweep.OperationException;
import io.dynasweep.item.AttributeValues;
import io.dynasweep.item.Digest;
import io.dynasweep.item.Item;
import io.dynasweep.item.Key;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;
import software.amazon.awssdk.services.dynamodb.model.BillingMode;
import software.amazon.awssdk.services.dynamodb.model.GlobalSecondaryIndexDescription;
import software.amazon.awssdk.services.dynamodb.model.GlobalSecondaryIndexWarmThroughputDescription;
import software.amazon.awssdk.services.dynamodb.model.KeySchemaElement;
import software.amazon.awssdk.services.dynamodb.model.KeyType;
import software.amazon.awssdk.services.dynamodb.model.Projection;
import software.amazon.awssdk.services.dynamodb.model.ProjectionType;
import software.amazon.awssdk.services.dynamodb.model.ProvisionedThroughputDescription;
import software.amazon.awssdk.services.dynamodb.model.TableDescription;
import software.amazon.awssdk.services.dynamodb.model.TableWarmThroughputDescription;

/** What {@code DescribeTable} says about a table. */
public final class Schema {
  private static final int MAX_PARTITION_KEY_BYTES = 2048;
  private static final int MAX_SORT_KEY_BYTES = 1024;

  private final TableDescription description;
  private final String identity;
  private final String regionAndAccount;
  private final Map<String, String> keyTypes = new HashMap<>();
  private final Index primary;
  private final List<String> keyNames;
  private final Map<String, Index> indexes = new TreeMap<>();

  public Schema(TableDescription table) {
    description = table;
    // Two local servers give the same ARN to their different tables.
    identity =
        Digest.of(
            List.of(table.tableArn() + " " + table.tableId() + " " + table.creationDateTime()));
    regionAndAccount = Objects.toString(table.tableArn(), "").split(":table/", 2)[0];
    table
        .attributeDefinitions()
        .forEach(key -> keyTypes.put(key.attributeName(), key.attributeTypeAsString()));
    boolean onDemand =
        table.billingModeSummary() != null
            && table.billingModeSummary().billingMode() == BillingMode.PAY_PER_REQUEST;
    ProvisionedThroughputDescription provisioned = onDemand ? null : table.provisionedThroughput();
    TableWarmThroughputDescription warm = table.warmThroughput();
    Throughput reads =
        Throughput.ofReads(
            provisioned,
            warm == null ? null : warm.readUnitsPerSecond(),
            table.onDemandThroughput());
    Throughput writes =
        Throughput.ofWrites(
            provisioned,
            warm == null ? null : warm.writeUnitsPerSecond(),
            table.onDemandThroughput());
    primary =
        new Index(
            null,
            names(table.keySchema(), KeyType.HASH),
            names(table.keySchema(), KeyType.RANGE),
            null,
            false,
            reads,
            writes);
    keyNames = primary.keyNames();
    table
        .localSecondaryIndexes()
        .forEach(
            index ->
                add(
                    index.indexName(),
                    index.keySchema(),
                    index.projection(),
                    false,
                    reads,
                    writes));
    for (GlobalSecondaryIndexDescription index : table.globalSecondaryIndexes()) {
      ProvisionedThroughputDescription own = onDemand ? null : index.provisionedThroughput();
      GlobalSecondaryIndexWarmThroughputDescription ready = index.warmThroughput();
      add(
          index.indexName(),
          index.keySchema(),
          index.projection(),
          true,
          Throughput.ofReads(
              own, ready == null ? null : ready.readUnitsPerSecond(), index.onDemandThroughput()),
          Throughput.ofWrites(
              own, ready == null ? null : ready.writeUnitsPerSecond(), index.onDemandThroughput()));
    }
  }

  private void add(
      String name,
      List<KeySchemaElement> key,
      Projection projection,
      boolean global,
      Throughput reads,
      Throughput writes) {
    Set<String> projected = new HashSet<>(keyNames);
    key.forEach(element -> projected.add(element.attributeName()));
    projected.addAll(projection.nonKeyAttributes());
    boolean all = projection.projectionType() == ProjectionType.ALL;
    indexes.put(
        name,
        new Index(
            name,
            names(key, KeyType.HASH),
            names(key, KeyType.RANGE),
            all ? null : projected,
            global,
            reads,
            writes));
  }

  private static List<String> names(List<KeySchemaElement> key, KeyType type) {
    return key.stream()
        .filter(element -> element.keyType() == type)
        .map(KeySchemaElement::attributeName)
        .toList();
  }

  /** The table's plain name, even if it was asked for by ARN. */
  public String name() {
    return description.tableName();
  }

  public @Nullable String arn() {
    return description.tableArn();
  }

  /** The part of the ARN that says where the table is; empty if the server gave none. */
  public String regionAndAccount() {
    return regionAndAccount;
  }

  /** Equal for two descriptions of one table, however each was named or reached. */
  public String identity() {
    return identity;
  }

  /** Hours stale, and 0 for a new table. */
  public long sizeBytes() {
    return Objects.requireNonNullElse(description.tableSizeBytes(), 0L);
  }

  /** Whether the other table is this global table in another region. */
  public boolean hasReplica(Schema other) {
    return arn() != null
        && !identity.equals(other.identity)
        && description.replicas().stream()
            .anyMatch(
                replica ->
                    requireNonNull(arn())
                        .replaceFirst(":dynamodb:[^:]*:", ":dynamodb:" + replica.regionName() + ":")
                        .equals(other.arn()));
  }

  public Index primary() {
    return primary;
  }

  public List<String> keyNames() {
    return keyNames;
  }

  public String partitionKey() {
    return keyNames.get(0);
  }

  public Collection<Index> indexes() {
    return Collections.unmodifiableCollection(indexes.values());
  }

  /** A secondary index, or the table's own key for null. */
  public Index index(@Nullable String name) {
    Index index = name == null ? primary : indexes.get(name);
    if (index == null) {
      throw new OperationException(
          "Table '"
              + name()
              + "' has no index '"
              + name
              + "'. Its indexes: "
              + indexes.keySet()
              + ".");
    }
    return index;
  }

  /** S, N or B for a key attribute of the table or of an index; null for any other attribute. */
  public @Nullable String keyType(String attribute) {
    return keyTypes.get(attribute);
  }

  /**
   * The item's primary key.
   *
   * @throws IllegalArgumentException if the item has no legal key for this table
   */
  public Key keyOf(Item item) {
    for (String name : keyNames) {
      String problem = keyProblem(name, item.get(name), name.equals(partitionKey()));
      if (problem != null) {
        throw new IllegalArgumentException("key attribute '" + name + "' " + problem);
      }
    }
    return Key.of(item, keyNames);
  }

  /** Why one of the indexes refuses the item, or null if none does. */
  public @Nullable String indexKeyProblem(Item item) {
    for (Index index : indexes.values()) {
      for (String name : index.keyNames()) {
        String problem =
            item.has(name)
                ? keyProblem(name, item.get(name), index.partitionKey().contains(name))
                : null;
        if (problem != null) {
          return "attribute '" + name + "', a key of index '" + index.name() + "', " + problem;
        }
      }
    }
    return null;
  }

  /** Why a value cannot stand in a key attribute, or null if it can. */
  public @Nullable String keyProblem(
      String name, @Nullable AttributeValue value, boolean partition) {
    if (value == null) {
      return "is missing";
    }
    if (!AttributeValues.typeName(value).equals(keyType(name))) {
      return "must have type " + keyType(name) + ", not " + AttributeValues.typeName(value);
    }
    int bytes = AttributeValues.size(value);
    int limit = partition ? MAX_PARTITION_KEY_BYTES : MAX_SORT_KEY_BYTES;
    return bytes == 0 || bytes > limit ? "must be 1 to " + limit + " bytes long" : null;
  }
}
