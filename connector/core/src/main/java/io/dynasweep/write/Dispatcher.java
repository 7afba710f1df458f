package io.dynasweep.write;

import io.dynasweep.OperationException;
import io.dynasweep.client.Database;
import io.dynasweep.client.Fault;
import io.dynasweep.pace.Stripes;
import io.dynasweep.pace.Timing;
import io.dynasweep.table.Index;
import io.dynasweep.table.Location;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.awscore.exception.AwsErrorDetails;
import software.amazon.awssdk.services.dynamodb.model.ConsumedCapacity;
import software.amazon.awssdk.services.dynamodb.model.DynamoDbException;

/**
 * Runs {@link Step}s against DynamoDB. It batches what is unconditional, overlaps what is guarded,
 * keeps an address out of flight twice, isolates a bad item, retries and paces.
 *
 * <p>It belongs to one thread, and works only while that thread is inside one of its methods. So
 * steps, users' functions and callbacks all run on that thread.
 *
 * <p>When the operation fails, jobs that have written nothing are dropped, those under way are
 * finished if they can be, and then the failure is thrown as it was.
 */
public final class Dispatcher implements AutoCloseable {
  // With a second client for a copy's destination, that stays under Lambda's 1,024 open files.
  private static final int MAX_CALLS = 384;
  // 96 full batches. More would only outlive young collections.
  private static final int MAX_REQUESTS = 2_400;
  // Another thread's replies can free a shared budget without waking us.
  private static final long MAX_SLEEP_NANOS = 50_000_000;
  // Waking for each token would cost more than the calls do.
  private static final long MIN_SLEEP_NANOS = 2_000_000;
  private static final Fault UNPROCESSED =
      Fault.of(
          DynamoDbException.builder()
              .awsErrorDetails(
                  AwsErrorDetails.builder()
                      .errorCode("ThrottlingException")
                      .errorMessage("entries stayed unprocessed")
                      .build())
              .build());

  private record Route(
      String table,
      Location location,
      String action,
      @Nullable Batching<?> batching,
      @Nullable String index,
      boolean alone) {}

  private final Database database;
  private final Timing timing;
  private final Map<Route, Channel<?>> channelsByRoute = new HashMap<>();
  private final List<Channel<?>> channels = new ArrayList<>();
  private final Turns turns = new Turns();
  private final Retries retries;
  private final BlockingQueue<Runnable> completions = new LinkedBlockingQueue<>();
  private final int[] backlog = new int[Stripes.COUNT];
  private int jobs;
  private int calls;
  private int requests;
  private int nextChannel;
  private long footprint;
  private boolean saturated;
  private boolean paced;
  private boolean stopping;
  private boolean readOnly;
  private @Nullable RuntimeException failure;
  private Usage usage = Usage.NONE;

  /** A dispatcher for a dry run, which fails sooner than send a write. */
  public static Dispatcher readOnly(Database database) {
    Dispatcher dispatcher = new Dispatcher(database);
    dispatcher.readOnly = true;
    return dispatcher;
  }

  public Dispatcher(Database database) {
    this.database = database;
    timing = database.timing();
    retries = new Retries(database.retry(), timing);
  }

  /**
   * Starts a job without waiting. Callbacks may call this.
   *
   * @param heap what the job holds in memory until it is done
   * @param done gets the result, unless the job is dropped
   */
  public <T> void submit(int stripe, long heap, Supplier<Step<T>> first, Consumer<T> done) {
    if (stopping) {
      return;
    }
    if (jobs++ == 0) {
      Memory.busy(true);
      retries.progressed(timing.nanos());
    }
    Job job = new Job(stripe, heap);
    account(job, 1);
    advance(job, first, done);
  }

  /** Runs one step to its end, while the other jobs go on. */
  public <T> T run(Step<T> step) {
    List<T> result = new ArrayList<>(1);
    submit(0, 0, () -> step, result::add);
    workUntil(() -> !result.isEmpty(), true);
    if (result.isEmpty()) {
      throw new CancellationException("The operation was cancelled.");
    }
    return result.get(0);
  }

  /**
   * Works until more input would be useful. Input piles up only behind stripes that are backing
   * off, so that the others are kept busy; otherwise what is read is written at once.
   */
  public void awaitRoom() {
    workUntil(() -> !saturated && footprint < Memory.allowance(), false);
  }

  /** Works until every job is done. */
  public void drain() {
    workUntil(() -> false, true);
  }

  /** Works until the condition holds or no job is left. */
  public void workUntil(BooleanSupplier condition) {
    workUntil(condition, true);
  }

  /** What was used since the last call. */
  public Usage takeUsage() {
    Usage taken = usage;
    usage = Usage.NONE;
    return taken;
  }

