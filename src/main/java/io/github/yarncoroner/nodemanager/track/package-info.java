/**
 * Follows containers from their launch to their end, and measures them. It may use {@code
 * nodemanager.capture}, {@code nodemanager.tell} and the groups before {@code nodemanager}.
 */
package io.github.yarncoroner.nodemanager.track;
