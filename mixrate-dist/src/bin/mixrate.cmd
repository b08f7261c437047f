@echo off
rem Runs mixrate from cmd.exe. Honours JAVA_HOME; MIXRATE_JAVA_OPTS adds options for the JVM.
rem The arguments are expanded once and outside any brackets, so that quoted formulas arrive as they were typed.
setlocal EnableExtensions DisableDelayedExpansion
set "ERRORLEVEL="
set "MIXRATE_JAVA=java.exe"
if defined JAVA_HOME set "MIXRATE_JAVA=%JAVA_HOME:"=%\bin\java.exe"
set MIXRATE_RUN="%MIXRATE_JAVA%" "@%~dp0jvm.options"

rem The user's options may pick a collector, and so may a file of options that they name.
setlocal EnableDelayedExpansion
set "MIXRATE_GIVEN= !JAVA_TOOL_OPTIONS! !JDK_JAVA_OPTIONS! !_JAVA_OPTIONS! !MIXRATE_JAVA_OPTS!"
set "MIXRATE_PICKED=no"
for %%w in (+UseG1GC +UseParallelGC +UseZGC +UseShenandoahGC +UseEpsilonGC +AggressiveHeap XX:VMOptionsFile XX:Flags @) do (
    if not "!MIXRATE_GIVEN:%%w=!"=="!MIXRATE_GIVEN!" set "MIXRATE_PICKED=yes"
)
endlocal & set "MIXRATE_PICKED=%MIXRATE_PICKED%"
set "MIXRATE_COLLECTOR="
if %MIXRATE_PICKED%==no set MIXRATE_COLLECTOR="@%~dp0collector.options"

rem The output is UTF-8. Some languages end chcp's answer with a full stop, and chcp would use up standard input.
set "MIXRATE_PAGE="
for /f "tokens=2 delims=:." %%p in ('chcp ^<nul') do set "MIXRATE_PAGE=%%p"
if defined MIXRATE_PAGE chcp 65001 <nul >nul
%MIXRATE_RUN% %MIXRATE_COLLECTOR% %MIXRATE_JAVA_OPTS% -jar "%~dp0..\lib\mixrate.jar" %*
set "MIXRATE_STATUS=%ERRORLEVEL%"
if defined MIXRATE_PAGE chcp %MIXRATE_PAGE% <nul >nul

if %MIXRATE_STATUS% equ 0 exit /b 0
if %MIXRATE_STATUS% equ 2 exit /b 2
%MIXRATE_RUN% -jar "%~dp0..\lib\mixrate.jar" --version <nul >nul 2>&1
if %ERRORLEVEL% equ 0 exit /b %MIXRATE_STATUS%
echo mixrate: "%MIXRATE_JAVA%" is not Java 17 or later; install a JDK, or set JAVA_HOME 1>&2
exit /b 1
