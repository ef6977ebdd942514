# Installs Lifescope for one user, with no administrator. packaging/build defines VERSION, FILES, ICON
# and OUTPUT.

Target amd64-unicode
ManifestDPIAware true
RequestExecutionLevel user
SetCompressor /SOLID lzma

Name "Lifescope"
BrandingText "Lifescope ${VERSION}"
OutFile "${OUTPUT}"
InstallDir "$LOCALAPPDATA\Programs\Lifescope"

!include Integration.nsh
!include LogicLib.nsh
!include MUI2.nsh
!include WinMessages.nsh
!include WordFunc.nsh

!define WINDOW "$INSTDIR\lifescope-window.exe"
!define CLASSES "Software\Classes"
!define FILE_TYPE "Lifescope.Pattern"
!define UNINSTALL "Software\Microsoft\Windows\CurrentVersion\Uninstall\Lifescope"

!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_COMPONENTSPAGE_NODESC
!define MUI_COMPONENTSPAGE_TEXT_TOP "Lifescope is Conway's Game of Life. It will be installed for you alone, and put in the Start menu."
!insertmacro MUI_PAGE_COMPONENTS
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

# Makes Lifescope open the files with an extension, and remembers what did so before.
!macro ClaimExtension extension
    ReadRegStr $0 HKCU "${CLASSES}\${extension}" ""
    ${If} $0 != "${FILE_TYPE}"
        WriteRegStr HKCU "${UNINSTALL}" "Earlier${extension}" $0
    ${EndIf}
    WriteRegStr HKCU "${CLASSES}\${extension}" "" "${FILE_TYPE}"
    WriteRegStr HKCU "${CLASSES}\${extension}\OpenWithProgids" "${FILE_TYPE}" ""
!macroend

# Gives an extension back to what opened it before, unless another program has taken it since.
!macro ReleaseExtension extension
    DeleteRegValue HKCU "${CLASSES}\${extension}\OpenWithProgids" "${FILE_TYPE}"
    ReadRegStr $0 HKCU "${CLASSES}\${extension}" ""
    ${If} $0 == "${FILE_TYPE}"
        ReadRegStr $0 HKCU "${UNINSTALL}" "Earlier${extension}"
        ${If} $0 == ""
            DeleteRegValue HKCU "${CLASSES}\${extension}" ""
        ${Else}
            WriteRegStr HKCU "${CLASSES}\${extension}" "" $0
        ${EndIf}
    ${EndIf}
!macroend

# Takes Lifescope's folder out of the user's path, and then adds some text to its end. NSIS cuts a
# long string short, so a path that is near that length is left as it is.
!macro EditPath ending
    # This asks for the size of the value, in bytes. It stays 0 if there is no such value.
    System::Call 'advapi32::RegGetValueW(p 0x80000001, w "Environment", w "Path", i 0x1000ffff, p 0, p 0, *i 0 r1) i .r2'
    StrLen $2 "${ending}"
    IntOp $1 $1 / 2
    IntOp $1 $1 + $2
    IntOp $1 $1 + 4
    ${If} $1 < ${NSIS_MAX_STRLEN}
        ReadRegStr $0 HKCU "Environment" "Path"
        ${WordReplace} ";$0;" ";$INSTDIR;" ";" "+" $0
        StrCpy $0 $0 -1
        StrCpy $0 "$0${ending}" "" 1
        WriteRegExpandStr HKCU "Environment" "Path" $0
        SendMessage ${HWND_BROADCAST} ${WM_SETTINGCHANGE} 0 "STR:Environment" /TIMEOUT=2000
    ${Else}
        MessageBox MB_OK "Your Path variable is too long to change safely, so it was left as it is. Lifescope's folder is $INSTDIR." /SD IDOK
    ${EndIf}
!macroend

Section "Lifescope"
    SectionIn RO
    SetOutPath "$INSTDIR"
    File /r "${FILES}/*"
    WriteUninstaller "$INSTDIR\uninstall.exe"

    # The shortcut starts in this folder, so the first file is saved there.
    SetOutPath "$DOCUMENTS"
    CreateShortcut "$SMPROGRAMS\Lifescope.lnk" "${WINDOW}"

    WriteRegStr HKCU "${UNINSTALL}" "DisplayName" "Lifescope"
    WriteRegStr HKCU "${UNINSTALL}" "DisplayVersion" "${VERSION}"
    WriteRegStr HKCU "${UNINSTALL}" "DisplayIcon" "${WINDOW}"
    WriteRegStr HKCU "${UNINSTALL}" "InstallLocation" "$INSTDIR"
    WriteRegStr HKCU "${UNINSTALL}" "UninstallString" '"$INSTDIR\uninstall.exe"'
    WriteRegDWORD HKCU "${UNINSTALL}" "NoModify" 1
    WriteRegDWORD HKCU "${UNINSTALL}" "NoRepair" 1
SectionEnd

Section "Open .rle, .cells and .mc files"
    WriteRegStr HKCU "${CLASSES}\${FILE_TYPE}" "" "Life pattern"
    WriteRegStr HKCU "${CLASSES}\${FILE_TYPE}\DefaultIcon" "" "${WINDOW},0"
    WriteRegStr HKCU "${CLASSES}\${FILE_TYPE}\shell\open\command" "" '"${WINDOW}" "%1"'
    !insertmacro ClaimExtension .rle
    !insertmacro ClaimExtension .cells
    !insertmacro ClaimExtension .mc
    ${NotifyShell_AssocChanged}
SectionEnd

Section "The lifescope command in a console"
    !insertmacro EditPath ";$INSTDIR"
SectionEnd

# Removes only what was installed. Preferences and unsaved work are in another folder, and stay.
Section "Uninstall"
    !insertmacro EditPath ""
    !insertmacro ReleaseExtension .rle
    !insertmacro ReleaseExtension .cells
    !insertmacro ReleaseExtension .mc
    DeleteRegKey HKCU "${CLASSES}\${FILE_TYPE}"
    DeleteRegKey HKCU "${UNINSTALL}"
    ${NotifyShell_AssocChanged}

    Delete "$SMPROGRAMS\Lifescope.lnk"
    Delete /REBOOTOK "${WINDOW}"
    Delete /REBOOTOK "$INSTDIR\lifescope.exe"
    Delete "$INSTDIR\uninstall.exe"
    Delete "$INSTDIR\README.md"
    Delete "$INSTDIR\CHANGELOG.md"
    Delete "$INSTDIR\LICENSE-*"
    Delete "$INSTDIR\docs\*.md"
    RMDir /r "$INSTDIR\docs\images"
    RMDir "$INSTDIR\docs"
    RMDir "$INSTDIR"
SectionEnd
