@echo off
rem Runs the nestner command on the jars in ..\lib.
setlocal
set "NESTNER_JAVA=java"
if defined JAVA_HOME set "NESTNER_JAVA=%JAVA_HOME%\bin\java"
"%NESTNER_JAVA%" --enable-native-access=ALL-UNNAMED %JAVA_OPTS% -cp "%~dp0..\lib\*" org.nestner.cli.internal.Main %*
if errorlevel 9009 echo nestner: Java is missing. Install Java 17 or later. 1>&2
exit /b %errorlevel%
