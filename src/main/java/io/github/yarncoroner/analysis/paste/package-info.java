/**
 * Works out whose each part of mixed text is, and hands it to {@code analysis.log}. Only the
 * commands use it. It may also use {@code common}, {@code linux.kernel} and {@code
 * analysis.signature}.
 */
package io.github.yarncoroner.analysis.paste;
