@echo off
rem Starts fmc on Windows. JAVA_HOME, JAVA_OPTS and FMC_HOME mean what they do in the script "fmc" beside this one.
setlocal
set "FMC_SCRIPT=%~f0"
for /f "tokens=2 delims=[]" %%L in ('dir /al "%~f0" 2^>nul ^| find "<SYMLINK>"') do (
  pushd "%~dp0" & (for %%T in ("%%L") do set "FMC_SCRIPT=%%~fT") & popd
)
for %%R in ("%FMC_SCRIPT%\..\..") do set "FMC_ROOT=%%~fR"

set "FMC_JAVA=java"
if defined JAVA_HOME set "FMC_JAVA=%JAVA_HOME%\bin\java.exe"
if defined JAVA_HOME if not exist "%FMC_JAVA%" (
  echo fmc: JAVA_HOME has no bin\java.exe; point it at a JDK, 17 or later 1>&2
  exit /b 1
)

if not defined FMC_HOME set "FMC_HOME=%FMC_ROOT%"

rem The JVM refuses two collectors. A small young generation keeps the process small, but could fill a small heap.
set "FMC_GC=-Xmn64m"
call :options "Xmx Xmn MaxRAM MaxHeapSize NewSize NewRatio" && set "FMC_GC="
call :options "+UseSerialGC +UseG1GC +UseZGC +UseShenandoahGC +UseEpsilonGC" && set "FMC_GC=-XX:-UseParallelGC"
"%FMC_JAVA%" "@%FMC_HOME%\lib\jvm.options" %FMC_GC% %JAVA_OPTS% -jar "%FMC_HOME%\lib\fmc.jar" %*
exit /b %ERRORLEVEL%

rem Whether any variable that gives the JVM options has one of these words.
:options
(set JAVA_OPTS & set JAVA_TOOL_OPTIONS & set JDK_JAVA_OPTIONS & set _JAVA_OPTIONS) 2>nul | findstr /l %1 >nul
exit /b %ERRORLEVEL%
