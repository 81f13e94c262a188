# Runs once in the original of a Python bot, with names of its own.
#
# As Python exits, it searches all its objects for garbage and frees them. That writes to nearly
# every page of the original's, and takes a copy longer than a simple bot's whole game. So the
# objects are frozen, which leaves them to the system. But if anything could happen as one of them
# is freed, the copy exits as a real start does.
#
# The names in this file live until the process ends, so none may hold an object of the bot's.
import _weakref
import atexit
import gc
import io
import os
import sys

# A larger bot may lose time to the garbage collector in play, and its copies must do so too.
OBJECTS_MAX = 50000
# Python 3.12 freezes a few objects itself. More are the bot's doing, and cannot be looked at.
FROZEN_MAX = 1000

LIBRARY = (os.path.dirname(os.__file__) + "/", "<frozen ")
STREAM_TYPES = (io.TextIOWrapper, io.BufferedReader, io.FileIO)


def is_flushed_by_python(item: object) -> bool:
    """Whether it is standard output or error as they are now, or one of their layers."""
    for stream in (sys.stdout, sys.stderr):
        if type(stream) is io.TextIOWrapper:
            layers = (stream, stream.buffer, getattr(stream.buffer, "raw", None))
            if any(item is layer for layer in layers):
                return True
    return False


def is_pythons_own(function: object) -> bool:
    code = getattr(function, "__code__", None)
    if code:
        return bool(code.co_filename.startswith(LIBRARY))
    # The caches of abstract classes are kept tidy by a function of this name.
    return type(function) is type(len) and getattr(function, "__name__") == "_destroy"


def acts_when_freed(item: object) -> bool:
    """Generators and files have __del__ too. A class stands for instances that are not listed."""
    if issubclass(type(item), type):
        method = vars(item).get("__del__")
        return hasattr(method, "__code__") and not is_pythons_own(method)
    if issubclass(type(item), _weakref.ReferenceType):
        callback = getattr(item, "__callback__")
        return callback is not None and not is_pythons_own(callback)
    if is_flushed_by_python(item):
        return False
    if type(item) in STREAM_TYPES:
        return not getattr(item, "closed") and getattr(item, "writable")()
    return True


def may_any_act(items: "list[object]") -> bool:
    kinds = set(map(type, items))
    suspects = {
        kind
        for kind in kinds
        if hasattr(kind, "__del__") or issubclass(kind, (type, _weakref.ReferenceType))
    }
    return any(acts_when_freed(item) for item in items if type(item) in suspects)


def has_file_open() -> bool:
    """A library in C may hold one, and write to it when its object is freed."""
    return any(os.path.isfile("/proc/self/fd/" + name) for name in os.listdir("/proc/self/fd"))


def leave() -> None:
    """The original's objects are frozen, so only those that were made in play are listed."""
    try:
        is_plain = not has_file_open() and not may_any_act(gc.get_objects())
    except Exception:
        is_plain = False
    if is_plain:
        gc.freeze()
    else:
        gc.unfreeze()


def prepare() -> None:
    # Functions that the bot has registered so far would run after `leave`, and make new objects.
    if getattr(atexit, "_ncallbacks")() > 0 or gc.get_freeze_count() > FROZEN_MAX:
        return
    items = gc.get_objects()
    if len(items) <= OBJECTS_MAX and not may_any_act(items):
        gc.freeze()
        atexit.register(leave)


prepare()
