package io.dynasweep.read;

import io.dynasweep.item.Item;
import io.dynasweep.pace.Stripes;
import io.dynasweep.write.Memory;
import java.util.List;

/** Chooses how many items a page looks at, and how many pages are read ahead. */
public final class PageSizes {
  // Small enough that a writer holds pages of every stripe at once.
  private static final int WRITE_PAGE = 250;
  private static final int LEAST = 10;
  private static final int MOST = 5_000;
  private static final int PAGES_PER_RUN = 16;
  // The heap that a page's items may take. Its reply then stays under half a megabyte, past which a
  // small heap's collector treats it as huge.
  private static final double PAGE_FOOTPRINT = 2.5 * (1 << 20);

  private final int target;
  private final int cap;
  private final double ceiling;
  private double wanted = PAGES_PER_RUN;
  private double matchedShare = 1;
  private double itemFootprint = 4 << 10;
  private double pageFootprint = PAGE_FOOTPRINT;

  /**
   * Sizes for one walk.
   *
   * @param ceiling the tightest ceiling on the way, in items a second; a page is at most about a
   *     second's work
   * @param maxItems the run's cap, which no page exceeds
   */
  public PageSizes(boolean forWriting, double ceiling, long maxItems) {
    this.ceiling = ceiling;
    long forCap = Math.min(maxItems, Math.max(25, maxItems / PAGES_PER_RUN));
    cap = (int) Math.min(MOST, forCap);
    target =
        (int) Math.min(Math.min(forWriting ? WRITE_PAGE : MOST, cap), Math.max(LEAST, ceiling / 4));
  }

  /** The limit for a walk that reads one page at a time, and so needs larger ones. */
  public static int forOneQuery(double ceiling, long maxItems) {
    return (int)
        Math.min((double) Math.min(4 * WRITE_PAGE, maxItems), Math.max(LEAST, ceiling / 2));
  }

  /** A selective filter looks at more items for each page, so that calls stay few. */
  public int limit() {
    return (int)
        Math.min(
            cap, Math.min(target, Math.max(LEAST, PAGE_FOOTPRINT / itemFootprint)) / matchedShare);
  }

  /**
   * A page of an index's entries is not bound by DynamoDB's megabyte once they are replaced by
   * whole items.
   */
  int limitForFetching(long wholeFootprint) {
    return (int) Math.max(1, Math.min(limit(), Memory.allowance() / readAhead() / wholeFootprint));
  }

  int readAhead() {
    return (int)
        Math.max(
            1,
            Math.min(Math.min(wanted, Memory.readAhead() / pageFootprint), 2 + ceiling / target));
  }

  /**
   * Reads further ahead while the consumer waits, and less while pages do: those cost the collector
   * dearly. It gives way slowly, since pages arrive in bursts.
   */
  void demand(int pagesWaiting) {
    wanted =
        Math.max(
            4,
            Math.min(
                Stripes.COUNT, wanted + (pagesWaiting == 0 ? 1 : pagesWaiting > 2 ? -0.125 : 0)));
  }

  /** Learns from a page, which waited as this much JSON, or with 0 as its items. */
  void observe(Page page, int scanned, int jsonBytes) {
    if (scanned == 0) {
      return;
    }
    matchedShare = Math.max(0.01, (matchedShare + (double) page.count() / scanned) / 2);
    // Items of one page are much alike, and measuring them all would cost as much as parsing them.
    List<Item> items = page.items();
    if (!items.isEmpty()) {
      itemFootprint =
          (Memory.footprint(items.get(0)) + Memory.footprint(items.get(items.size() / 2))) / 2.0;
    } else if (page.count() > 0) {
      itemFootprint = 1;
    }
    // A reply is copied once as it arrives.
    double waiting = jsonBytes > 0 ? 2.0 * jsonBytes : items.size() * itemFootprint;
    pageFootprint = Math.max(Math.max(1, waiting), 0.8 * pageFootprint);
  }
}
