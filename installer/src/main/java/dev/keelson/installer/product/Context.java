package dev.keelson.installer.product;

import java.nio.file.Path;
import java.util.Map;

/** Where a product process runs, and with what environment. */
record Context(Path directory, Map<String, String> environment) {}
