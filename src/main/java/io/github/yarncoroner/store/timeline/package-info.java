/**
 * Writes to Timeline with Hadoop's clients, and reads from it with the JDK's, so that the commands
 * need no Hadoop. It may use {@code common} and {@code store.publish}.
 */
package io.github.yarncoroner.store.timeline;
