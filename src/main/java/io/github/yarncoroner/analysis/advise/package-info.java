/**
 * Says which settings to change, with a class for each framework. It may use {@code common} and
 * {@code analysis.signature}.
 */
package io.github.yarncoroner.analysis.advise;
