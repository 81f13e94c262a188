// When Python exits, it searches all its objects for garbage and frees them. That writes to nearly
// every page of the original's, and takes a copy as long as a simple bot's whole game. So a copy
// calls gc.freeze as it exits, which leaves the objects to the system.
//
// Play is over by then, and the exit status and the bot's own atexit functions stay as they are.
// But frozen objects may never be finalized. So this is not done for a bot that has a __del__
// method or a writer of its own, nor in a game that ends with a file open.
#include "referee/warm/preload/preload.h"

#define OF_PYTHON __attribute__((weak, visibility("default")))
extern int PyGILState_Ensure(void) OF_PYTHON;
extern void PyGILState_Release(int state) OF_PYTHON;
extern int PyRun_SimpleStringFlags(const char *code, void *flags) OF_PYTHON;

// It has names of its own, and does nothing if anything fails, as it does before Python 3.7.
static const char code[] =
    "__import__('builtins').exec('''\n"
    "def needs_finalizing(item):\n"
    "    if issubclass(type(item), type):\n"
    "        method = getattr(vars(item).get('__del__'), '__code__', None)\n"
    "        return method and not method.co_filename.startswith(library)\n"
    "    if not issubclass(type(item), writers) or id(item) in streams:\n"
    "        return False\n"
    "    return not item.closed and item.writable()\n"
    "def leave():\n"
    "    if not any(isfile('/proc/self/fd/' + name) for name in listdir('/proc/self/fd')):\n"
    "        freeze()\n"
    "try:\n"
    "    import atexit, io, os, sys\n"
    "    from gc import freeze, get_objects\n"
    "    from os import listdir\n"
    "    from os.path import isfile\n"
    "    library = os.path.dirname(os.__file__) + '/', '<frozen '\n"
    "    writers = io.TextIOWrapper, io.BufferedWriter, io.BufferedRandom\n"
    "    streams = set(map(id, [sys.stdout, sys.stdout.buffer, sys.stderr, sys.stderr.buffer]))\n"
    "    if not any(map(needs_finalizing, get_objects())):\n"
    "        atexit.register(leave)\n"
    "except Exception:\n"
    "    pass\n"
    "''', {})\n";

void python_exit_shorten(void) {
    if (!Py_IsInitialized || !PyGILState_Ensure || !PyGILState_Release || !PyRun_SimpleStringFlags)
        return;
    if (!Py_IsInitialized())
        return;
    int state = PyGILState_Ensure();
    (void)PyRun_SimpleStringFlags(code, NULL);
    PyGILState_Release(state);
}
