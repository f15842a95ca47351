package dev.keelson.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.xpath.XPathFactory;
import javax.xml.xpath.XPathNodes;
import org.junit.jupiter.api.Test;
import org.w3c.dom.Document;

/** Holds the poms to the design. A new module needs a row here. */
class LayersTest {
    private static final Path CHECKOUT = Path.of("..");

    /** Each module, and the rows below it that it may use, along with whatever those use. */
    private static final String TABLE = """
            e2e           dist
            bench         supervisor
            dist          cli maven-plugin installer notes-client
            notes-client  notes-daemon supervisor entries
            notes-daemon  daemon entries
            cli           console upload entries contract
            maven-plugin  publish
            upload        publish net
            publish       release contract
            console       release contract net
            entries       json net contract
            installer     transaction release contract
            release       os json net
            transaction   os json
            supervisor    daemon
            daemon        os json
            fakedisk      os
            net           json
            os
            json
            contract
            """;

    /** Any module may use fakedisk in its tests, which is the scope that the parent gives it. */
    private static final String USED =
            "//dependency[groupId='dev.keelson']" + "[artifactId!='keelson-fakedisk' or scope!='test']/artifactId";

    @Test
    void dependenciesPointDownTheTable() throws Exception {
        Map<String, Set<String>> allowed = allowed();
        List<String> folders = select(CHECKOUT, "/project/modules/module");

        assertThat(folders).isNotEmpty();
        for (String folder : folders) {
            Path module = CHECKOUT.resolve(folder);
            String name = select(module, "/project/artifactId").getFirst();
            List<String> used = select(module, USED);
            assertThat(allowed).as("the table").containsKey(name);
            assertThat(used).as("what %s uses", name).allMatch(allowed.get(name)::contains);
        }
    }

    private static Map<String, Set<String>> allowed() {
        Map<String, Set<String>> below = new HashMap<>();
        for (String row : TABLE.lines().toList().reversed()) {
            List<String> words = List.of(row.split(" +"));
            Set<String> reach = new HashSet<>();
            for (String used : words.subList(1, words.size())) {
                assertThat(below).as("the rows below %s", words.getFirst()).containsKey(used);
                reach.add(used);
                reach.addAll(below.get(used));
            }
            below.put(words.getFirst(), reach);
        }
        return below;
    }

    private static List<String> select(Path module, String path) throws Exception {
        Document pom = DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(module.resolve("pom.xml").toFile());
        List<String> names = new ArrayList<>();
        XPathFactory.newInstance()
                .newXPath()
                .evaluateExpression(path, pom, XPathNodes.class)
                .forEach(node -> names.add(node.getTextContent().replaceFirst("^keelson-", "")));
        return names;
    }
}
