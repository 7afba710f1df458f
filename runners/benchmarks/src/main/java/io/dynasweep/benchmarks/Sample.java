package io.dynasweep.benchmarks;

import io.dynasweep.benchmarks.contestant.Task;
import io.dynasweep.item.Item;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Seeded tables that share nothing with the service model's. The items of the partition {@link
 * Task#TENANT} are a tree under {@link Task#OLD_ROOT}.
 */
enum Sample {
  SMALL(500, 100),
  LARGE(50_000, 10_000),
  /** Items of 10 KB in 120 attributes, one a map whose names never repeat. */
  WIDE(2_000, 400),
  /** Nine items in ten are in one partition, and one in a hundred has 100 KB. */
  SKEWED(10_000, 9_000);

  private static final int CHILDREN = 12;

  private final int size;
  private final int inSubtree;

  Sample(int size, int inSubtree) {
    this.size = size;
    this.inSubtree = inSubtree;
  }

  List<Item> items() {
    Random random = new Random(size);
    return IntStream.range(0, size).mapToObj(number -> item(number, random)).toList();
  }

  private Item item(int number, Random random) {
    Map<String, Object> more = new LinkedHashMap<>();
    if (this == WIDE) {
      IntStream.range(0, 110)
          .forEach(i -> more.put("field" + i, i % 3 == 0 ? random.nextLong() : text(random, 90)));
      Map<String, Integer> seen = new LinkedHashMap<>();
      IntStream.range(0, 60).forEach(i -> seen.put(text(random, 24), i));
      more.put("seen", seen);
    }
    Item item =
        Item.of(
            "pk", number < inSubtree ? Task.TENANT : "shop#" + number / 5,
            "sk", number < inSubtree ? path(number) : "visit#" + number,
            "title", "Größe \"" + text(random, 16) + "\" 東京",
            "visits", random.nextInt(100_000),
            "open", random.nextBoolean(),
            "tags", Set.of("a" + random.nextInt(9), "b" + random.nextInt(9)),
            "position", Map.of("floor", random.nextInt(40), "aisles", List.of(1, 2, 3)),
            "digest", bytes(random, 32),
            "notes",
                text(
                    random,
                    this == SKEWED && number % 100 == 0 ? 100_000 : 40 + random.nextInt(300)));
    for (Map.Entry<String, Object> attribute : more.entrySet()) {
      item = item.with(attribute.getKey(), attribute.getValue());
    }
    return item;
  }

  private static String path(int number) {
    return number == 0
        ? Task.OLD_ROOT
        : path((number - 1) / CHILDREN) + "|" + (number - 1) % CHILDREN;
  }

  private static String text(Random random, int length) {
    return HexFormat.of().formatHex(bytes(random, length / 2));
  }

  private static byte[] bytes(Random random, int length) {
    byte[] bytes = new byte[length];
    random.nextBytes(bytes);
    return bytes;
  }
}
