/**
 * The database, which is SQLite or PostgreSQL, and the names, refusals and pages of rows that all its users share. The
 * other packages keep their own SQL, and it is the same for both.
 */
package dev.keelson.console.store;
