/** The state folder, and the journal in it. It may use {@code common}. */
package io.github.yarncoroner.store.journal;
