# Python compiles the script that it is given at every start, and keeps bytecode only for modules.
# So `python python_start.py bot.py NYPC` stands for `python bot.py NYPC`, and loads the bot as a
# module is loaded. Python itself then sees to it that the bytecode fits the source and the
# interpreter. This file is compiled in every game, so it is kept short.
import os
import sys

bot = type(sys)("__main__")
vars(bot).update({name: value for name, value in globals().items() if name.startswith("__")})
sys.modules["__main__"] = bot

del sys.argv[0], getattr(sys, "orig_argv", [])[1:2]
path = sys.argv[0]
if sys.version_info >= (3, 9):
    path = os.path.join(os.getcwd(), path)
if not sys.flags.isolated and not getattr(sys.flags, "safe_path", False):
    sys.path[0] = os.path.dirname(os.path.realpath(path))
loader = type(vars(bot)["__loader__"])("__main__", path)
vars(bot).update(__file__=path, __loader__=loader)

# This file takes levels of recursion that a script would have for itself.
sys.setrecursionlimit(sys.getrecursionlimit() + (1 if sys.version_info >= (3, 12) else 2))
try:
    exec(loader.get_code("__main__"), vars(bot))
except Exception as error:
    # The traceback starts in the bot, and not here.
    frames = error.__traceback__ and error.__traceback__.tb_next
    sys.excepthook(type(error), error.with_traceback(frames), frames)
    sys.exit(1)

# The bot's threads may play on, and Python flushes what a script has printed when that ends.
try:
    sys.stdout.flush()
except Exception:
    pass
