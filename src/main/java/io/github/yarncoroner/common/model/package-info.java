/** The domain's immutable values. It may use {@code common.text} and {@code common.time}. */
@Value.Style(
    jdkOnly = true,
    optionalAcceptNullable = true,
    allowedClasspathAnnotations = Override.class)
@Gson.TypeAdapters
package io.github.yarncoroner.common.model;

import org.immutables.gson.Gson;
import org.immutables.value.Value;
