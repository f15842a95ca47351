package dev.keelson.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JsonTest {
    private static Json parse(String text) throws MalformedException {
        return Json.parse(text.getBytes(UTF_8));
    }

    @Test
    void aRecordIsOneLineInOrderAndReadsBack() throws MalformedException {
        Json json = Json.format(1)
                .put("text", "é\"\n")
                .put("state", Thread.State.TIMED_WAITING)
                .put("absent", (String) null)
                .put("items", List.of(new Json().put("n", Long.MAX_VALUE)))
                .put("yes", true);
        assertThat(json).hasToString("""
                {"format":1,"text":"é\\"\\n","state":"timed-waiting","items":[{"n":9223372036854775807}],"yes":true}""");

        Json read = Json.parse(json.bytes());
        assertThat(read.text("text")).isEqualTo("é\"\n");
        assertThat(read.choice("state", Thread.State.values())).isEqualTo(Thread.State.TIMED_WAITING);
        assertThat(read.objects("items", item -> item.number("n"))).containsExactly(Long.MAX_VALUE);
        assertThat(read.flag("yes")).isTrue();
    }

    @Test
    void aFileAsAWindowsEditorSavesItReadsTheSame() throws MalformedException {
        assertThat(parse("\uFEFF{\r\n  \"a\": 1\r\n}\r\n")).hasToString("{\"a\":1}");
    }

    @Test
    void aNullFieldIsMissing() throws MalformedException {
        Json json = parse("{\"a\":null}");
        assertThat(json.textOrNull("a")).isNull();
        assertThatThrownBy(() -> json.text("a")).hasMessage("\"a\" is missing");
    }

    @ParameterizedTest
    @ValueSource(strings = {"\"1\"", "1.5", "9223372036854775808", "[1]"})
    void aNumberIsWholeAndFitsALong(String value) throws MalformedException {
        Json json = parse("{\"a\":" + value + "}");
        assertThatThrownBy(() -> json.number("a")).hasMessage("\"a\" has the wrong type");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"", "null", "[]", "{", "{\"a\":[1", "{\"a\":", "{}{}", "{} x", "{\"a\":1,\"a\":2}", "\0\0\0\0"})
    void anythingButOneObjectIsMalformed(String text) {
        assertThatThrownBy(() -> parse(text)).isExactlyInstanceOf(MalformedException.class);
    }

    @Test
    void depthAndBreadthAreBounded() {
        assertThatThrownBy(() -> parse("{\"a\":" + "[".repeat(100_000))).hasMessageContaining("too deeply");
        assertThatThrownBy(() -> parse("{\"a\":[" + "1,".repeat(300_000) + "1]}"))
                .hasMessageContaining("too much");
    }

    @Test
    void aLaterFormatIsToldFromDamage() throws MalformedException {
        assertThat(Json.format(1).requireFormat(2).number("format")).isOne();
        assertThatThrownBy(() -> Json.format(3).requireFormat(2)).isInstanceOf(NewerFormatException.class);
        assertThatThrownBy(() -> Json.format(0).requireFormat(2)).isExactlyInstanceOf(MalformedException.class);
        assertThatThrownBy(() -> new Json().requireFormat(2)).isExactlyInstanceOf(MalformedException.class);
    }
}
