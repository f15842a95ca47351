/** The rules of installing that only real processes can show. Each command that a line prints is run as printed. */
package dev.keelson.e2e.contract;
