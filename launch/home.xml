<?xml version="1.0" encoding="UTF-8"?>
<!-- Lays out the folder that fmc runs from. pom.xml calls this, and supplies the properties. -->
<project default="home" xmlns:unless="ant:unless">
  <property name="sdk" value="${fmc.home}/sdk"/>
  <property name="extras" value="${project.build.directory}/extras"/>

  <target name="home" depends="runtime, sdk, spark"/>

  <target name="runtime">
    <copy file="${project.build.directory}/${project.artifactId}-${project.version}.jar" tofile="${fmc.home}/lib/fmc.jar"/>
    <copy file="${fmc:fmc.api:jar}" tofile="${fmc.home}/lib/fmc.api.jar"/>
    <copy file="${org.apache.felix:org.apache.felix.framework:jar}" tofile="${fmc.home}/lib/felix.jar"/>
    <copy file="jvm.options" todir="${fmc.home}/lib"/>
    <copy file="../examples/digits.csv" todir="${fmc.home}/examples"/>
    <!-- The set "fmc" always runs, so no other needs a second copy of its bundles. -->
    <copy todir="${fmc.home}/bundles">
      <fileset dir="${project.build.directory}/export">
        <or>
          <filename name="fmc/*"/>
          <present present="srconly" targetdir="${project.build.directory}/export/fmc">
            <mapper type="flatten"/>
          </present>
        </or>
      </fileset>
    </copy>
  </target>

  <!-- For plug-ins: lib is the class path of "fmc plugin build", and repository serves Maven. -->
  <target name="sdk">
    <copy file="${fmc:fmc.api:jar}" tofile="${sdk}/lib/fmc.api.jar"/>
    <copy todir="${sdk}/lib">
      <file file="${org.osgi:osgi.core:jar}"/>
      <file file="${org.osgi:osgi.annotation:jar}"/>
      <file file="${org.osgi:org.osgi.service.component.annotations:jar}"/>
      <file file="${org.jspecify:jspecify:jar}"/>
    </copy>
    <publish group="core" module="api" jar="${fmc:fmc.api:jar}"/>
    <publish group="clients" module="conformance" jar="${fmc:fmc.conformance:jar}"/>
  </target>

  <!-- The Spark add-on as source, which one command builds in a package. -->
  <target name="spark">
    <copy todir="${fmc.home}/spark">
      <fileset dir="spark" includes="src/main/**"/>
    </copy>
    <copy file="spark/package-pom.xml" tofile="${fmc.home}/spark/pom.xml">
      <filterset>
        <filter token="version" value="${project.version}"/>
        <filter token="spark" value="${spark.version}"/>
      </filterset>
    </copy>
  </target>

  <!-- What the archives hold besides that folder and the checkout's own files. -->
  <target name="extras">
    <delete dir="${extras}"/>
    <mkdir dir="${extras}/completion"/>
    <java jar="${fmc.home}/lib/fmc.jar" fork="true" failonerror="true" logError="true"
          output="${extras}/completion/fmc.sh">
      <jvmarg value="@${fmc.home}/lib/jvm.options"/>
      <env key="FMC_PLUGINS" file="${extras}/completion"/>
      <arg value="completion"/>
    </java>
    <concat destfile="${extras}/THIRD-PARTY.md" encoding="UTF-8" outputencoding="UTF-8">
      <file file="../cnf/licences/head.md"/>
      <concat encoding="UTF-8" outputencoding="UTF-8">
        <fileset dir=".." includes="bundles/*/*/target/libraries.md, launch/target/libraries.md"/>
        <filterchain>
          <sortfilter/>
          <tokenfilter>
            <uniqfilter/>
          </tokenfilter>
        </filterchain>
      </concat>
      <!-- The data's credit is the last section of the examples' page. -->
      <concat encoding="UTF-8" outputencoding="UTF-8">
        <file file="../examples/README.md"/>
        <filterchain>
          <tokenfilter>
            <filetokenizer/>
            <replaceregex pattern="(?s).*\n## Data" replace="&#10;## The data in `examples`"/>
          </tokenfilter>
        </filterchain>
      </concat>
    </concat>
    <loadfile property="listed" srcfile="${extras}/THIRD-PARTY.md" encoding="UTF-8">
      <filterchain>
        <tokenfilter delimoutput=",">
          <containsregex pattern="^\| `[^:`]+:([^:`]+):.*" replace="bundles/*/*/target/licences/\1/**,launch/target/licences/\1/**"/>
        </tokenfilter>
      </filterchain>
    </loadfile>
    <copy todir="${extras}/licences">
      <fileset dir=".." includes="${listed},cnf/licences/*/*"/>
      <regexpmapper from="(?:target|cnf)/licences/([^/]+)/(?:.*/)?([^/]+)$$" to="\1/\2" handledirsep="true"/>
    </copy>
  </target>

  <macrodef name="publish">
    <attribute name="group"/>
    <attribute name="module"/>
    <attribute name="jar"/>
    <sequential>
      <local name="to"/>
      <local name="pages"/>
      <property name="to" value="${sdk}/repository/fmc/fmc.@{module}/${project.version}/fmc.@{module}-${project.version}"/>
      <property name="pages" value="${project.build.directory}/javadoc/@{module}"/>
      <copy file="@{jar}" tofile="${to}.jar"/>
      <copy file="src/sdk/fmc.@{module}.pom" tofile="${to}.pom">
        <filterset>
          <filter token="version" value="${project.version}"/>
        </filterset>
      </copy>
      <jar destfile="${to}-sources.jar" basedir="../bundles/@{group}/@{module}/src/main/java"/>
      <sequential unless:set="quick">
        <delete dir="${pages}"/>
        <javadoc sourcepath="../bundles/@{group}/@{module}/src/main/java" destdir="${pages}" access="public" encoding="UTF-8"
                 failonerror="true" additionalparam="-quiet -notimestamp -Xdoclint:none">
          <classpath>
            <fileset dir="${sdk}/lib"/>
          </classpath>
        </javadoc>
        <jar destfile="${to}-javadoc.jar" basedir="${pages}"/>
      </sequential>
    </sequential>
  </macrodef>
</project>
