/**
 * The database, which is SQLite or PostgreSQL.
 * The other packages keep their own SQL, and it is the same for both.
 */
package dev.keelson.console.store;
