package dev.keelson.release;

import dev.keelson.json.Json;
import java.io.IOException;
import java.util.AbstractList;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The entries of a listing that has been checked, parsed again on each pass: 200,000 would take 50 MB to hold. */
final class Entries extends AbstractList<Listing.Entry> {
    private final byte[] blob;
    private final int size;

    Entries(byte[] blob, int size) {
        this.blob = blob;
        this.size = size;
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public Listing.Entry get(int index) {
        return stream().skip(Objects.checkIndex(index, size)).findFirst().orElseThrow();
    }

    @Override
    public Iterator<Listing.Entry> iterator() {
        return new Iterator<>() {
            private @Nullable Lines lines;
            private int left = size;

            @Override
            public boolean hasNext() {
                return left > 0;
            }

            @Override
            public Listing.Entry next() {
                if (!hasNext()) {
                    throw new NoSuchElementException();
                }
                try {
                    if (lines == null) {
                        lines = new Lines(blob);
                        lines.next(); // the header
                    }
                    Listing.Entry entry = Listing.Entry.from(Json.parse(lines.next()));
                    if (--left == 0) {
                        lines.close();
                    }
                    return entry;
                } catch (IOException e) {
                    throw new IllegalStateException("the listing has changed since it was checked", e);
                }
            }
        };
    }
}
