/** The domain's values, a finding as text, and helpers. It uses no other group. */
package io.github.yarncoroner.common;
