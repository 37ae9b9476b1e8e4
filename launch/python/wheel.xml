<?xml version="1.0" encoding="UTF-8"?>
<!-- Makes the Python wheel, with no need of Python. launch/pom.xml calls this, and supplies the properties. -->
<project default="wheel">
  <property name="staged" value="${project.build.directory}/wheel"/>
  <property name="home" value="${staged}/fmc/home"/>
  <property name="info" value="${staged}/fmc-${project.version}.dist-info"/>

  <target name="wheel">
    <delete dir="${staged}"/>
    <copy todir="${staged}">
      <fileset dir="python/src" includes="**/*.py, **/py.typed"/>
    </copy>
    <copy todir="${home}">
      <fileset dir="${fmc.home}" includes="lib/*.jar, lib/jvm.options, bundles/**, sdk/**, spark/pom.xml, spark/src/**"/>
      <fileset dir="." includes="bin/fmc, lib/common.sh"/>
      <fileset dir=".." includes="docs/**, examples/**" excludes="**/target/**, **/runs/**, **/__pycache__/**, **/.*/**"/>
    </copy>
    <echo file="${home}/lib/managed">pip owns this folder, so the start script writes nothing here.&#10;</echo>
    <copy todir="${info}/licenses">
      <file file="../LICENSE"/>
      <fileset dir="${project.build.directory}/extras" includes="THIRD-PARTY.md, licences/**"/>
    </copy>
    <copy file="python/METADATA" todir="${info}">
      <filterset>
        <filter token="version" value="${project.version}"/>
      </filterset>
    </copy>
    <echo file="${info}/WHEEL">Wheel-Version: 1.0&#10;Generator: fmc&#10;Root-Is-Purelib: true&#10;Tag: py3-none-any&#10;</echo>
    <echo file="${info}/entry_points.txt">[console_scripts]&#10;fmc = fmc.__main__:main&#10;</echo>
    <exec executable="${java.home}/bin/java" failonerror="true">
      <arg file="python/PackWheel.java"/>
      <arg file="${info}/RECORD"/>
      <arg file="${project.build.directory}/fmc-${project.version}-py3-none-any.whl"/>
    </exec>
  </target>
</project>
