package io.dynasweep.write;

import io.dynasweep.client.Connection;
import io.dynasweep.client.Database;
import io.dynasweep.client.Fault;
import io.dynasweep.pace.Pacer;
import io.dynasweep.pace.Stripes;
import io.dynasweep.table.DescribedTable;
import io.dynasweep.table.Index;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.ObjDoubleConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.dynamodb.model.ConsumedCapacity;

/**
 * The requests that wait for one API of one table. It takes from the stripes in turn, as the pacer
 * allows.
 */
final class Channel<R> {
  // On the wire an item can be over seven times its size, and a call may not pass 16 MB.
  private static final int BATCH_BYTES = 1_600_000;
  private static final long LINGER_NANOS = 10_000_000;

  /** Why a channel has no call to send. */
  enum Holdup {
    NOTHING_WAITS,
    BUDGET,
    STRIPES
  }

  final Connection connection;
  final @Nullable Batching<R> batching;

  private final Database database;
  private final Pacer pacer;
  private final int limit;
  private final List<Deque<Pending<R>>> stripes =
      Stream.<Deque<Pending<R>>>generate(ArrayDeque::new).limit(Stripes.COUNT).toList();
  private int occupied;
  private int nextStripe;
  private List<Pending<R>> forming = new ArrayList<>();
  private int formingBytes;
  private long formingSince;
  private Holdup holdup = Holdup.NOTHING_WAITS;
  private long waitNanos;

  Channel(Database database, Request<R> model, boolean alone) {
    this.database = database;
    connection = database.connection(model.table().declared());
    batching = model.batching();
    limit = batching == null || alone ? 1 : batching.limit();
    pacer = pacerOf(model, model.table());
  }

  private Pacer pacerOf(Request<R> request, DescribedTable table) {
    Index index = request.reads();
    return index == null
        ? database.writePacer(table.schema())
        : database.readPacer(table.schema(), index);
  }

  /** A job that is under way goes first, which keeps the gap between a move's two writes short. */
  void add(Pending<R> pending) {
    Deque<Pending<R>> stripe = stripes.get(pending.job.stripe);
    if (pending.job.underway || pending.failures > 0) {
      stripe.addFirst(pending);
    } else {
      stripe.addLast(pending);
    }
    occupied |= 1 << pending.job.stripe;
  }

  /**
   * The requests of the next call, or null. With {@code flush}, a last partial batch does not
   * linger.
   */
  @Nullable List<Pending<R>> poll(long now, boolean flush) {
    while (forming.size() < limit && formingBytes < BATCH_BYTES) {
      if (!admitOne(now)) {
        long linger = formingSince + LINGER_NANOS - now;
        if (forming.isEmpty()) {
          return null;
        }
        if (linger <= 0 || (flush && occupied == 0)) {
          break;
        }
        waitNanos = Math.min(waitNanos, linger);
        return null;
      }
    }
    List<Pending<R>> call = forming;
    forming = new ArrayList<>(limit);
    formingBytes = 0;
    return call;
  }

  private boolean admitOne(long now) {
    holdup = occupied == 0 ? Holdup.NOTHING_WAITS : Holdup.STRIPES;
    waitNanos = Long.MAX_VALUE;
    for (int left = occupied; left != 0; ) {
      int stripe =
          (nextStripe + Integer.numberOfTrailingZeros(Integer.rotateRight(left, nextStripe)))
              % Stripes.COUNT;
      left &= ~(1 << stripe);
      long stripeWait = pacer.stripeWaitNanos(stripe, now);
      if (stripeWait > 0) {
        waitNanos = Math.min(waitNanos, stripeWait);
        continue;
      }
      waitNanos = budgetWaitNanos(stripes.get(stripe).element().request, now);
      if (waitNanos > 0) {
        holdup = Holdup.BUDGET;
        return false;
      }
      admit(stripe, now);
      return true;
    }
    return false;
  }

