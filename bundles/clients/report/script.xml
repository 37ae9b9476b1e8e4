<?xml version="1.0" encoding="UTF-8"?>
<!--
  Joins ECharts and the modules in src/main/js into one classic script, which a page can hold inline. The modules
  share one strict block there, so their top-level names must differ, and none may use another's while it loads.
-->
<project default="script">
  <target name="script">
    <unzip src="${webjar}" dest="target/echarts">
      <patternset includes="**/dist/echarts.min.js, **/LICENSE, **/NOTICE, **/LICENSE-d3"/>
      <flattenmapper/>
    </unzip>
    <copy todir="target/classes/META-INF/licences/echarts">
      <fileset dir="target/echarts" excludes="*.js"/>
    </copy>
    <concat destfile="target/modules.js" encoding="UTF-8" outputencoding="UTF-8">
      <header>&#10;(() => { "use strict"; {&#10;</header>
      <sort>
        <fileset dir="src/main/js" includes="*.js"/>
      </sort>
      <footer>}})();&#10;</footer>
      <filterchain>
        <tokenfilter>
          <filetokenizer/>
          <replaceregex pattern="^import [^;]*;|^export " replace="" flags="gm"/>
        </tokenfilter>
      </filterchain>
    </concat>
    <concat destfile="target/classes/web/charts.js" binary="true">
      <filelist dir="target" files="echarts/echarts.min.js, modules.js"/>
    </concat>
  </target>
</project>
