package dev.keelson.release;

import static dev.keelson.release.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import dev.keelson.release.ReleaseException.Fault;
import java.io.IOException;
import java.util.Base64;
import java.util.HexFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SigningKeyTest {
    /** The key and signature are test 1 of RFC 8032, section 7.1. */
    @Test
    void aKeyAsOpensslWritesItSignsAsTheStandardSays() throws IOException {
        HexFormat hex = HexFormat.of();
        byte[] pkcs8 = hex.parseHex("302e020100300506032b657004220420"
                + "9d61b19deffd5a60ba844af492ec2cc44449c5697b326919703bac031cae7f60");
        String pem = "-----BEGIN PRIVATE KEY-----\n" + Base64.getEncoder().encodeToString(pkcs8)
                + "\n-----END PRIVATE KEY-----\n";
        SigningKey key = SigningKey.parse("\uFEFF" + pem.replace("\n", "\r\n"));

        assertThat(hex.formatHex(Base64.getDecoder().decode(key.publicKey())))
                .isEqualTo("d75a980182b10ab7d54bfed3c964073a0ee172f3daa62325af021a68f707511a");
        assertThat(hex.formatHex(key.sign(new byte[0]))).startsWith("e5564300c360ac729086e2cc806e828a");
        assertThat(key.pem()).isEqualTo(pem);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"", "-----BEGIN PRIVATE KEY-----", "-----BEGIN PRIVATE KEY-----\nAAAA\n-----END PRIVATE KEY-----"
            })
    void otherTextIsNoKey(String text) {
        assertRefused(Fault.INVALID, () -> SigningKey.parse(text));
    }
}
