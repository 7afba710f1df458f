package io.dynasweep.client;

import static io.dynasweep.Fixtures.clients;
import static io.dynasweep.Fixtures.contents;
import static io.dynasweep.Fixtures.items;
import static io.dynasweep.Fixtures.table;
import static io.dynasweep.expression.Attribute.attr;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import io.dynasweep.item.Item;
import io.dynasweep.operation.Copy;
import io.dynasweep.operation.Delete;
import io.dynasweep.operation.Sweep;
import io.dynasweep.outcome.Reason;
import io.dynasweep.outcome.Summary;
import io.dynasweep.table.Location;
import io.dynasweep.table.Scope;
import io.dynasweep.table.Table;
import io.dynasweep.testkit.DynamoDbExtension;
import io.dynasweep.testkit.RandomItems;
import io.dynasweep.testkit.Reply;
import io.dynasweep.testkit.TestDatabase;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.zip.CRC32;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import software.amazon.awssdk.core.SdkRequest;
import software.amazon.awssdk.core.SdkResponse;
import software.amazon.awssdk.core.interceptor.Context;
import software.amazon.awssdk.core.interceptor.ExecutionAttributes;
import software.amazon.awssdk.core.interceptor.ExecutionInterceptor;
import software.amazon.awssdk.services.dynamodb.DynamoDbAsyncClient;
import software.amazon.awssdk.services.dynamodb.model.BatchWriteItemRequest;
import software.amazon.awssdk.services.dynamodb.model.ScanResponse;
import software.amazon.awssdk.services.dynamodb.model.WriteRequest;

class RawBodiesTest {
  @RegisterExtension static final DynamoDbExtension db = DynamoDbExtension.dynalite();

  private static final List<String> NAMES =
      List.of("Items", "a.b", "\"\\\n", "𝄞", "S", "x".repeat(60_000));

  private static Summary copy(DynamoDbAsyncClient client, Scope scope, Table target) {
    return Sweep.of(client, Copy.clone(scope).to(target).overwrite()).run();
  }

  @Test
  void anyItemIsCopiedAndDeletedExactlyThroughFaults() {
    List<Item> items =
        items(
            300,
            (i, key) ->
                key.withAll(
                    Item.of(new RandomItems(i).attributes(NAMES.subList(0, i < 5 ? 6 : 5)))));
    Table source = table(db, items, "id:S");
    Table target = table(db, List.of(), "id:S");
    db.gateway().seed(1).unprocessed(0.2).throttle(0.05).loseReplies(0.1, "Scan", "BatchWriteItem");
    try (Clients clients = clients(db, TestDatabase.credentials())) {
      assertThat(Connection.of(clients.home()).raw()).isTrue();

      assertThat(copy(clients.home(), Scope.all(source), target).reasons())
          .isEqualTo(Map.of(Reason.WRITTEN, 300L));
      Sweep.of(clients.home(), Delete.of(Scope.all(source))).run();
    }

    assertThat(contents(db, target)).isEqualTo(Set.copyOf(items));
    assertThat(contents(db, source)).isEmpty();
  }

  /** Stands for client-side encryption. */
  private static final class Stamping implements ExecutionInterceptor {
    @Override
    public SdkRequest modifyRequest(Context.ModifyRequest context, ExecutionAttributes unused) {
      return context.request() instanceof BatchWriteItemRequest batch
          ? stamped(batch)
          : context.request();
    }

    @Override
    public SdkResponse modifyResponse(Context.ModifyResponse context, ExecutionAttributes unused) {
      return context.response() instanceof ScanResponse page
          ? page.copy(
              copy ->
                  copy.items(
                      page.items().stream()
                          .map(item -> Item.of(item).with("opened", true).toMap())
                          .toList()))
          : context.response();
    }

    static BatchWriteItemRequest stamped(BatchWriteItemRequest batch) {
      String table = batch.requestItems().keySet().iterator().next();
      List<WriteRequest> entries = new ArrayList<>();
      for (WriteRequest entry : batch.requestItems().get(table)) {
        Item sealed = Item.of(entry.putRequest().item()).with("sealed", true);
        entries.add(WriteRequest.builder().putRequest(put -> put.item(sealed.toMap())).build());
      }
      return batch.copy(copy -> copy.requestItems(Map.of(table, entries)));
    }
  }