  /** Forgets every job. Replies that are still on their way are ignored. */
  @Override
  public void close() {
    stopping = true;
    for (int stripe = 0; stripe < Stripes.COUNT; stripe++) {
      database.backlog().addAndGet(stripe, -backlog[stripe]);
    }
    Arrays.fill(backlog, 0);
    channels.forEach(Channel::releaseUnsent);
    if (jobs > 0) {
      Memory.busy(false);
    }
    jobs = 0;
  }

  private void workUntil(BooleanSupplier condition, boolean flush) {
    try {
      while (true) {
        for (Runnable completion; (completion = completions.poll()) != null; ) {
          completion.run();
        }
        long now = timing.nanos();
        long sleep = dispatch(now, flush && calls == 0);
        if (jobs == 0 || (failure == null && condition.getAsBoolean())) {
          break;
        }
        Runnable completion =
            timing.await(completions, Math.max(MIN_SLEEP_NANOS, Math.min(MAX_SLEEP_NANOS, sleep)));
        if (paced) {
          usage = usage.plus(0, 0, timing.nanos() - now);
        }
        if (completion != null) {
          completion.run();
        }
      }
    } catch (InterruptedException e) {
      throw Database.interrupted();
    }
    if (failure != null) {
      throw failure;
    }
  }

  private boolean isFull() {
    return calls >= MAX_CALLS || requests >= MAX_REQUESTS;
  }

