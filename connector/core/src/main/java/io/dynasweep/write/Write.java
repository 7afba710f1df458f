package io.dynasweep.write;

import io.dynasweep.client.Connection;
import io.dynasweep.expression.Condition;
import io.dynasweep.expression.Placeholders;
import io.dynasweep.expression.Update;
import io.dynasweep.item.Difference;
import io.dynasweep.item.Item;
import io.dynasweep.item.Key;
import io.dynasweep.table.DescribedTable;
import io.dynasweep.table.Index;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.dynamodb.model.DeleteItemRequest;
import software.amazon.awssdk.services.dynamodb.model.PutItemRequest;
import software.amazon.awssdk.services.dynamodb.model.ReturnConsumedCapacity;
import software.amazon.awssdk.services.dynamodb.model.ReturnValue;
import software.amazon.awssdk.services.dynamodb.model.ReturnValuesOnConditionCheckFailure;
import software.amazon.awssdk.services.dynamodb.model.UpdateItemRequest;

/** A write to one item. One with no condition shares a batch; a condition is never dropped. */
public sealed interface Write extends Request<Item> {
  Key key();

  Condition condition();

  /** The item after this write, given the item before; null stands for absent. */
  @Nullable Item applyTo(@Nullable Item before);

  /** Whether the condition holds for the stored item; null stands for absent. */
  default boolean allows(@Nullable Item stored) {
    return condition().test(stored == null ? Item.EMPTY : stored);
  }

  /** The same write under another condition. */
  Write guardedBy(Condition condition);

  @Override
  default @Nullable Index reads() {
    return null;
  }

  @Override
  default List<Address> addresses() {
    return List.of(Address.of(table(), key()));
  }

  /** The write units for an item of this size. */
  static double unitsFor(int bytes) {
    return Math.max(1, Math.ceil(bytes / 1024.0));
  }

  /** Writes a whole item. */
  record Put(DescribedTable table, Key key, Item item, Condition condition) implements Write {
    /**
     * A put of the item with the table's defaults.
     *
     * @throws InvalidItemException if the item cannot be written
     */
    public static Put checked(DescribedTable table, Item item, Condition condition) {
      Item whole = Checks.whole(table.declared(), item);
      return new Put(table, Checks.key(table, whole), whole, condition);
    }

    @Override
    public Item applyTo(@Nullable Item before) {
      return item;
    }

    @Override
    public Put guardedBy(Condition condition) {
      return new Put(table, key, item, condition);
    }

    @Override
    public String action() {
      return batching() == null ? "PutItem" : "BatchWriteItem";
    }

    @Override
    public double units() {
      return unitsFor(bytes());
    }

    @Override
    public int bytes() {
      return item.size();
    }

    @Override
    public @Nullable Batching<Item> batching() {
      return condition.isAlways() ? WriteBatching.INSTANCE : null;
    }

    @Override
    public CompletableFuture<Answer<Item>> send(Connection connection) {
      Placeholders placeholders = new Placeholders();
      return connection
          .client()
          .putItem(
              PutItemRequest.builder()
                  .tableName(table.name())
                  .item(item.toMap())
                  .conditionExpression(placeholders.condition(condition))
                  .expressionAttributeNames(placeholders.names())
                  .expressionAttributeValues(placeholders.values())
                  .returnValuesOnConditionCheckFailure(ReturnValuesOnConditionCheckFailure.ALL_OLD)
                  .returnConsumedCapacity(ReturnConsumedCapacity.INDEXES)
                  .build())
          .thenApply(response -> Answer.of(null, response.consumedCapacity()));
    }
  }

  /**
   * Deletes an item.
   *
   * @param returnsOld whether the reply holds the deleted item
   */
  record Delete(
      DescribedTable table, Key key, Condition condition, boolean returnsOld, double units)
      implements Write {
    /** A delete of an item whose size is not known. */
    public static Delete of(DescribedTable table, Key key, Condition condition) {
      return new Delete(table, key, condition, false, 1);
    }

    @Override
    public @Nullable Item applyTo(@Nullable Item before) {
      return null;
    }

    @Override
    public Delete guardedBy(Condition condition) {
      return new Delete(table, key, condition, returnsOld, units);
    }

    @Override
    public String action() {
      return batching() == null ? "DeleteItem" : "BatchWriteItem";
    }

    @Override
    public @Nullable Batching<Item> batching() {
      return condition.isAlways() && !returnsOld ? WriteBatching.INSTANCE : null;
    }

    @Override
    public CompletableFuture<Answer<Item>> send(Connection connection) {
      Placeholders placeholders = new Placeholders();
      return connection
          .client()
          .deleteItem(
              DeleteItemRequest.builder()
                  .tableName(table.name())
                  .key(key.toMap())
                  .conditionExpression(placeholders.condition(condition))
                  .expressionAttributeNames(placeholders.names())
                  .expressionAttributeValues(placeholders.values())
                  .returnValues(returnsOld ? ReturnValue.ALL_OLD : null)
                  .returnValuesOnConditionCheckFailure(ReturnValuesOnConditionCheckFailure.ALL_OLD)
                  .returnConsumedCapacity(ReturnConsumedCapacity.INDEXES)
                  .build())
          .thenApply(
              response ->
                  Answer.of(
                      response.attributes().isEmpty() ? null : Item.wrap(response.attributes()),
                      response.consumedCapacity()));
    }
  }

  /** Sets and removes top-level attributes. */
  record Patch(
      DescribedTable table, Key key, Difference difference, Condition condition, double units)
      implements Write {
    @Override
    public Item applyTo(@Nullable Item before) {
      return difference.applyTo(before == null ? key.toItem() : before);
    }

    @Override
    public Patch guardedBy(Condition condition) {
      return new Patch(table, key, difference, condition, units);
    }

    @Override
    public String action() {
      return "UpdateItem";
    }

    @Override
    public CompletableFuture<Answer<Item>> send(Connection connection) {
      Placeholders placeholders = new Placeholders();
      return connection
          .client()
          .updateItem(
              UpdateItemRequest.builder()
                  .tableName(table.name())
                  .key(key.toMap())
                  // The condition comes first, so that it renders as it did when it was measured.
                  .conditionExpression(placeholders.condition(condition))
                  .updateExpression(Update.of(difference).render(placeholders))
                  .expressionAttributeNames(placeholders.names())
                  .expressionAttributeValues(placeholders.values())
                  .returnValuesOnConditionCheckFailure(ReturnValuesOnConditionCheckFailure.ALL_OLD)
                  .returnConsumedCapacity(ReturnConsumedCapacity.INDEXES)
                  .build())
          .thenApply(response -> Answer.of(null, response.consumedCapacity()));
    }
  }
}
