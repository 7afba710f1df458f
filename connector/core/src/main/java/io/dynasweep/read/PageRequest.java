package io.dynasweep.read;

import static java.util.Objects.requireNonNull;

import io.dynasweep.client.Connection;
import io.dynasweep.client.RawBodies;
import io.dynasweep.expression.Condition;
import io.dynasweep.expression.Placeholders;
import io.dynasweep.item.Key;
import io.dynasweep.table.DescribedTable;
import io.dynasweep.table.Index;
import io.dynasweep.write.Answer;
import io.dynasweep.write.Request;
import io.dynasweep.write.Step;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.awscore.AwsRequestOverrideConfiguration;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;
import software.amazon.awssdk.services.dynamodb.model.ConsumedCapacity;
import software.amazon.awssdk.services.dynamodb.model.QueryRequest;
import software.amazon.awssdk.services.dynamodb.model.ReturnConsumedCapacity;
import software.amazon.awssdk.services.dynamodb.model.ScanRequest;
import software.amazon.awssdk.services.dynamodb.model.Select;

/**
 * One Scan or Query call.
 *
 * @param keyCondition always true for a Scan
 * @param projection null for every attribute; empty for a count
 * @param limit the most items to look at, or 0 for a full megabyte
 */
record PageRequest(
    DescribedTable table,
    Index reads,
    Condition keyCondition,
    Condition filter,
    @Nullable Set<String> projection,
    boolean consistent,
    boolean ascending,
    int segment,
    int totalSegments,
    @Nullable Key start,
    int limit)
    implements Request<PageRequest.Result> {
  private static final int FULL_PAGE_UNITS = 256;
  private static final int ITEMS_PER_UNIT = 8;

  /** The reply, before any local test. */
  record Result(PageItems items, int count, int scanned, @Nullable Key end, double units) {
    static Answer<Result> answer(
        PageItems items,
        int count,
        int scanned,
        Map<String, AttributeValue> end,
        @Nullable ConsumedCapacity consumed) {
      double units =
          consumed == null || consumed.capacityUnits() == null ? 0 : consumed.capacityUnits();
      return Answer.of(
          new Result(items, count, scanned, end.isEmpty() ? null : Key.of(end), units), consumed);
    }
  }

  /** A refused read is the operation's problem, not an item's. */
  Step<Result> step() {
    return Step.call(
        this,
        reply -> {
          if (reply.fault() != null) {
            throw reply.fault().toException(action(), table.name(), "with this scope");
          }
          return Step.done(requireNonNull(reply.value()));
        });
  }

  @Override
  public String action() {
    return keyCondition.isAlways() ? "Scan" : "Query";
  }

  @Override
  public double units() {
    return limit == 0
        ? FULL_PAGE_UNITS
        : Math.min(FULL_PAGE_UNITS, Math.max(1, limit / ITEMS_PER_UNIT));
  }

  @Override
  public CompletableFuture<Answer<Result>> send(Connection connection) {
    boolean counts = projection != null && projection.isEmpty();
    Placeholders placeholders = new Placeholders();
    String filterText = placeholders.condition(filter);
    String keyText = placeholders.condition(keyCondition);
    String projectionText = counts ? null : placeholders.projection(projection);
    Select select = counts ? Select.COUNT : null;
    Map<String, AttributeValue> from = start == null ? null : start.toMap();
    Integer most = limit == 0 ? null : limit;
    PageItems items = new PageItems();
    AwsRequestOverrideConfiguration raw =
        connection.raw() ? RawBodies.filtering(items::cutFrom) : null;
    if (keyText == null) {
      return connection
          .client()
          .scan(
              ScanRequest.builder()
                  .overrideConfiguration(raw)
                  .tableName(table.name())
                  .indexName(reads.name())
                  .segment(segment)
                  .totalSegments(totalSegments)
                  .filterExpression(filterText)
                  .projectionExpression(projectionText)
                  .select(select)
                  .exclusiveStartKey(from)
                  .limit(most)
                  .consistentRead(consistent)
                  .expressionAttributeNames(placeholders.names())
                  .expressionAttributeValues(placeholders.values())
                  .returnConsumedCapacity(ReturnConsumedCapacity.TOTAL)
                  .build())
          .thenApply(
              page ->
                  Result.answer(
                      items.with(page.items()),
                      page.count(),
                      page.scannedCount(),
                      page.lastEvaluatedKey(),
                      page.consumedCapacity()));
    }
    return connection
        .client()
        .query(
            QueryRequest.builder()
                .overrideConfiguration(raw)
                .tableName(table.name())
                .indexName(reads.name())
                .keyConditionExpression(keyText)
                .scanIndexForward(ascending)
                .filterExpression(filterText)
                .projectionExpression(projectionText)
                .select(select)
                .exclusiveStartKey(from)
                .limit(most)
                .consistentRead(consistent)
                .expressionAttributeNames(placeholders.names())
                .expressionAttributeValues(placeholders.values())
                .returnConsumedCapacity(ReturnConsumedCapacity.TOTAL)
                .build())
        .thenApply(
            page ->
                Result.answer(
                    items.with(page.items()),
                    page.count(),
                    page.scannedCount(),
                    page.lastEvaluatedKey(),
                    page.consumedCapacity()));
  }
}
