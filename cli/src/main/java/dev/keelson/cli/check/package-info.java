/**
 * Takes two releases of a product through what people will do to them.
 * It works in throwaway homes, with the site's own install script.
 */
package dev.keelson.cli.check;
