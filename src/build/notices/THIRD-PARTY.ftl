<#--
  Makes THIRD-PARTY.txt. The build puts each library's own LICENSE and NOTICE.txt in a folder beside this template.
  RE2/J's jar has no licence text, so the project keeps a copy. A library whose text is missing fails the build.
-->
<#function isApache licences>
  <#return licences?size == 1 && licences[0]?matches(r"(?i).*Apache.*\b2\.0")>
</#function>
<#macro heading title>

================================================================================
${title}
================================================================================

</#macro>
Coroner includes the following libraries, in whole or in part. The Java ones are
moved to packages below io.github.yarncoroner.shaded, and are otherwise unchanged.
These licences are the libraries' own, and say nothing about Coroner itself.

<#list dependencyMap as entry>
  <#assign library = entry.key>
${library.groupId}:${library.artifactId} ${library.version} (${isApache(entry.value)?then("Apache License 2.0", entry.value?join(", "))})
</#list>
<#list dependencyMap as entry>
  <#assign library = entry.key>
  <@heading "${library.groupId}:${library.artifactId} ${library.version}"/>
  <#if isApache(entry.value)>
Its licence is the Apache License 2.0, whose text is at the end of this file.
  <#else>
    <#include "${library.artifactId}-jar/LICENSE" parse=false>
  </#if>
  <#include "${library.artifactId}-jar/NOTICE.txt" parse=false ignore_missing=true>
</#list>
<@heading "The Apache License 2.0"/>
<#include "guava-jar/LICENSE" parse=false>
