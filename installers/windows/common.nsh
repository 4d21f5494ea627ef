; What Upfloat.exe and the installer share. The values in ${...} come from __init__.py.
Target amd64-unicode
RequestExecutionLevel user
ManifestDPIAware true
Name "Upfloat"
OutFile "${OUTPUT}"

!searchparse "${VERSION}." "" MAJOR "." MINOR "."
VIProductVersion "${MAJOR}.${MINOR}.0.0"
VIAddVersionKey ProductName "Upfloat"
VIAddVersionKey FileDescription "Upfloat"
VIAddVersionKey FileVersion "${VERSION}"
VIAddVersionKey LegalCopyright "MIT licence"

!include FileFunc.nsh
!include LogicLib.nsh
