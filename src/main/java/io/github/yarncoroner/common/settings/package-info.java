/**
 * Declares each setting, and reads Hadoop's XML and the site's signature files. It may use {@code
 * common.text}.
 */
package io.github.yarncoroner.common.settings;
