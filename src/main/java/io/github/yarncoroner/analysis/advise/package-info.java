/** Says which settings to change, with a class for each framework. It may use {@code common}. */
package io.github.yarncoroner.analysis.advise;
