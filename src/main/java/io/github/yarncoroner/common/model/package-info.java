/** The domain's immutable values. */
@Value.Style(jdkOnly = true, allowedClasspathAnnotations = Override.class)
@Gson.TypeAdapters
package io.github.yarncoroner.common.model;

import org.immutables.gson.Gson;
import org.immutables.value.Value;
