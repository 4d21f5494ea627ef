; Upfloat.exe. It starts the desk with no console, and shows a message if the desk fails.
; It is not Python itself, so it can also report a Python that does not start.
!include common.nsh
Icon "${ICON}"
Caption "Upfloat"
SilentInstall silent

Var Report
Var Said

Section
  ${IfNot} ${FileExists} "$EXEDIR\${PROGRAM}\pythonw.exe"
    MessageBox MB_ICONSTOP|MB_SETFOREGROUND "Upfloat cannot start, because some of its files are \
      missing.$\n$\nIf you have the zip file, extract all of it first. Otherwise install Upfloat again."
    SetErrorLevel 2
    Quit
  ${EndIf}
  InitPluginsDir
  StrCpy $Report "$PLUGINSDIR\errors.txt"
  ${GetParameters} $1
  StrCpy $0 2 ; the exit code, if Python cannot be started at all
  ExecWait '"$EXEDIR\${PROGRAM}\pythonw.exe" "$EXEDIR\${PROGRAM}\start_desk.py" "$Report" $1' $0
  ${If} $0 != 0
    FileOpen $2 $Report r
    ClearErrors
    ${Do}
      FileReadUTF16LE $2 $3 400
      ${IfThen} ${Errors} ${|} ${Break} ${|}
      StrLen $4 $Said
      ${If} $4 > 400 ; the end says what went wrong, and a text holds only 1,023 letters
        StrCpy $Said $Said "" -400
      ${EndIf}
      StrCpy $Said "$Said$3"
    ${Loop}
    FileClose $2
    ${If} $0 != 3 ; bad input and file errors say what to do
    ${AndIf} $0 != 5
      StrCpy $Said "$Said$\nResults that were saved are safe. Start Upfloat again. If this happens \
        again, reinstall it. The exit code was $0."
    ${EndIf}
    MessageBox MB_ICONSTOP|MB_SETFOREGROUND "Upfloat could not continue.$\n$\n$Said"
  ${EndIf}
  SetErrorLevel $0
SectionEnd
