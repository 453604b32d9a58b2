@echo off
rem Runs the nestner command on the jars in ..\lib.
setlocal
set "NESTNER_JAVA=java"
if defined JAVA_HOME set "NESTNER_JAVA=%JAVA_HOME%\bin\java"
set "NESTNER_JARS=%~dp0..\lib\*"
if "%~1"=="train" set "NESTNER_JARS=%NESTNER_JARS%;%~dp0..\lib-train\*"

rem A command's time goes to the kernels, so the optimising compiler gets only the hottest methods.
set "NESTNER_JIT=-XX:Tier4InvocationThreshold=300000 -XX:Tier4MinInvocationThreshold=60000 -XX:Tier4CompileThreshold=1000000 -XX:Tier4BackEdgeThreshold=3000000 -XX:MaxInlineLevel=3 -XX:FreqInlineSize=60 -XX:InlineSmallCode=400"
if "%~1"=="train" set "NESTNER_JIT="
if "%~1"=="serve" set "NESTNER_JIT="

rem nestner writes UTF-8. Without "<nul", chcp would swallow the piped input.
set "NESTNER_PAGE="
for /f "tokens=2 delims=:." %%p in ('chcp ^<nul 2^>nul') do set "NESTNER_PAGE=%%p"
if defined NESTNER_PAGE chcp 65001 <nul >nul

rem A batch file cannot tell a terminal from a pipe, so Java is told to find out.
"%NESTNER_JAVA%" --enable-native-access=ALL-UNNAMED -Dnestner.askConsole=true %NESTNER_JIT% %JAVA_OPTS% -cp "%NESTNER_JARS%" org.nestner.cli.internal.Main %*
set "NESTNER_STATUS=%errorlevel%"

if defined NESTNER_PAGE chcp %NESTNER_PAGE% <nul >nul
if "%NESTNER_STATUS%"=="9009" echo nestner: Java is missing. Install Java 17 or later. 1>&2
exit /b %NESTNER_STATUS%
