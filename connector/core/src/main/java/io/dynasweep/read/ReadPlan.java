package io.dynasweep.read;

import static java.util.Objects.requireNonNull;

import io.dynasweep.client.Database;
import io.dynasweep.expression.Condition;
import io.dynasweep.item.Item;
import io.dynasweep.item.Key;
import io.dynasweep.table.Index;
import io.dynasweep.table.Schema;
import io.dynasweep.table.Selection;
import io.dynasweep.write.Dispatcher;
import io.dynasweep.write.Get;
import io.dynasweep.write.Step;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * How a scope is read: by Queries or by a parallel Scan, which tests DynamoDB makes and which we
 * do, and whether items found in an index must be fetched from the table.
 */
public final class ReadPlan {
  private static final int MIN_SEGMENTS = 16;
  private static final int MAX_SEGMENTS = 4096;
  private static final int PROBE_SEGMENTS = 1024;
  private static final int PROBE_LIMIT = 2048;
  // A writer wants small pages from all over the table. For a reader, each call is only a cost.
  private static final int ITEMS_PER_WRITTEN_SEGMENT = 512;
  private static final int ITEMS_PER_READ_SEGMENT = 2048;
  private static final int BYTES_PER_SEGMENT = 1 << 20;
  // More names than this do not fit in a projection expression.
  private static final int MAX_PROJECTED = 800;

  private final Selection selection;
  private final Schema schema;
  private final boolean forWriting;
  private final List<Condition> queries;
  private final Condition filter;
  private final Condition local;
  private final @Nullable Set<String> wanted;
  private final @Nullable Set<String> projection;
  private final boolean fetchesFromTable;

  /**
   * A plan for plain reading.
   *
   * @param wanted the attributes to return: null for the whole item, none for a count
   */
  public static ReadPlan toRead(Selection selection, @Nullable Set<String> wanted) {
    return new ReadPlan(selection, wanted, false);
  }

  /**
   * A plan for an operation. Items keep their keys, and those with no creation time stay in, to be
   * accounted for.
   *
   * @param needed the attributes that the operation reads, or null for the whole, current item
   */
  public static ReadPlan toWrite(Selection selection, @Nullable Set<String> needed) {
    return new ReadPlan(selection, needed, true);
  }

  private ReadPlan(Selection selection, @Nullable Set<String> wanted, boolean forWriting) {
    this.selection = selection;
    this.wanted = wanted;
    this.forWriting = forWriting;
    schema = selection.table().schema();
    Index index = selection.index();
    KeyConditions divided = KeyConditions.of(selection.scope().condition(), schema, index);
    queries = divided.queries();
    Condition pushed = Condition.always();
    Condition kept = Condition.always();
    for (Condition part : divided.rest()) {
      // A Query's filter may not name a key attribute.
      boolean allowed =
          index.holds(part.names())
              && (queries.isEmpty()
                  || (Collections.disjoint(part.names(), index.keyNames())
                      && Collections.disjoint(part.names(), schema.keyNames())));
      if (allowed && pushed.and(part).fits()) {
        pushed = pushed.and(part);
      } else {
        kept = kept.and(part);
      }
    }
    filter = pushed;
    local = kept;
    Set<String> needed = null;
    if (wanted != null) {
      needed = new LinkedHashSet<>(wanted);
      if (forWriting
          || !local.isAlways()
          || selection.scope().asOf() != null
          || !index.holds(wanted)) {
        needed.addAll(schema.keyNames());
        needed.addAll(selection.names());
      }
    }
    fetchesFromTable =
        !index.holds(needed)
            || (forWriting && needed == null && index.global() && selection.scope().consistent());
    projection = needed == null || needed.size() > MAX_PROJECTED ? null : needed;
  }

  public Selection selection() {
    return selection;
  }

  /** Whether the items are headed for a writer. */
  public boolean isForWriting() {
    return forWriting;
  }

