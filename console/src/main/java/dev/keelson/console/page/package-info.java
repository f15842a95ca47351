/** The routes for people. Each gathers what a template in {@code src/main/jte} shows, or asks a {@code Form} and does what it says. */
package dev.keelson.console.page;
