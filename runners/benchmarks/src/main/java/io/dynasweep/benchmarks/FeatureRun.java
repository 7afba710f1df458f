package io.dynasweep.benchmarks;

import static io.dynasweep.benchmarks.DynaliteRun.difference;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.dynasweep.beam.file.JsonFormat;
import io.dynasweep.benchmarks.contestant.Feature;
import io.dynasweep.benchmarks.contestant.Task;
import io.dynasweep.benchmarks.contestant.Via;
import io.dynasweep.benchmarks.model.ServiceModel;
import io.dynasweep.item.DynamoJson;
import io.dynasweep.item.Item;
import io.dynasweep.item.Json;
import io.dynasweep.testkit.LocalServer;
import io.dynasweep.testkit.Reply;
import io.dynasweep.testkit.TableSpec;
import io.dynasweep.testkit.TestDatabase;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/**
 * Takes one table through the features, by one interface, on a dynalite of its own. dynalite has no
 * transactions, so those get a canned reply, and what they would have put is checked.
 */
final class FeatureRun implements AutoCloseable {
  private static final int ACTIONS = 4;

  private final LocalServer server = LocalServer.dynalite();
  private final TestDatabase db = TestDatabase.at(server.endpoint());
  private final Queue<Map<String, AttributeValue>> transacted = new ConcurrentLinkedQueue<>();
  private final List<Item> items;
  private final Via via;
  private final Path directory;

  FeatureRun(List<Item> items, Via via, Path directory) throws IOException {
    this.items = items;
    this.via = via;
    this.directory = directory;
    Stream.of(Task.SOURCE, Task.TARGET)
        .forEach(name -> db.createTable(TableSpec.keyedBy("pk:S", "sk:S").named(name)));
    write(Feature.ITEMS, items.stream());
    write(Feature.KEYS, items.stream().map(item -> item.only(List.of("pk", "sk"))));
    write(
        Feature.TRANSACTIONS,
        IntStream.range(0, items.size() / ACTIONS).mapToObj(this::transaction));
    db.gateway()
        .latency(Duration.ofMillis(ServiceModel.CALL_MILLIS))
        .intercept(
            call -> {
              if (!call.operation().equals("TransactWriteItems")) {
                return Reply.forward();
              }
              call.body()
                  .path("TransactItems")
                  .forEach(put -> transacted.add(DynamoJson.readItem(put.at("/Put/Item")).toMap()));
              return Reply.ok("{}");
            });
  }

  private void write(String file, Stream<?> lines) throws IOException {
    Files.write(directory.resolve(file), lines.map(Object::toString).toList());
  }

  private ObjectNode transaction(int number) {
    ObjectNode line = Json.object().put("id", "group-" + number);
    ArrayNode actions = line.putArray("TransactItems");
    for (Item item : items.subList(number * ACTIONS, (number + 1) * ACTIONS)) {
      actions
          .addObject()
          .putObject("Put")
          .put("TableName", Task.SOURCE)
          .put("ConditionExpression", "attribute_not_exists(pk)")
          .set("Item", DynamoJson.write(item.toMap()));
    }
    return line;
  }

  /** Throws unless the tables and files then hold exactly what they should. */
  Map<Figure, Double> time(Feature feature, Launcher launcher)
      throws IOException, InterruptedException {
    URI endpoint = feature == Feature.TRANSACT ? db.endpoint() : db.directEndpoint();
    Path log = directory.resolve(feature + ".log");
    try (Child child = launcher.start(via, feature, endpoint, log)) {
      String cause = child.finish().orElse(fault(feature));
      if (!cause.isEmpty()) {
        throw new IllegalStateException(feature + " failed: " + cause + ". See " + log);
      }
      return child.figures();
    }
  }

  private String fault(Feature feature) throws IOException {
    return switch (feature) {
      case LOAD, MOVE -> tables(items.stream(), Stream.of());
      case EXPORT -> difference(exported(), items.stream());
      case CLONE -> tables(items.stream(), items.stream());
      case DELETE_BY_KEYS, MOVE_BY_KEYS -> tables(Stream.of(), items.stream());
      case MOVE_SUBTREE ->
          tables(
              Stream.of(),
              items.stream()
                  .map(
                      item ->
                          item.with(
                              "sk", item.string("sk").replace(Task.OLD_ROOT, Task.NEW_ROOT))));
      case TRANSACT -> difference(List.copyOf(transacted), items.stream());
    };
  }

  private String tables(Stream<Item> source, Stream<Item> target) {
    String fault = difference(db.scan(Task.SOURCE), source);
    return fault.isEmpty() ? difference(db.scan(Task.TARGET), target) : fault;
  }

  private List<Map<String, AttributeValue>> exported() throws IOException {
    List<Map<String, AttributeValue>> read = new ArrayList<>();
    try (Stream<Path> files = Files.list(directory.resolve(Feature.EXPORTED))) {
      for (Path file : files.toList()) {
        Files.readAllLines(file)
            .forEach(line -> read.add(JsonFormat.dynamoItem(Json.parse(line)).toMap()));
      }
    }
    return read;
  }

  @Override
  public void close() {
    db.close();
    server.close();
  }
}
