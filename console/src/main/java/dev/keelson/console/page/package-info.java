/** The routes for people. Each gathers what a template in {@code src/main/jte} shows, or does what a form asks. */
package dev.keelson.console.page;
