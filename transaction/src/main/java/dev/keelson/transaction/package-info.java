/**
 * The lock, the journal, the two slots, the receipts and the quarantine. Start at {@link
 * dev.keelson.transaction.Transaction}, and give it a {@link dev.keelson.transaction.Host}.
 */
package dev.keelson.transaction;
