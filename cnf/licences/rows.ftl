<#-- A module's rows of the table in THIRD-PARTY.md. -->
<#list dependencyMap as entry>
<#assign library = entry.getKey()/>
| `${library.groupId}:${library.artifactId}:${library.version}` | ${entry.getValue()?join("; ")} | ${library.url!""} |
</#list>
