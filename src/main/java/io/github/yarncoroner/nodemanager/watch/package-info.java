/**
 * The service's threads and its loop, free of Hadoop's classes. It may use the other packages under
 * {@code nodemanager}, and the groups before it.
 */
package io.github.yarncoroner.nodemanager.watch;
