/**
 * Names a death's cause, by the best signature or by a rule. It may use {@code common}, {@code
 * analysis.log} and {@code analysis.signature}.
 */
package io.github.yarncoroner.analysis.diagnose;
