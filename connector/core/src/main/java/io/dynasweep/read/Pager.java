package io.dynasweep.read;

import io.dynasweep.client.Database;
import io.dynasweep.item.Item;
import io.dynasweep.item.Key;
import io.dynasweep.pace.Stripes;
import io.dynasweep.table.Scope;
import io.dynasweep.write.Dispatcher;
import io.dynasweep.write.ReadSizes;
import io.dynasweep.write.Step;
import io.dynasweep.write.Usage;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads slices page by page, many at once. Each stripe has one slice open and at most one page
 * ahead. Pages go first to the stripes with the least unwritten work, which spreads writes over the
 * table's partitions and keeps a hot one from filling the writer. For one thread.
 */
public final class Pager implements AutoCloseable {
  private final Database database;
  private final Dispatcher dispatcher;
  private final ReadPlan plan;
  private final PageSizes sizes;
  private final int total;
  private final List<Deque<Position>> unread =
      Stream.<Deque<Position>>generate(ArrayDeque::new).limit(Stripes.COUNT).toList();
  private final boolean[] busy = new boolean[Stripes.COUNT];
  private final List<Arrived> ready = new ArrayList<>();
  private final ReadSizes fetchedSizes = new ReadSizes();
  private int reading;
  private int nextStripe;

  private record Position(int slice, @Nullable Key start) {}

  /** A reply that waits to become a page. */
  private record Arrived(
      int stripe, Link link, PageRequest.Result result, Supplier<List<Item>> items) {}

  /**
   * A pager over some of a plan's slices.
   *
   * @param writeCeiling the units a second at which its items can be written
   * @param maxItems the cap on the run, which sizes the pages
   */
  public Pager(
      Database database, ReadPlan plan, Slices slices, double writeCeiling, long maxItems) {
    this.database = database;
    this.plan = plan;
    dispatcher = new Dispatcher(database);
    total = slices.total();
    Scope scope = plan.selection().scope();
    double readCeiling = database.readCeiling(scope.table(), scope.index());
    sizes =
        new PageSizes(
            plan.isForWriting(),
            Math.min(writeCeiling, readCeiling) * database.shares().total(),
            maxItems);
    // Open slices come first, so that a chain of bounded runs never has many.
    slices.stream()
        .forEach(
            slice -> {
              Position position = new Position(slice, slices.start(slice));
              Deque<Position> stripe = unread.get(Stripes.ofSlice(slice));
              if (position.start() == null) {
                stripe.addLast(position);
              } else {
                stripe.addFirst(position);
              }
            });
  }

  /** The next page, or null when every slice is finished. A slice's pages come in order. */
  public @Nullable Page next() {
    dispatcher.workUntil(() -> true);
    sizes.demand(choice() == null ? 0 : ready.size());
    readAhead();
    dispatcher.workUntil(() -> choice() != null);
    Arrived page = choice();
    if (page == null) {
      return null;
    }
    ready.removeIf(other -> other.stripe() == page.stripe());
    busy[page.stripe()] = false;
    if (page.link().end() != null) {
      unread.get(page.stripe()).addFirst(new Position(page.link().slice(), page.link().end()));
    }
    int jsonBytes = page.result().items().jsonBytes();
    Page opened = plan.page(page.link(), page.result(), page.items().get());
    sizes.observe(opened, page.result().scanned(), jsonBytes);
    readAhead();
    dispatcher.workUntil(() -> true);
    return opened;
  }

  /** Stops reading the slices that are not among these: someone else has taken them over. */
  public void retain(Slices kept) {
    unread.forEach(stripe -> stripe.removeIf(position -> !kept.contains(position.slice())));
  }

  public Usage takeUsage() {
    return dispatcher.takeUsage();
  }

  /** A page for a stripe that is already behind waits as long as another page may come. */
  private @Nullable Arrived choice() {
    Arrived best = null;
    for (Arrived page : ready) {
      if (best == null || backlog(page.stripe()) < backlog(best.stripe())) {
        best = page;
      }
    }
    return best != null
            && (reading == 0
                || backlog(best.stripe()) <= 2 * best.result().count()
                || best.result().count() == 0)
        ? best
        : null;
  }

  private int backlog(int stripe) {
    return plan.isForWriting() ? database.backlog().get(stripe) : 0;
  }

  private void readAhead() {
    while (reading + ready.size() < sizes.readAhead()) {
      int best = -1;
      for (int i = 0; i < Stripes.COUNT; i++) {
        int stripe = (nextStripe + i) % Stripes.COUNT;
        if (!busy[stripe]
            && !unread.get(stripe).isEmpty()
            && (best < 0 || backlog(stripe) < backlog(best))) {
          best = stripe;
        }
      }
      if (best < 0) {
        return;
      }
      nextStripe = best + 1;
      read(best, unread.get(best).remove());
    }
  }

  private void read(int stripe, Position from) {
    busy[stripe] = true;
    reading++;
    dispatcher.submit(
        stripe,
        0,
        plan.request(
                from.slice(),
                total,
                from.start(),
                plan.fetchesFromTable()
                    ? sizes.limitForFetching(fetchedSizes.expected())
                    : sizes.limit(),
                true)
            ::step,
        result -> {
          Link link = new Link(from.slice(), from.start(), result.end());
          Consumer<Supplier<List<Item>>> finish =
              items -> {
                ready.add(new Arrived(stripe, link, result, items));
                reading--;
              };
          if (plan.fetchesFromTable() && result.count() > 0) {
            fetch(stripe, result.items().take(), items -> finish.accept(() -> items));
          } else {
            finish.accept(result.items()::take);
          }
        });
  }

  /** Replaces an index's entries with the table's items, in order. Those that are gone drop out. */
  private void fetch(int stripe, List<Item> indexed, Consumer<List<Item>> finish) {
    SortedMap<Integer, Optional<Item>> fetched = new TreeMap<>();
    for (int i = 0; i < indexed.size(); i++) {
      int position = i;
      dispatcher.submit(
          stripe,
          0,
          () ->
              plan.fetch(indexed.get(position)).then(item -> Step.done(Optional.ofNullable(item))),
          item -> {
            fetchedSizes.observe(item.orElse(null));
            fetched.put(position, item);
            if (fetched.size() == indexed.size()) {
              finish.accept(fetched.values().stream().flatMap(Optional::stream).toList());
            }
          });
    }
  }

  @Override
  public void close() {
    dispatcher.close();
  }
}
