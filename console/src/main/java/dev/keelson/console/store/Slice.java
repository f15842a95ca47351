package dev.keelson.console.store;

import java.util.List;

/**
 * One page of a long list.
 *
 * @param page from 1
 * @param total the number of items on all the pages
 */
public record Slice<T>(List<T> items, int page, int total) {
    public static final int SIZE = 50;

    /** Reads the rows that a SQL {@code limit} clause selects. */
    @FunctionalInterface
    public interface Rows<T> {
        List<T> read(String limit);
    }

    /** A page past the end gives the last, because a live list may shrink. */
    public static <T> Slice<T> of(int page, int total, Rows<T> rows) {
        int shown = Math.clamp(page, 1, pages(total));
        return new Slice<>(rows.read(" limit " + SIZE + " offset " + (shown - 1) * SIZE), shown, total);
    }

    public static <T> Slice<T> of(int page, List<T> all) {
        int shown = Math.clamp(page, 1, pages(all.size()));
        return new Slice<>(all.subList((shown - 1) * SIZE, Math.min(shown * SIZE, all.size())), shown, all.size());
    }

    public int pages() {
        return pages(total);
    }

    private static int pages(int total) {
        return Math.max(1, Math.ceilDiv(total, SIZE));
    }
}
