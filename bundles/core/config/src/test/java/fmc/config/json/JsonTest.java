package fmc.config.json;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.gson.JsonObject;
import fmc.api.InputException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Parsing, printing and changing JSON. */
class JsonTest {
    private static void refused(String text, String... words) {
        assertThatThrownBy(() -> Json.parse(text.replace('\'', '"'), "a.json"))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll(words);
    }

    @Test
    void malformedJsonIsPlaced() {
        refused("{\n'seed': 1,\n}", "a.json", "line 3", "not valid JSON");
        refused("{'data': {'path': 'a', 'path': 'b'}}", "data.path is given twice");
        refused("[".repeat(100_000), "nested more than 100 deep");
    }

    @Test
    void aSeedTooLargeForADoubleStaysExact() {
        assertThat(Json.print(Json.parse("[9007199254740993, 0.1]", ""))).isEqualTo("[9007199254740993, 0.1]\n");
    }

    @Test
    void theCanonicalTextSortsKeysAndKeepsTheOrderOfLists() {
        assertThat(Json.canonical(Json.parse("{\"b\": [2.0, {\"y\": null, \"x\": 1e8}, 0.50], \"a\": \"4.0\"}", "")))
                .isEqualTo("{\"a\": \"4.0\", \"b\": [2, {\"x\": 100000000, \"y\": null}, 0.5]}\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {}               | a.b=1         | {"a":{"b":1}}
            {}               | a.0.b=text    | {"a":[{"b":"text"}]}
            {"a":"gaussian"} | a.sigma=2     | {"a":{"type":"gaussian","sigma":2}}
            {"a":"pca"}      | a.1=log       | {"a":["pca","log"]}
            {"a":{"b":1}}    | a=[1,2]       | {"a":[1,2]}
            """)
    void aSettingMakesWhatItsPathNeeds(String before, String setting, String after) {
        JsonObject document = Json.parseObject(before, "");
        Setting.parse(setting).applyTo(document);
        assertThat(document).hasToString(after);
    }
}
