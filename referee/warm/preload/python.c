// Runs python_exit.py in an original that is a Python bot.
#include "referee/warm/preload/preload.h"

#define OF_PYTHON __attribute__((weak, visibility("default")))
extern int PyGILState_Ensure(void) OF_PYTHON;
extern void PyGILState_Release(int state) OF_PYTHON;
extern void *PyDict_New(void) OF_PYTHON;
extern void *PyRun_StringFlags(const char *text, int start, void *globals, void *locals,
                               void *flags) OF_PYTHON;
extern void PyErr_Clear(void) OF_PYTHON;

enum { PYTHON_FILE_INPUT = 257 };

extern const unsigned char python_exit[]; // the text of that file

void python_exit_shorten(void) {
    if (!Py_IsInitialized || !PyGILState_Ensure || !PyGILState_Release)
        return;
    if (!PyDict_New || !PyRun_StringFlags || !PyErr_Clear || !Py_IsInitialized())
        return;
    int state = PyGILState_Ensure();
    void *names = PyDict_New(); // They are needed until the process ends.
    // If the script fails, as it does before Python 3.7, copies just exit as real starts do.
    if (!names ||
        !PyRun_StringFlags((const char *)python_exit, PYTHON_FILE_INPUT, names, names, NULL))
        PyErr_Clear();
    PyGILState_Release(state);
}
