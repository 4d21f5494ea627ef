; The installer. It writes only to the user's own folders and registry.
; It deletes only the files that it has listed, since the folder may hold events or anything else.
!include common.nsh
SetCompressor /SOLID lzma
!include MUI2.nsh
!include TextFunc.nsh
!include WinVer.nsh

!define UNINSTALLER "Uninstall Upfloat.exe"
!define REGISTRATION "Software\Microsoft\Windows\CurrentVersion\Uninstall\Upfloat"
!define FILE_TYPE "Software\Classes\Upfloat.Event"
!define LIST "$INSTDIR\${PROGRAM}\${FILE_LIST}"

InstallDir "$LOCALAPPDATA\Programs\Upfloat"
InstallDirRegKey HKCU "${REGISTRATION}" InstallLocation
BrandingText "Upfloat ${VERSION}"
AllowSkipFiles off

!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_DIRECTORYPAGE_TEXT_TOP "Upfloat will be installed for you in the folder below.$\n$\nYour \
  events are kept in the folder Upfloat Events, in your home folder. Installing, upgrading and \
  removing Upfloat do not change them."
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!define MUI_FINISHPAGE_TEXT "Upfloat is in the Start menu. It opens in your web browser, and needs \
  no internet connection.$\n$\nTo stop it, press Quit at the top of its page."
!define MUI_FINISHPAGE_RUN "$INSTDIR\Upfloat.exe"
!define MUI_FINISHPAGE_RUN_TEXT "Start Upfloat now"
!insertmacro MUI_PAGE_FINISH
!define MUI_UNCONFIRMPAGE_TEXT_TOP "Upfloat will be removed from this folder. Your events are kept."
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

Var IsRunning

; Windows lets nobody write to a program while it runs.
!macro NoteIfRunning PATH
  ${If} ${FileExists} "${PATH}"
    ClearErrors
    FileOpen $0 "${PATH}" a
    ${If} ${Errors}
      StrCpy $IsRunning yes
    ${Else}
      FileClose $0
    ${EndIf}
  ${EndIf}
!macroend