  /** Sends what may be sent, one call from each channel in turn, and says when to look again. */
  private long dispatch(long now, boolean flush) {
    if (stopping) {
      dropUnstarted();
    }
    retries.releaseDue(now, this::enqueue);
    for (int idle = 0; idle < channels.size() && !isFull(); ) {
      nextChannel = (nextChannel + 1) % channels.size();
      idle = send(channels.get(nextChannel), now, flush) ? 0 : idle + 1;
    }
    long sleep = retries.waitNanos(now);
    saturated = false;
    paced = calls == 0 && sleep != Long.MAX_VALUE;
    for (Channel<?> channel : channels) {
      if (isFull()) {
        saturated |= channel.hasWaiting();
      } else {
        saturated |= channel.holdup() == Channel.Holdup.BUDGET;
        paced |= channel.holdup() != Channel.Holdup.NOTHING_WAITS;
        sleep = Math.min(sleep, channel.waitNanos());
      }
    }
    return sleep;
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The callback takes both results and errors.
  private <R> boolean send(Channel<R> channel, long now, boolean flush) {
    List<Pending<R>> call = channel.poll(now, flush);
    if (call == null) {
      return false;
    }
    calls++;
    requests += call.size();
    Batching<R> batching = channel.batching;
    CompletableFuture.supplyAsync(
            () ->
                batching == null
                    ? call.get(0).request.send(channel.connection)
                    : batching.send(
                        channel.connection, call.stream().map(pending -> pending.request).toList()),
            database.senders())
        .thenCompose(Function.identity())
        .whenComplete(
            (answer, error) -> {
              Fault fault = error == null ? null : Fault.of(error);
              // Budgets are shared, so they are settled here: our own thread may be busy waiting on
              // one.
              if (fault == null) {
                channel.charge(call, answer, timing.nanos());
              } else {
                channel.charge(call, fault, timing.nanos());
              }
              completions.add(
                  () -> {
                    calls--;
                    requests -= call.size();
                    if (fault == null) {
                      answered(call, answer);
                    } else {
                      failed(call, fault);
                    }
                  });
            });
    return true;
  }

  private <R> void answered(List<Pending<R>> call, Answer<R> answer) {
    long now = timing.nanos();
    boolean writes = call.get(0).request.reads() == null;
    for (ConsumedCapacity consumed : answer.consumed()) {
      double units = Objects.requireNonNullElse(consumed.capacityUnits(), 0.0);
      usage = usage.plus(writes ? 0 : units, writes ? units : 0, 0);
    }

    for (int position = 0; position < call.size(); position++) {
      Pending<R> pending = call.get(position);
      if (answer.unprocessed().contains(position)) {
        retry(pending, UNPROCESSED, now);
      } else {

        retries.progressed(now);
        pending.job.underway |= writes;
        reply(pending, answer.values().get(position), null);
      }
    }
  }

  private <R> void failed(List<Pending<R>> call, Fault fault) {
    long now = timing.nanos();

    for (Pending<R> pending : call) {
      pending.uncertain |= fault.mayHaveApplied();
      pending.job.underway |= pending.uncertain && pending.request.reads() == null;
      switch (fault.kind()) {
        case FATAL -> giveUp(pending, fault);
        case LOST_GUARD, REFUSED -> {
          retries.progressed(now);
          if (call.size() > 1) {
            pending.alone = true;
            enqueue(pending);
          } else {
            reply(pending, null, fault);
          }
        }
        default -> retry(pending, fault, now);
      }
    }
  }

  private void retry(Pending<?> pending, Fault fault, long now) {
    if (retries.schedule(pending, fault.kind(), stopping, now)) {
      return;
    }
    if (fault.kind() == Fault.Kind.CONTENDED) {
      reply(pending, null, fault);
    } else {
      giveUp(pending, fault);
    }
  }

  private void giveUp(Pending<?> pending, Fault fault) {
    if (!stopping) {
      fail(database.failure(fault, pending.request.action(), pending.request.table().declared()));
    }
    if (pending.job.rescuing) {
      reply(pending, null, fault);
    } else {
      drop(pending);
    }
  }

  /**
   * Dropping a request can unblock the next one for its address, so this goes on until none is
   * left.
   */
  private void dropUnstarted() {
    List<Pending<?>> unstarted = new ArrayList<>(retries.removeUnstarted());
    do {
      unstarted.forEach(this::drop);
      unstarted.clear();
      channels.forEach(channel -> unstarted.addAll(channel.removeUnstarted()));
    } while (!unstarted.isEmpty());
  }

  private void drop(Pending<?> pending) {
    turns.leave(pending, this::enqueue);
    abort(pending.job);
  }

  private void abort(Job job) {
    Runnable rescue = job.rescue;
    job.rescue = null;
    if (rescue == null) {
      end(job);
    } else {
      job.rescuing = true;
      rescue.run();
    }
  }

  private <R> void reply(Pending<R> pending, @Nullable R value, @Nullable Fault fault) {
    turns.leave(pending, this::enqueue);
    pending.next.accept(new Reply<>(value, fault, pending.uncertain));
  }

  private <T> void advance(Job job, Supplier<Step<T>> next, Consumer<T> done) {
    try {
      Step<T> step = next.get();
      if (step instanceof Step.Call<?, T> call) {
        await(job, call, done);
      } else if (step instanceof Step.Wait<T> wait) {
        await(job, wait, done);
      } else if (step instanceof Step.Holding<T> holding) {
        job.rescue = () -> advance(job, holding::rescue, done);
        advance(job, holding.next(), done);
      } else {
        job.rescue = null;
        done.accept(((Step.Done<T>) step).result());
        end(job);
      }
    } catch (RuntimeException e) {
      fail(e);
      abort(job);
    }
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The callback takes both results and errors.
  private <T> void await(Job job, Step.Wait<T> wait, Consumer<T> done) {
    wait.event()
        .whenComplete(
            (unused, error) ->
                completions.add(
                    () ->
                        advance(
                            job,
                            () -> {
                              if (error != null) {
                                throw new OperationException(
                                    String.valueOf(error.getMessage()), error);
                              }
                              return wait.next().get();
                            },
                            done)));
  }

  private <R, T> void await(Job job, Step.Call<R, T> call, Consumer<T> done) {
    if (readOnly && call.request().reads() == null) {
      throw new IllegalStateException("A dry run cannot rehearse " + call.request().action() + ".");
    }
    Pending<R> pending =
        new Pending<>(
            job, call.request(), reply -> advance(job, () -> call.next().apply(reply), done));
    if (turns.join(pending)) {
      enqueue(pending);
    }
  }

  @SuppressWarnings("unchecked") // A route's action fixes the type of its replies.
  private <R> void enqueue(Pending<R> pending) {
    Request<R> request = pending.request;
    Index index = request.reads();
    Route route =
        new Route(
            request.table().name(),
            request.table().declared().location(),
            request.action(),
            request.batching(),
            index == null ? null : index.name(),
            pending.alone);
    Channel<?> channel = channelsByRoute.get(route);
    if (channel == null) {
      channel = new Channel<>(database, request, pending.alone);
      channelsByRoute.put(route, channel);
      channels.add(channel);
    }
    ((Channel<R>) channel).add(pending);
  }

  /** Stops, and makes the working methods throw once the jobs under way are finished. */
  public void fail(RuntimeException cause) {
    failure = failure == null ? cause : failure;
    stopping = true;
  }

  /** From any thread: {@link #fail}s with a {@link CancellationException}. */
  public void cancel() {
    completions.add(() -> fail(new CancellationException("The operation was cancelled.")));
  }

  private void end(Job job) {
    account(job, -1);
    if (--jobs == 0) {
      Memory.busy(false);
    }
  }

  private void account(Job job, int sign) {
    footprint += sign * job.footprint;
    if (job.footprint > 0) {
      backlog[job.stripe] += sign;
      database.backlog().addAndGet(job.stripe, sign);
    }
  }
}
