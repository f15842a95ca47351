package dev.keelson.release;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.keelson.os.Disk;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExecutableTest {
    private static Executable inspect(byte[] bytes) throws IOException {
        return Executable.inspect(new ByteArrayInputStream(bytes));
    }

    private static List<Platform> platforms(byte[] bytes) throws IOException {
        return Stream.of(Platform.values()).filter(inspect(bytes)::runsOn).toList();
    }

    private static byte[] elf(int machine, String loader) {
        return ByteBuffer.allocate(256)
                .putInt(0x7f454c46)
                .put((byte) 2)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putShort(18, (short) machine)
                .putLong(32, 64)
                .putShort(54, (short) 56)
                .putShort(56, (short) 1)
                .putInt(64, loader.isEmpty() ? 1 : 3)
                .putLong(72, 128)
                .putLong(96, loader.length())
                .put(128, loader.getBytes(UTF_8))
                .array();
    }

    @Test
    void thisJavaRunsOnThisHostAndIsNotForAny() throws IOException {
        Executable java = Executable.inspect(Disk.local(), Path.of(System.getProperty("java.home"), "bin", "java"));
        assertThat(java.isNative()).isTrue();
        assertThat(java.runsOn(Platform.host().orElseThrow())).isTrue();
        assertThat(java.runsOn(Platform.ANY)).isFalse();
    }

    @Test
    void aLinuxProgramNeedsItsProcessorAndItsLoader() throws IOException {
        assertThat(platforms(elf(62, "/lib64/ld-linux-x86-64.so.2"))).containsExactly(Platform.LINUX_X64);
        assertThat(platforms(elf(62, "/lib/ld-musl-x86_64.so.1"))).containsExactly(Platform.LINUX_X64_MUSL);
        assertThat(platforms(elf(183, ""))).containsExactly(Platform.LINUX_ARM64, Platform.LINUX_ARM64_MUSL);
        assertThat(platforms(elf(243, ""))).isEmpty();
        assertThat(inspect(elf(183, "")).describe()).isEqualTo("a Linux arm64 program");
    }

    @Test
    void macAndWindowsProgramsAreToldFromEachOtherAndFromAClassFile() throws IOException {
        HexFormat hex = HexFormat.of();
        assertThat(platforms(hex.parseHex("cffaedfe0c000001"))).containsExactly(Platform.DARWIN_ARM64);
        assertThat(platforms(hex.parseHex("cafebabe0000000201000007" + "00".repeat(16) + "0100000c")))
                .containsExactly(Platform.DARWIN_X64, Platform.DARWIN_ARM64);
        assertThat(platforms(hex.parseHex("4d5a" + "00".repeat(58) + "40000000504500006486")))
                .containsExactly(Platform.WINDOWS_X64);
        assertThat(inspect(hex.parseHex("cafebabe00000041")).isNative()).isFalse();
    }

    @ParameterizedTest
    @CsvSource({
        "'#!/bin/sh', /bin/sh",
        "'#! /bin/bash -e', /bin/bash",
        "'#!/usr/bin/env node', node",
        "'#!/usr/bin/env -S A=b python3 -u', python3"
    })
    void aScriptNamesItsInterpreter(String line, String interpreter) throws IOException {
        assertThat(inspect((line + "\nexit\n").getBytes(UTF_8)).interpreter()).contains(interpreter);
    }

    @Provide
    Arbitrary<Damage> damage() {
        return Damage.any();
    }

    @Property(seed = "1")
    void aDamagedHeaderIsNeverTakenForAnotherSystems(@ForAll("damage") Damage damage) throws IOException {
        Executable program = inspect(damage.of(elf(62, "/lib/ld-musl-x86_64.so.1")));
        assertThat(program.isNative() && program.runsOn(Platform.WINDOWS_X64)).isFalse();
    }
}
