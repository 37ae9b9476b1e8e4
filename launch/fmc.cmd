@echo off
rem Starts fmc in a checkout on Windows. It builds if the build is missing or older than its sources, and then runs
rem bin\fmc.cmd, the script that is shipped. If FMC_HOME names a package or a build, that is run as it is.
setlocal
set "FMC_SCRIPT=%~f0"
for /f "tokens=2 delims=[]" %%L in ('dir /al "%~f0" 2^>nul ^| find "<SYMLINK>"') do (
  pushd "%~dp0" & (for %%T in ("%%L") do set "FMC_SCRIPT=%%~fT") & popd
)
for %%R in ("%FMC_SCRIPT%\..\..") do set "FMC_ROOT=%%~fR"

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
rem "call" expands its line a second time, so the arguments pass in a variable, which keeps their %% and ^ signs.
set FMC_ARGUMENTS=%*
call "%%FMC_ROOT%%\launch\bin\fmc.cmd" %%FMC_ARGUMENTS%%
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
powershell -NoProfile -Command "Set-Location -LiteralPath $env:FMC_ROOT; $built = (Get-Item launch\target\fmc\built).LastWriteTime; $sources = @(Get-Item pom.xml, bnd.bnd, cnf\*, bundles\pom.xml, bundles\*\*\*.xml, bundles\*\*\*.bnd, launch\*.xml, launch\*.bndrun, launch\*.options) + @(Get-Item bundles\*\*\src\main, launch\src\main, launch\spark\src\main | Get-ChildItem -Recurse); exit [int](@($sources | Where-Object LastWriteTime -gt $built).Count -gt 0)" <nul
exit /b %ERRORLEVEL%