; NSIS needs a second copy of each function, with the prefix "un.", for the uninstaller.
!macro Functions PREFIX
  Function ${PREFIX}CheckRunning
    StrCpy $IsRunning no
    !insertmacro NoteIfRunning "$INSTDIR\Upfloat.exe"
    !insertmacro NoteIfRunning "$INSTDIR\${PROGRAM}\python.exe"
    !insertmacro NoteIfRunning "$INSTDIR\${PROGRAM}\pythonw.exe"
  FunctionEnd

  ; Ends the desk as its Quit button does. If the program still runs, nothing is changed.
  Function ${PREFIX}QuitDesk
    Call ${PREFIX}CheckRunning
    ${IfThen} $IsRunning == no ${|} Return ${|}
    ${IfNot} ${Cmd} `MessageBox MB_OKCANCEL|MB_ICONQUESTION "Upfloat is running, and must stop \
      first. Your events are saved, but phones and the projector stop too.$\n$\nQuit Upfloat now?" \
      /SD IDOK IDOK`
      Abort "Nothing was changed."
    ${EndIf}
    ${Do}
      ExecWait '"$INSTDIR\${PROGRAM}\pythonw.exe" -m upfloat serve --quit'
      ${For} $1 1 20
        Call ${PREFIX}CheckRunning
        ${IfThen} $IsRunning == no ${|} Return ${|}
        Sleep 500
      ${Next}
    ${LoopWhile} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "Upfloat is still running. \
      Press Quit on its page, and close any of its messages and command windows. Then press Retry." \
      /SD IDCANCEL IDRETRY`
    Abort "Nothing was changed, because Upfloat is still running."
  FunctionEnd

  ; RMDir without /r removes only a folder that is empty.
  Function ${PREFIX}DeleteListedFiles
    ${IfNotThen} ${FileExists} "${LIST}" ${|} Return ${|}
    DetailPrint "Removing the installed version..."
    SetDetailsPrint none ; showing each name would take longer than deleting the file
    FileOpen $0 "${LIST}" r
    ${Do}
      ClearErrors
      FileRead $0 $1
      ${IfThen} ${Errors} ${|} ${Break} ${|}
      ${TrimNewLines} $1 $1
      StrCpy $2 $1 1 -1
      ${If} $2 == "\"
        RMDir "$INSTDIR\$1"
      ${ElseIf} $1 != ""
        Delete "$INSTDIR\$1"
      ${EndIf}
    ${Loop}
    FileClose $0
    Delete "${LIST}"
    SetDetailsPrint both
  FunctionEnd
!macroend
!insertmacro Functions ""
!insertmacro Functions "un."

Function .onInit
  ${IfNot} ${AtLeastWin10}
    MessageBox MB_ICONSTOP "Upfloat needs Windows 10 or later." /SD IDOK
    Abort
  ${EndIf}
FunctionEnd

Section
  Call QuitDesk
  Call DeleteListedFiles
  SetOutPath "$INSTDIR\${PROGRAM}"
  File "${TOP}/${PROGRAM}/${FILE_LIST}" ; first, so that an interrupted installation can be cleared
  SetOutPath $INSTDIR
  File /r "${TOP}/*"
  WriteUninstaller "$INSTDIR\${UNINSTALLER}"

  ; A shortcut starts in the output folder. cmd would misread a full path that holds an ampersand.
  CreateShortcut "$SMPROGRAMS\Upfloat command line.lnk" "$SYSDIR\cmd.exe" \
    '/c "Upfloat command line.cmd"'
  SetOutPath $PROFILE ; or a browser that Upfloat starts would keep Upfloat's folder locked
  CreateShortcut "$SMPROGRAMS\Upfloat.lnk" "$INSTDIR\Upfloat.exe"

  WriteRegStr HKCU "Software\Classes\.upfloat" "" "Upfloat.Event"
  WriteRegStr HKCU "${FILE_TYPE}" "" "Upfloat event"
  WriteRegStr HKCU "${FILE_TYPE}\DefaultIcon" "" "$INSTDIR\Upfloat.exe,0"
  WriteRegStr HKCU "${FILE_TYPE}\shell\open\command" "" '"$INSTDIR\Upfloat.exe" "%1"'
  ${RefreshShellIcons}

  WriteRegStr HKCU "${REGISTRATION}" DisplayName "Upfloat"
  WriteRegStr HKCU "${REGISTRATION}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${REGISTRATION}" DisplayIcon "$INSTDIR\Upfloat.exe"
  WriteRegStr HKCU "${REGISTRATION}" InstallLocation $INSTDIR
  WriteRegStr HKCU "${REGISTRATION}" UninstallString '"$INSTDIR\${UNINSTALLER}"'
  WriteRegStr HKCU "${REGISTRATION}" QuietUninstallString '"$INSTDIR\${UNINSTALLER}" /S'
  WriteRegDWORD HKCU "${REGISTRATION}" EstimatedSize ${KILOBYTES}
  WriteRegDWORD HKCU "${REGISTRATION}" NoModify 1
  WriteRegDWORD HKCU "${REGISTRATION}" NoRepair 1
SectionEnd

Section Uninstall
  Call un.QuitDesk
  Call un.DeleteListedFiles
  Delete "$INSTDIR\${UNINSTALLER}"
  RMDir "$INSTDIR\${PROGRAM}"
  RMDir $INSTDIR

  ; A later installation in another folder has taken these over, and keeps them.
  ReadRegStr $0 HKCU "${REGISTRATION}" InstallLocation
  ${If} $0 == $INSTDIR
    Delete "$SMPROGRAMS\Upfloat.lnk"
    Delete "$SMPROGRAMS\Upfloat command line.lnk"
    DeleteRegKey HKCU "Software\Classes\.upfloat"
    DeleteRegKey HKCU "${FILE_TYPE}"
    DeleteRegKey HKCU "${REGISTRATION}"
    ${RefreshShellIcons}
  ${EndIf}
SectionEnd
