/**
 * Checks the kernel log's kills against the kernel's counter, and says whose they were. It may use
 * {@code nodemanager.track} and the groups before {@code nodemanager}.
 */
package io.github.yarncoroner.nodemanager.kills;
