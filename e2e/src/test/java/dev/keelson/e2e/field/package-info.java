/** The machines and networks of docs/field-cases.md, built from real shells, mounts, servers and proxies. */
package dev.keelson.e2e.field;
