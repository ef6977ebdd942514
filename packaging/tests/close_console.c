/* Runs a program, and ends it as Windows does when its console is closed, which Wine cannot do.
   Usage: close_console "COMMAND LINE" FILE. It first waits for the program to write the file. */

#include <windows.h>

/* How long Windows gives the program. */
#define GRACE_MILLISECONDS 5000

/* Calls the program's handlers on a new thread, and kills it as soon as they return. */
int main(int count, char **arguments) {
    STARTUPINFOA startup = {.cb = sizeof startup};
    PROCESS_INFORMATION program;
    if (count != 3 || !CreateProcessA(NULL, arguments[1], NULL, NULL, TRUE, 0, NULL, NULL, &startup, &program))
        return 1;
    while (GetFileAttributesA(arguments[2]) == INVALID_FILE_ATTRIBUTES) {
        if (WaitForSingleObject(program.hProcess, 100) != WAIT_TIMEOUT)
            return 1;
    }
    void *handlers = GetProcAddress(GetModuleHandleA("kernelbase"), "CtrlRoutine");
    HANDLE thread = CreateRemoteThread(program.hProcess, NULL, 0, handlers, (void *)CTRL_CLOSE_EVENT, 0, NULL);
    WaitForSingleObject(thread, GRACE_MILLISECONDS);
    TerminateProcess(program.hProcess, STATUS_CONTROL_C_EXIT);
    WaitForSingleObject(program.hProcess, INFINITE);
    return 0;
}