  private long budgetWaitNanos(Request<R> request, long now) {
    double share = database.shares().total();
    long wait = pacer.budgetWaitNanos(now, share);
    for (DescribedTable other : request.otherUnits().keySet()) {
      wait = Math.max(wait, pacerOf(request, other).budgetWaitNanos(now, share));
    }
    return wait;
  }

  private void admit(int stripe, long now) {
    Pending<R> pending = stripes.get(stripe).remove();
    if (stripes.get(stripe).isEmpty()) {
      occupied &= ~(1 << stripe);
    }
    nextStripe = (stripe + 1) % Stripes.COUNT;
    eachPacer(pending, (payer, units) -> payer.admit(stripe, units, now));
    formingSince = forming.isEmpty() ? now : formingSince;
    forming.add(pending);
    formingBytes += pending.request.bytes();
  }

  private void eachPacer(Pending<R> pending, ObjDoubleConsumer<Pacer> action) {
    action.accept(pacer, pending.units);
    pending
        .request
        .otherUnits()
        .forEach((table, units) -> action.accept(pacerOf(pending.request, table), units));
  }

  /** Charges the budgets for a call that was answered. From any thread. */
  void charge(List<Pending<R>> call, Answer<R> answer, long now) {
    List<Pending<R>> done = new ArrayList<>(call.size());
    for (int position = 0; position < call.size(); position++) {
      if (answer.unprocessed().contains(position)) {
        throttled(call.get(position), now);
      } else {
        done.add(call.get(position));
      }
    }
    settle(done, answer.consumed());
  }

  /** Charges the budgets for a call that failed. From any thread. */
  void charge(List<Pending<R>> call, Fault fault, long now) {
    switch (fault.kind()) {
      case THROTTLED -> call.forEach(pending -> throttled(pending, now));
      case LOST_GUARD, UNCERTAIN, CONTENDED -> settle(call, List.of());
      default -> call.forEach(this::release);
    }
  }

  /** Returns the reservations of a batch that will never be sent. */
  void releaseUnsent() {
    forming.forEach(this::release);
    forming.clear();
  }

  private void throttled(Pending<R> pending, long now) {
    eachPacer(pending, (payer, units) -> payer.throttled(pending.job.stripe, units, now));
  }

  /** Returns the reservation of a request that cost nothing. */
  private void release(Pending<R> pending) {
    eachPacer(pending, Pacer::release);
  }

  private void settle(List<Pending<R>> done, List<ConsumedCapacity> consumed) {
    if (done.isEmpty()) {
      return;
    }
    double estimate = 0;
    for (Pending<R> pending : done) {
      estimate += pending.units;
    }
    Request<R> first = done.get(0).request;
    pacer.settle(estimate, partOf(consumed, first.table()));
    first
        .otherUnits()
        .forEach((table, units) -> pacerOf(first, table).settle(units, partOf(consumed, table)));
  }

  private static @Nullable ConsumedCapacity partOf(
      List<ConsumedCapacity> consumed, DescribedTable table) {
    for (ConsumedCapacity part : consumed) {
      if (table.schema().name().equals(part.tableName()) || table.name().equals(part.tableName())) {
        return part;
      }
    }
    return null;
  }

  /** Takes out every waiting request whose job has written nothing yet. */
  List<Pending<R>> removeUnstarted() {
    List<Pending<R>> removed = new ArrayList<>();
    forming.removeIf(pending -> !pending.job.underway && removed.add(pending));
    removed.forEach(this::release);
    formingBytes = forming.stream().mapToInt(pending -> pending.request.bytes()).sum();
    for (int stripe = 0; stripe < Stripes.COUNT; stripe++) {
      stripes.get(stripe).removeIf(pending -> !pending.job.underway && removed.add(pending));
      if (stripes.get(stripe).isEmpty()) {
        occupied &= ~(1 << stripe);
      }
    }
    return removed;
  }

  boolean hasWaiting() {
    return occupied != 0;
  }

  /** Why the last {@link #poll} gave nothing. */
  Holdup holdup() {
    return holdup;
  }

  /** How long after the last {@link #poll} another may give something. */
  long waitNanos() {
    return waitNanos;
  }
}
