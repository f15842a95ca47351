package dev.keelson.installer;

import static dev.keelson.installer.Scenario.NEW;
import static org.assertj.core.api.Assertions.assertThat;

import dev.keelson.installer.fake.Program;
import dev.keelson.installer.fake.Program.Quirk;
import dev.keelson.installer.fake.Program.Shape;
import java.io.IOException;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class BackgroundTest {
    static Stream<Program> forking() {
        return Stream.of(
                Program.of(NEW, Shape.SERVER, Quirk.FORKS), Program.of(NEW, Shape.SERVER, Quirk.FORKS, Quirk.NO_PROBE));
    }

    @ParameterizedTest
    @MethodSource("forking")
    void aServiceIsNotTakenForDeadOnItsWayToTheBackground(Program program) throws IOException {
        Computer computer = Scenario.managed(Shape.SERVER, true).publish(program);

        assertThat(computer.run().line()).isEqualTo("Upgraded 2.2.1 → 2.3.0. It is running.");
        assertThat(computer.running()).containsExactly(NEW);
    }
}
