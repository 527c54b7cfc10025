/**
 * Takes each death from its logs and the kernel's kills to its finding in the journal. It may use
 * the other packages under {@code nodemanager} but {@code watch}, and the groups before it.
 */
package io.github.yarncoroner.nodemanager.pipeline;
