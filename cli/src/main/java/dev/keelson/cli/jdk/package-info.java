/** Links the installer's runtime from another platform's JDK. */
package dev.keelson.cli.jdk;
