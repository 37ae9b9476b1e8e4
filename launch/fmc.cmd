@echo off
rem Starts fmc on Windows. In a checkout, it first builds if the build is missing or older than its sources.
rem JAVA_HOME, JAVA_OPTS and FMC_HOME mean what they do in the script "fmc" beside this one.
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

if not defined FMC_HOME if exist "%FMC_ROOT%\lib\fmc.jar" set "FMC_HOME=%FMC_ROOT%"
if defined FMC_HOME goto run
set "FMC_HOME=%FMC_ROOT%\launch\target\fmc"
call :fresh && goto run

rem Only one process at a time can hold the lock file open for writing.
:lock
set "FMC_BUILT="
2>nul (9>"%FMC_ROOT%\launch\.lock" call :build 2>&3)
if not defined FMC_BUILT (
  ping -n 2 127.0.0.1 >nul
  goto lock
)
if "%FMC_BUILT%"=="no" (
  echo fmc: the build failed; it needs Maven on the PATH 1>&2
  exit /b 1
)

:run
rem The JVM refuses two collectors. A small young generation keeps the process small, but could fill a small heap.
set "FMC_GC=-Xmn128m"
call :options "Xmx Xmn MaxRAM MaxHeapSize NewSize NewRatio" && set "FMC_GC="
call :options "+UseSerialGC +UseG1GC +UseZGC +UseShenandoahGC +UseEpsilonGC" && set "FMC_GC=-XX:-UseParallelGC"
"%FMC_JAVA%" "@%FMC_HOME%\lib\jvm.options" %FMC_GC% %JAVA_OPTS% -jar "%FMC_HOME%\lib\fmc.jar" %*
exit /b %ERRORLEVEL%

rem Whether any variable that gives the JVM options has one of these words.
:options
(set JAVA_OPTS & set JAVA_TOOL_OPTIONS & set JDK_JAVA_OPTIONS & set _JAVA_OPTIONS) 2>nul | findstr /l %1 >nul
exit /b %ERRORLEVEL%

:build
set "FMC_BUILT=yes"
call :fresh && exit /b 0
echo fmc: building; the first time, Maven also downloads the libraries 1>&2
del "%FMC_HOME%\built" 2>nul
set "FMC_SPARK="
if exist "%FMC_HOME%\spark\fmc-spark.jar" set "FMC_SPARK=-Pspark"
pushd "%FMC_ROOT%"
call mvn --batch-mode --quiet -Dquick -Dmaven.test.skip=true %FMC_SPARK% clean package <nul 1>&2 || set "FMC_BUILT=no"
popd
exit /b 0

:fresh
if not exist "%FMC_HOME%\built" exit /b 1
powershell -NoProfile -Command "Set-Location -LiteralPath $env:FMC_ROOT; $built = (Get-Item launch\target\fmc\built).LastWriteTime; $sources = @(Get-Item pom.xml, bnd.bnd, cnf\*, bundles\pom.xml, bundles\*\*.xml, bundles\*\*.bnd, launch\*.xml, launch\*.bndrun, launch\*.options) + @(Get-Item bundles\*\src\main, launch\src\main, launch\spark\src\main | Get-ChildItem -Recurse); exit [int](@($sources | Where-Object LastWriteTime -gt $built).Count -gt 0)" <nul
exit /b %ERRORLEVEL%
