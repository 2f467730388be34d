/* Stands in for git.exe: it hands its command line, as it is, to git-client.js. */
#include <windows.h>
#include <wchar.h>

int wmain(void) {
  static WCHAR line[32768];
  const WCHAR *given = GetCommandLineW();
  const WCHAR *rest = *given == L'"' ? wcschr(given + 1, L'"') + 1 : wcschr(given, L' ');
  swprintf(line, 32768, L"node.exe \"%ls\" %ls", _wgetenv(L"GIT_CLIENT"), rest ? rest : L"");

  STARTUPINFOW startup;
  PROCESS_INFORMATION child;
  DWORD status = 127;
  GetStartupInfoW(&startup);
  if (!CreateProcessW(NULL, line, NULL, NULL, TRUE, 0, NULL, NULL, &startup, &child)) return status;
  WaitForSingleObject(child.hProcess, INFINITE);
  GetExitCodeProcess(child.hProcess, &status);
  return status;
}
