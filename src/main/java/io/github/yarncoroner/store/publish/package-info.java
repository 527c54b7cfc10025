/**
 * Sends the journal to a destination, with retries. It may use {@code common} and {@code
 * store.journal}.
 */
package io.github.yarncoroner.store.publish;