  /**
   * The slices of a new walk. A table's reported size is hours old, so a Scan is sized from a
   * sample as well: one small call on one segment in 1,024.
   */
  public Slices slices(Database database) {
    if (!queries.isEmpty()) {
      return Slices.fresh(queries.size());
    }
    PageRequest.Result sample;
    try (Dispatcher dispatcher = new Dispatcher(database)) {
      sample =
          dispatcher.run(
              new PageRequest(
                      selection.table(),
                      selection.index(),
                      Condition.always(),
                      Condition.always(),
                      Set.of(),
                      false,
                      true,
                      0,
                      PROBE_SEGMENTS,
                      null,
                      PROBE_LIMIT)
                  .step());
    }
    long useful =
        sample.end() != null
            ? MAX_SEGMENTS
            : Math.max(
                (long) sample.scanned()
                    * PROBE_SEGMENTS
                    / (forWriting ? ITEMS_PER_WRITTEN_SEGMENT : ITEMS_PER_READ_SEGMENT),
                schema.sizeBytes() / BYTES_PER_SEGMENT);
    return Slices.fresh(
        (int) Math.max(MIN_SEGMENTS, Math.min(MAX_SEGMENTS, Long.highestOneBit(useful))));
  }

  /** Whether slices, read from a cursor, can have come from this plan. */
  public boolean accepts(Slices slices) {
    int total = slices.total();
    Set<String> startNames = new HashSet<>(schema.keyNames());
    startNames.addAll(selection.index().keyNames());
    return (queries.isEmpty() ? Integer.bitCount(total) == 1 : total == queries.size())
        && slices.open().stream()
            .allMatch(
                slice -> requireNonNull(slices.start(slice)).toMap().keySet().equals(startNames));
  }

  /**
   * Slice numbers are segment numbers with their bits reversed. Segments are ranges of the key
   * hash, so neighbouring slices lie far apart, and slices of one stripe lie close together.
   */
  PageRequest request(int slice, int total, @Nullable Key start, int limit, boolean ascending) {
    int segment =
        total == 1
            ? 0
            : Integer.reverse(slice) >>> (Integer.SIZE - Integer.numberOfTrailingZeros(total));
    Index index = selection.index();
    return new PageRequest(
        selection.table(),
        index,
        queries.isEmpty() ? Condition.always() : queries.get(slice),
        filter,
        fetchesFromTable ? new LinkedHashSet<>(schema.keyNames()) : projection,
        selection.scope().consistent() && !index.global(),
        ascending,
        segment,
        total,
        start,
        limit);
  }

  /** One page of a plan that is a single Query on a table, in either direction. */
  public Step<Page> queryPage(int slice, @Nullable Key start, int limit, boolean ascending) {
    return request(0, 1, start, limit, ascending)
        .step()
        .map(result -> page(new Link(slice, start, result.end()), result, result.items().take()));
  }

  boolean fetchesFromTable() {
    return fetchesFromTable;
  }

  Get fetch(Item indexed) {
    return new Get(
        selection.table(), schema.keyOf(indexed), projection, selection.scope().consistent());
  }

  /** Makes the tests that DynamoDB did not. */
  Page page(Link link, PageRequest.Result result, List<Item> found) {
    if (projection != null && projection.isEmpty()) {
      return new Page(link, List.of(), result.count(), result.units());
    }
    List<Item> items = new ArrayList<>(found.size());
    boolean trims = !forWriting && wanted != null && !wanted.equals(projection);
    for (Item item : found) {
      Selection.Standing standing =
          fetchesFromTable
              ? selection.standing(item)
              : local.test(item) ? selection.scope().age(item) : Selection.Standing.OUTSIDE;
      if (standing == Selection.Standing.INSIDE
          || (forWriting && standing == Selection.Standing.NO_CREATED_AT)) {
        items.add(trims ? item.only(requireNonNull(wanted)) : item);
      }
    }
    return new Page(link, items, items.size(), result.units());
  }

  /** The plan in words, with no item values. */
  @Override
  public String toString() {
    String index = selection.index().name();
    return (queries.isEmpty()
            ? "parallel Scan"
            : queries.size() == 1 ? "Query" : queries.size() + " Queries")
        + " of "
        + schema.name()
        + (index == null ? "" : ", index " + index)
        + (filter.isAlways() && local.isAlways()
            ? ""
            : ", filtered on " + filter.and(local).names())
        + (fetchesFromTable ? ", fetching each item from the table" : "");
  }
}
