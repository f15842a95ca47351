package dev.keelson.console;

import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Where a console serves, and how it is reached.
 *
 * @param site the site's folder
 * @param siteUrl where machines fetch the site from
 * @param publicUrl the console's own address, where a proxy is in front of it
 * @param trustedProxies the addresses and ranges whose {@code X-Forwarded-For} is believed
 * @param environment for the proxies and the authorities of the webhook's calls
 */
public record Hosting(
        Path site,
        URI siteUrl,
        Optional<String> publicUrl,
        List<String> trustedProxies,
        Map<String, String> environment) {}
