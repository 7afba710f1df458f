package io.dynasweep.transaction;

import static io.dynasweep.Fixtures.*;
import static io.dynasweep.expression.Attribute.attr;
import static io.dynasweep.transaction.Shop.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dynasweep.OperationException;
import io.dynasweep.expression.Condition;
import io.dynasweep.expression.Update;
import io.dynasweep.item.Item;
import io.dynasweep.item.Key;
import io.dynasweep.outcome.Outcome;
import io.dynasweep.outcome.Reason;
import io.dynasweep.table.Table;
import io.dynasweep.testkit.Reply;
import io.dynasweep.testkit.TableSpec;
import io.dynasweep.write.InvalidItemException;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReplayTest extends OnMoto {
  private static final Key A = Key.of("id", "a");

  private boolean isSafe(Action... actions) {
    try {
      return calls.inspect(Transaction.of("t", actions), TransactOptions.DEFAULT) != null;
    } catch (InvalidItemException e) {
      assertThat(e.reason()).as(e.getMessage()).isEqualTo(Reason.NOT_REPLAY_SAFE);
      return false;
    }
  }

  private String token(Transaction transaction) {
    return calls.inspect(transaction, TransactOptions.DEFAULT).clientRequestToken();
  }

  // :0 is 1, :1 is 2, :2 is a set and :3 is a list.
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      true  | SET a = :0, b.c = if_not_exists(b.c, :1) REMOVE d, l[0].e |
      true  | add s :2 delete t :2                  |
      true  | SET a = (:0 + :1), l = list_append(:3, :3) |
      true  | SET l[2] = :0                         | attribute_exists(l[2])
      true  | SET l[2] = :0                         | l[2] = :1
      true  | ADD n :1 SET v = :1                   | v = :0 AND n > :0
      true  | SET n = n - :1, v = :0 + v            | :1 = v
      true  | ADD n :1                              | attribute_not_exists(id)
      false | ADD n :1                              |
      false | SET n = if_not_exists(n, :0) + :1     |
      false | SET l = list_append(l, :3)            |
      false | SET a = b                             |
      false | SET a = if_not_exists(b, :0)          |
      false | REMOVE l[0]                           | attribute_exists(l[0])
      false | SET l[2] = :0                         |
      false | DELETE l[2] :2                        |
      false | ADD n :1                              | v = :0
      false | ADD n :1 SET v = :0                   | v = :0
      false | SET n = n - :0                        | n = :1
      false | ADD n :1 SET v = :1                   | v = :0 OR n > :0
      false | ADD n :1                              | attribute_not_exists(other)
      """)
  void aRawUpdateIsJudgedByItsExpressions(boolean safe, String update, String condition) {
    Table table = table(db, List.of(), "id:S");

    assertThat(isSafe(raw(table, A, update, condition, 1, 2, Set.of("x"), List.of(1))))
        .isEqualTo(safe);
  }

  @Test
  void onlyAGuardThatTheTransactionItselfBreaksMakesItSafe() {
    Table table = table(db, List.of(), "id:S").withVersionAttribute("v");
    Action add = Action.update(table, A, Update.empty().add("n", 1));
    Key b = Key.of("id", "b");

    assertThat(isSafe(Action.update(table, A, Update.empty().set("n", 1)))).isTrue();
    assertThat(isSafe(add.ifVersion(3))).isTrue();
    assertThat(isSafe(add.onlyIf(attr("n").eq(0)))).isFalse();
    assertThat(isSafe(add, Action.create(table, b.toItem()))).isTrue();
    assertThat(isSafe(add, Action.delete(table, b).ifVersion(3))).isTrue();
    assertThat(isSafe(add, Action.delete(table, b).ifVersion(0))).isFalse();
    assertThat(isSafe(add, Action.put(table, b.toItem()))).isFalse();
    assertThat(isSafe(add, Action.checkAbsent(table, b))).isFalse();
    assertThat(isSafe(add, Action.check(table, b, Condition.always()).ifVersion(3))).isFalse();
    assertThat(isSafe(Action.update(table, A, Update.empty().append("l", List.of(1))))).isFalse();
  }

  @Test
  void anUnsafeTransactionIsSentOnlyWhenAskedFor() {
    Shop shop = Shop.in(db);
    Transaction take = Transaction.of("t", shop.take(1));

    assertThat(calls.transact(take).message()).contains("'count'", "ledger", "atLeastOnce");
    assertThat(contents(db, shop.stock())).containsExactly(pens(5));
    calls.transact(take, TransactOptions.DEFAULT.atLeastOnce());
    calls.transact(take.atLeastOnce());
    assertThat(contents(db, shop.stock())).containsExactly(pens(4));
  }

  @Test
  void theTokenFollowsIdAndContentButNotTheOrderOfMapsAndSets() {
    Table table = table(db, List.of(), "id:S");
    Action put = Action.put(table, Item.of("id", "a", "s", new TreeSet<>(Set.of("x", "y"))));
    Action reordered =
        Action.put(table, Item.of("s", new TreeSet<>(Set.of("x", "y")).descendingSet(), "id", "a"));

    assertThat(token(Transaction.of("t", put)))
        .hasSize(36)
        .isEqualTo(token(Transaction.of("t", reordered)))
        .isNotEqualTo(token(Transaction.of("u", put)))
        .isNotEqualTo(token(Transaction.of("t", Action.put(table, A.toItem()))));
  }

  @Test
  void aMarkersFingerprintIsTheOneThatEarlierReleasesStored() {
    db.createTable(TableSpec.keyedBy("id:S").named("pinned"));
    Transaction transaction =
        Transaction.parse(
            """
            {"id":"t","TransactItems":[
              {"Put":{"TableName":"pinned","ReturnValuesOnConditionCheckFailure":"NONE","Item":{
                "id":{"S":"é\\"\\n😀"},"m":{"M":{"z":{"NULL":true},"a":{"L":[{"BOOL":false},{"B":"AP8="}]}}},
                "s":{"SS":["y","x"]},"n":{"NS":["2","1.50"]},"b":{"BS":["AQ==","AA=="]}}}},
              {"Update":{"TableName":"pinned","Key":{"id":{"S":"b"}},
                "UpdateExpression":"SET #z = :v","ConditionExpression":"#a < :v",
                "ExpressionAttributeNames":{"#z":"z","#a":"a"},"ExpressionAttributeValues":{":v":{"N":"1E2"}}}},
              {"Delete":{"TableName":"pinned","Key":{"id":{"S":"c"}}}}]}
            """);
    TransactOptions options =
        TransactOptions.DEFAULT.withLedger(Ledger.in(table(db, List.of(), "id:S")));

    Item marker =
        Item.of(
            calls
                .inspect(transaction.at(Instant.now()), options)
                .transactItems()
                .get(3)
                .put()
                .item());

    assertThat(marker.string("dynasweep:content"))
        .isEqualTo("qYljMPTuLTpTgRbzIp-jDN5WsKZosKcUCyTB");
  }

  @Test
  void binariesAndTheTokenSurviveSerialization() throws Exception {
    Table table = table(db, List.of(), "id:B");
    byte[] bytes = {0, -1};
    Key key = Key.of("id", bytes);
    Transaction original =
        Transaction.of(
            "t",
            raw(table, key, "SET b = :0", null, List.of(bytes)),
            Action.upsert(
                table, Key.of("id", new byte[] {1}), Update.empty().add("b", Set.of(bytes))));
    ByteArrayOutputStream stored = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(stored)) {
      out.writeObject(original);
    }

    Transaction copy =
        (Transaction)
            new ObjectInputStream(new ByteArrayInputStream(stored.toByteArray())).readObject();

    assertThat(copy).isEqualTo(original);
    assertThat(token(copy)).isEqualTo(token(original));
    calls.transact(copy);
    assertThat(contents(db, table)).hasSize(2).contains(key.toItem().with("b", List.of(bytes)));
  }

  @Test
  void withoutALedgerALateReplaySaysThatItMayHaveApplied() {
    Shop shop = Shop.in(db);
    calls.transact(shop.order("o1", "ann", 2));
    db.gateway().expireTokens();

    Outcome replay = calls.transact(shop.order("o1", "ann", 2));

    assertThat(replay.transaction().mayHaveApplied()).isTrue();
    assertThat(replay.message()).contains("An earlier attempt may have applied");
    assertThat(contents(db, shop.stock())).containsExactly(pens(3));
  }

  @Test
  void aLaterJobFindsTheMarkerAndAReusedIdFails() {
    Shop shop = Shop.in(db);
    Table ledger = table(db, List.of(), "pk:S", "sk:S");
    TransactOptions first = withLedger(ledger);
    TransactOptions later = first.withJobTime(first.jobTime().plusSeconds(3600));
    Transaction order = Transaction.of("o1", shop.order("o1", "ann", 3).actions());

    assertThat(calls.transact(order, first).reason()).isEqualTo(Reason.WRITTEN);
    assertThat(calls.transact(order, later).reason()).isEqualTo(Reason.ALREADY_APPLIED);
    assertThat(calls.transact(Transaction.of("o1", shop.take(1)), later).message())
        .contains("different actions");
    assertThat(
            calls
                .transact(Transaction.of("o2", shop.take(9)), later)
                .transaction()
                .mayHaveApplied())
        .isFalse();

    assertThat(contents(db, shop.stock())).containsExactly(pens(2));
    assertThat(contents(db, ledger))
        .extracting(marker -> marker.number("expiresAt").longValue())
        .containsExactly(first.jobTime().plus(Duration.ofDays(30)).getEpochSecond());
  }

  @Test
  void aRetryThatFindsItsOwnMarkerIsProcessed() {
    Shop shop = Shop.in(db);
    db.gateway().before(WRITE, call -> db.gateway().expireTokens());
    script(WRITE, Reply.forwardAndLose());

    assertThat(
            calls
                .transact(
                    Transaction.of("t", shop.take(1)), withLedger(table(db, List.of(), "id:S")))
                .reason())
        .isEqualTo(Reason.WRITTEN);
    assertThat(contents(db, shop.stock())).containsExactly(pens(4));
  }

  @Test
  void aMarkerIsNeverWrittenAlreadyExpired() {
    Shop shop = Shop.in(db);
    TransactOptions now = withLedger(table(db, List.of(), "id:S"));
    Transaction old = Transaction.of("t", shop.take(1)).at(Instant.EPOCH);

    assertThat(calls.transact(old, now.withJobTime(Instant.EPOCH)).reason())
        .isEqualTo(Reason.NOT_REPLAY_SAFE);
    assertThat(calls.transact(old, now).reason()).isEqualTo(Reason.WRITTEN);
    assertThatThrownBy(() -> calls.transact(old, withLedger(table(db, List.of(), "id:N"))))
        .isInstanceOf(OperationException.class)
        .hasMessageContaining("cannot be a ledger");
    assertThat(contents(db, shop.stock())).containsExactly(pens(4));
  }
}
