package io.dynasweep.benchmarks.contestant;

import java.util.List;

/**
 * What is timed through each interface. In this order, each starts from the tables that the one
 * before it leaves. Files are in the working directory.
 */
public enum Feature {
  LOAD("load --overwrite --table source --input " + Feature.ITEMS),
  EXPORT("export --table source --output " + Feature.EXPORTED),
  CLONE("clone --table source --to-table target"),
  DELETE_BY_KEYS("delete --table source --keys " + Feature.KEYS),
  MOVE("move --table target --all --to-table source"),
  MOVE_BY_KEYS("move --table source --to-table target --keys " + Feature.KEYS),
  MOVE_SUBTREE(
      "move --table target --partition %s --under %s --to %s"
          .formatted(Task.TENANT, Task.OLD_ROOT, Task.NEW_ROOT)),
  TRANSACT("transact --input " + Feature.TRANSACTIONS);

  public static final String ITEMS = "items.json";
  public static final String KEYS = "keys.json";
  public static final String TRANSACTIONS = "transactions.json";
  public static final String EXPORTED = "exported";

  private final String command;

  Feature(String command) {
    this.command = command;
  }

  /** The arguments of the {@code dynasweep} command. */
  public List<String> arguments() {
    return List.of(command.split(" ", -1));
  }
}
