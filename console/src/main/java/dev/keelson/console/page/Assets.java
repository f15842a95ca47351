package dev.keelson.console.page;

import io.javalin.config.RoutesConfig;
import java.util.Map;
import org.apache.commons.io.IOUtils;

/** The style sheet, the icon and the scripts. The pages fetch nothing else, and work without the scripts. */
public final class Assets {
    private static final Map<String, String> TYPES = Map.of(
            "console.css",
            "text/css",
            "icon.svg",
            "image/svg+xml",
            "live.js",
            "text/javascript",
            "copy.js",
            "text/javascript");

    private Assets() {}

    public static void addTo(RoutesConfig routes) {
        TYPES.forEach((name, type) -> routes.get(
                "/assets/" + name,
                context -> context.contentType(type)
                        .header("Cache-Control", "max-age=60")
                        .result(IOUtils.resourceToByteArray("/dev/keelson/console/assets/" + name))));
    }
}
