/**
 * Words a verdict for a job's owner, and holds a container's end until it is ready. It may use
 * {@code common} and {@code nodemanager.capture}.
 */
package io.github.yarncoroner.nodemanager.tell;
