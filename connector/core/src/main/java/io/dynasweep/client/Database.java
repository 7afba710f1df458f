package io.dynasweep.client;

import io.dynasweep.OperationException;
import io.dynasweep.pace.Ceilings;
import io.dynasweep.pace.Pacer;
import io.dynasweep.pace.Retry;
import io.dynasweep.pace.Shares;
import io.dynasweep.pace.Stripes;
import io.dynasweep.pace.Timing;
import io.dynasweep.table.Catalog;
import io.dynasweep.table.DescribedTable;
import io.dynasweep.table.Index;
import io.dynasweep.table.Location;
import io.dynasweep.table.Schema;
import io.dynasweep.table.Table;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.services.dynamodb.DynamoDbAsyncClient;
import software.amazon.awssdk.services.dynamodb.DynamoDbServiceClientConfiguration;

/**
 * What one job shares inside one JVM: its clients, the tables it has described, and a pacer for
 * each. Thread-safe.
 */
public final class Database implements Catalog, AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Database.class);
  // A wrong endpoint or missing credentials should be reported at once, not after minutes.
  private static final int FIRST_CONTACT_ATTEMPTS = 3;
  private static final Duration DESCRIBE_TIMEOUT = Duration.ofSeconds(10);

  private record Name(String table, Location location) {}

  private record Purpose(String table, @Nullable String index, boolean writes) {}

  private final Clients clients;
  private final Ceilings ceilings;
  private final Timing timing;
  private final Retry retry;
  private final Map<Name, Schema> schemas = new ConcurrentHashMap<>();
  private final Map<Purpose, Pacer> pacers = new ConcurrentHashMap<>();
  private final Shares shares = new Shares();
  private final AtomicIntegerArray backlog = new AtomicIntegerArray(Stripes.COUNT);
  private final ExecutorService senders =
      Executors.newFixedThreadPool(
          Clients.THREADS,
          task -> {
            Thread thread = new Thread(task, "dynasweep-sender");
            thread.setDaemon(true);
            return thread;
          });

  /** Takes over the clients, and closes them with itself. */
  public Database(Clients clients, Ceilings ceilings, Retry retry, Timing timing) {
    this.clients = clients;
    this.ceilings = ceilings;
    this.retry = retry;
    this.timing = timing;
  }

  /** The default ceilings and patient retries, on a client that stays open. */
  public static Database around(DynamoDbAsyncClient client) {
    return new Database(Clients.around(client), Ceilings.DEFAULT, Retry.patient(), Timing.SYSTEM);
  }

  @Override
  public DescribedTable describe(Table table) {
    return new DescribedTable(
        table,
        schemas.computeIfAbsent(
            new Name(table.name(), table.location()), unused -> fetchSchema(table)));
  }

  private Schema fetchSchema(Table table) {
    DynamoDbAsyncClient client = clients.of(table);
    long start = timing.nanos();
    try {
      for (int attempts = 1; ; attempts++) {
        try {
          return new Schema(
              client
                  .describeTable(
                      request ->
                          request
                              .tableName(table.name())
                              .overrideConfiguration(
                                  call -> call.apiCallAttemptTimeout(DESCRIBE_TIMEOUT)))
                  .get()
                  .table());
        } catch (ExecutionException | SdkException e) {
          Fault fault = Fault.of(e);
          boolean serviceIsThere = fault.error() != null && fault.kind() != Fault.Kind.UNSIGNED;
          if (fault.kind() == Fault.Kind.FATAL
              || fault.kind() == Fault.Kind.REFUSED
              || !retry.allows(attempts, timing.nanos() - start)
              || (!serviceIsThere && attempts >= FIRST_CONTACT_ATTEMPTS)) {
            throw failure(fault, "DescribeTable", table);
          }
          timing.await(new SynchronousQueue<>(), retry.delayNanos(attempts, timing.random()));
        }
      }
    } catch (InterruptedException e) {
      throw interrupted();
    }
  }

  /** Keeps the thread's interrupt, and gives the exception that ends the operation. */
  public static CancellationException interrupted() {
    Thread.currentThread().interrupt();
    return new CancellationException("The operation was interrupted.");
  }

  /** The exception for a fault that ends the operation. */
  public OperationException failure(Fault fault, String action, Table table) {
    DynamoDbServiceClientConfiguration settings = clients.of(table).serviceClientConfiguration();
    return fault.toException(
        action,
        table.name(),
        settings
            .endpointOverride()
            .map(endpoint -> "at " + endpoint)
            .orElseGet(() -> "in " + settings.region()));
  }

  public Connection connection(Table table) {
    return Connection.of(clients.of(table));
  }

  public Pacer writePacer(Schema table) {
    return pacers.computeIfAbsent(
        new Purpose(table.identity(), null, true),
        unused -> Pacer.forWrites(table, ceilings, timing.nanos()));
  }

  /** The tightest ceiling on writes to any of these tables; infinite if there is none. */
  public double writeCeiling(Table... tables) {
    return Stream.of(tables)
        .mapToDouble(table -> writePacer(describe(table).schema()).ceiling())
        .min()
        .orElseThrow();
  }

  /** The ceiling on reads from a table, or from one of its indexes; infinite if there is none. */
  public double readCeiling(Table table, @Nullable String index) {
    Schema schema = describe(table).schema();
    return readPacer(schema, schema.index(index)).ceiling();
  }

  /** A local index reads from its table's capacity. */
  public Pacer readPacer(Schema table, Index index) {
    Index payer = index.global() ? index : table.primary();
    return pacers.computeIfAbsent(
        new Purpose(table.identity(), payer.name(), false),
        unused -> Pacer.forReads(payer, ceilings, timing.nanos()));
  }

  /** Logs the rate at which a table will be written, and how to change it. */
  public void logWriteRate(Schema table) {
    String indexes =
        table.indexes().stream()
            .filter(Index::global)
            .map(index -> "; index " + index.name() + ": " + ceilings.writes(index))
            .collect(Collectors.joining());
    LOG.info(
        "Writes to {}: {}{}. Change that with maxWriteUnits (--max-write-units).",
        table.name(),
        ceilings.writes(table.primary()),
        indexes);
  }

  /** Logs the rate at which a table or an index will be read, and how to change it. */
  public void logReadRate(Schema table, Index index) {
    LOG.info(
        "Reads from {}: {}. Change that with maxReadUnits (--max-read-units).",
        table.name(),
        ceilings.reads(index));
  }

  public Ceilings ceilings() {
    return ceilings;
  }

  public Retry retry() {
    return retry;
  }

  public Timing timing() {
    return timing;
  }

  public Shares shares() {
    return shares;
  }

  /**
   * Unfinished items in each stripe. Readers use it to keep away from a stripe that is backing off.
   */
  public AtomicIntegerArray backlog() {
    return backlog;
  }

  /** Threads that marshal and sign requests, so that one lane can use more than one core. */
  public Executor senders() {
    return senders;
  }

  @Override
  public void close() {
    senders.shutdown();
    clients.close();
  }
}
