package dev.keelson.console;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.keelson.console.store.Lookups;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class LookupsTest {
    @Test
    void aCrowdSharesAFewQueriesAndEachCallerGetsItsOwnAnswer() throws Exception {
        AtomicInteger queries = new AtomicInteger();
        CountDownLatch asking = new CountDownLatch(2000);
        Lookups<Integer, Integer> doubles = new Lookups<>(keys -> {
            queries.incrementAndGet();
            assertThatNoException().isThrownBy(asking::await);
            assertThat(keys).hasSizeLessThanOrEqualTo(500);
            return keys.stream().filter(key -> key > 0).collect(toMap(key -> key, key -> 2 * key));
        });
        try (var threads = Executors.newVirtualThreadPerTaskExecutor()) {
            var answers = IntStream.range(0, 2000)
                    .mapToObj(key -> threads.submit(() -> {
                        asking.countDown();
                        return doubles.find(key);
                    }))
                    .toList();
            for (int key = 0; key < 2000; key++) {
                assertThat(answers.get(key).get())
                        .isEqualTo(Optional.of(2 * key).filter(value -> value > 0));
            }
        }
        assertThat(queries).hasValueLessThan(100);
    }

    @Test
    void aQueryThatFailsFailsOnlyItsOwnCallers() {
        Lookups<String, String> lookups =
                new Lookups<>(keys -> Map.of("good", keys.getFirst().substring(3)));
        assertThatThrownBy(() -> lookups.find("x")).isInstanceOf(StringIndexOutOfBoundsException.class);
        assertThat(lookups.find("good")).contains("d");
    }
}