  @Test
  void aUsersInterceptorSeesEveryItem() {
    Table source = table(db, List.of(Item.of("id", "a")), "id:S");
    Table target = table(db, List.of(), "id:S");
    try (Clients clients =
        Clients.configuredBy(
            builder ->
                builder
                    .endpointOverride(db.endpoint())
                    .region(TestDatabase.region())
                    .credentialsProvider(TestDatabase.credentials())
                    .overrideConfiguration(more -> more.addExecutionInterceptor(new Stamping())))) {
      copy(clients.home(), Scope.all(source), target);
    }

    assertThat(contents(db, target))
        .containsExactly(Item.of("id", "a", "opened", true, "sealed", true));
  }

  @Test
  void aUsersWrapperAroundOurClientSeesEveryItem() {
    Table source = table(db, List.of(Item.of("id", "a")), "id:S");
    Table target = table(db, List.of(), "id:S");
    try (Clients clients = clients(db, TestDatabase.credentials())) {
      Object wrapper =
          Proxy.newProxyInstance(
              getClass().getClassLoader(),
              new Class<?>[] {DynamoDbAsyncClient.class},
              (proxy, method, arguments) ->
                  arguments != null && arguments[0] instanceof BatchWriteItemRequest batch
                      ? clients.home().batchWriteItem(Stamping.stamped(batch))
                      : method.invoke(clients.home(), arguments));
      copy((DynamoDbAsyncClient) wrapper, Scope.all(source), target);
    }

    assertThat(contents(db, target)).containsExactly(Item.of("id", "a", "sealed", true));
  }

  @Test
  void aValueOfANewerTypeFailsItsItemAlone() {
    Table source = table(db, List.of(), "id:S");
    Table target = table(db, List.of(), "id:S");
    String page =
        """
        { "Count": 2, "Other": {"Items": [1]}, "Items" : [
          {"id": {"S": "new"}, "v": {"VECTOR": [1, {"a": 2}]}}, {"id": {"S": "old"}}
        ], "ScannedCount": 2 }""";
    db.gateway()
        .intercept(call -> call.operation().equals("Query") ? Reply.ok(page) : Reply.forward());
    try (Clients clients = clients(db, TestDatabase.credentials())) {
      assertThat(
              copy(clients.home(), Scope.of(source).where(attr("id").eq("old")), target)
                  .processed())
          .isEqualTo(1);
      assertThat(
              copy(clients.home(), Scope.of(source).where(attr("id").eq("new")), target).reasons())
          .containsEntry(Reason.VALIDATION, 1L);
    }

    assertThat(contents(db, target)).containsExactly(Item.of("id", "old"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"changed", "cut short", "not JSON"})
  void aDamagedPageIsReadAgain(String damage) throws IOException {
    Table target = table(db, List.of(), "id:S");
    String description =
        """
        {"Table":{"TableName":"far","KeySchema":[{"AttributeName":"id","KeyType":"HASH"}],
        "AttributeDefinitions":[{"AttributeName":"id","AttributeType":"S"}]}}""";
    String page =
        "{\"Count\":1,\"Items\":[{\"id\":{\"S\":\"a\"},\"n\":{\"N\":\"1\"}}],\"ScannedCount\":1}";
    AtomicInteger queries = new AtomicInteger();
    HttpServer server =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext(
        "/",
        exchange -> {
          boolean query = exchange.getRequestHeaders().getFirst("X-Amz-Target").endsWith("Query");
          String fault = query && queries.incrementAndGet() == 1 ? damage : "";
          String meant =
              !query ? description : fault.equals("not JSON") ? page.replace("}]", "]") : page;
          String sent = fault.equals("changed") ? meant.replace("\"1\"", "\"7\"") : meant;
          CRC32 checksum = new CRC32();
          checksum.update(meant.getBytes(UTF_8));
          exchange.getResponseHeaders().set("x-amz-crc32", "" + checksum.getValue());
          exchange.sendResponseHeaders(200, sent.length());
          exchange
              .getResponseBody()
              .write(sent.getBytes(UTF_8), 0, fault.equals("cut short") ? 30 : sent.length());
          exchange.getResponseBody().flush();
          exchange.close();
        });
    server.start();
    Table source =
        Table.named("far")
            .at(
                Location.HOME.withEndpoint(
                    URI.create("http://127.0.0.1:" + server.getAddress().getPort())));
    try (Clients clients = clients(db, TestDatabase.credentials())) {
      copy(clients.home(), Scope.of(source).where(attr("id").eq("a")), target);
    } finally {
      server.stop(0);
    }

    assertThat(queries).hasValue(2);
    assertThat(contents(db, target)).containsExactly(Item.of("id", "a", "n", 1));
  }
}
