"""Makes the file to submit from a bot in Python, and says what the judge would lack for it.

ref holds this script, and runs it with the bot's own Python, since only that can parse the bot.
It runs none of the bot's code. It reads request.json, and writes these in the same folder:

    answer.json         the concerns, as concerns.h has them
    judge/main.py       the file to submit
    judge/__pycache__/  that file compiled, from where the judge runs it. For each module that the
                        judge lacks there is also one that fails, in case this machine has it.

Modules are joined by putting their text in the file, with an importer for them. Each thus keeps its
own names, and is run when it is first imported, just as before.
"""

from __future__ import annotations

import ast
import contextlib
import importlib.util
import json
import os
import py_compile
import re
import sys
import tokenize
from pathlib import Path
from typing import Iterator

REQUEST = json.loads(Path("request.json").read_text("utf-8"))
FLAVOUR = "PyPy" if sys.implementation.name == "pypy" else "Python"
JUDGE = REQUEST[FLAVOUR]
JUDGE_VERSION = tuple(int(number) for number in JUDGE["version"].split("."))
JUDGE_MODULES = {*JUDGE["standard"].split(), *JUDGE["libraries"].split()}
OWN_VERSION = "%s %d.%d" % (FLAVOUR, *sys.version_info[:2])
CATCHES_IMPORTS = {"ImportError", "ModuleNotFoundError", "Exception", "BaseException"}
CODING_LINE = re.compile(r"\A((?:[ \t]*(?:#.*)?\n)?[ \t]*#.*?coding[:=][ \t]*)[-\w.]+")

# How many steps above __file__ these are on the judge.
CACHE_FOLDER = 1
WORKING_FOLDER = 2

# What the usual tests of the system give on the judge.
ON_JUDGE: dict[str, object] = {
    "sys.platform": "linux",
    "os.name": "posix",
    "platform.system()": "Linux",
    "sys.argv": ("main.pyc", "NYPC"),
    "sys.argv[1]": "NYPC",
    "sys.argv[-1]": "NYPC",
    "TYPE_CHECKING": False,
    "typing.TYPE_CHECKING": False,
}

IMPORTER = '''

class _Importer:
    """Imports the modules above as if they were files."""

    def find_spec(self, name, path=None, target=None):
        if name not in _MODULES:
            return None
        is_package = _MODULES[name].endswith("__init__.py")
        return _machinery.ModuleSpec(name, self, is_package=is_package)

    def create_module(self, spec):
        return None

    def exec_module(self, module):
        _run(_MODULES[module.__spec__.name], module)


def _run(file, module):
    module.__file__ = _os.path.join(_FOLDER, file)
    folder, _, rest = file.partition("/")
    if rest and folder != ".." and "__file__" in _FILES.get(file, ""):
        # A path with ".." works only from a folder that exists. The judge has __pycache__.
        module.__file__ = _os.path.join(_FOLDER, "__pycache__", rest)
        try:
            _os.makedirs(_os.path.dirname(module.__file__), exist_ok=True)
        except OSError:
            pass
    exec(compile(_FILES.get(file, ""), file, "exec", dont_inherit=True), vars(module))


def _show_error(*error):
    import linecache
    import traceback

    for file, code in _FILES.items():
        linecache.cache[file] = (len(code), None, code.splitlines(True), file)
    traceback.print_exception(*error)


_FOLDER = _os.getcwd()
_THIS_FILE = _sys.modules["__main__"]
_sys.excepthook = _show_error
_sys.meta_path.insert(_sys.meta_path.index(_machinery.PathFinder), _Importer())
_sys.modules["__main__"] = type(_sys)("__main__")
_run(_MAIN, _sys.modules["__main__"])
'''


def dotted(node: ast.AST | None) -> str:
    """The text of a name such as "os.name", "platform.system()" or "sys.argv[0]", or else ""."""
    if isinstance(node, ast.Attribute):
        return f"{dotted(node.value)}.{node.attr}"
    if isinstance(node, ast.Call) and not node.args:
        return dotted(node.func) + "()"
    if isinstance(node, ast.Subscript):
        # Python 3.8 wraps the index in one more node.
        index = node.slice if sys.version_info >= (3, 9) else getattr(node.slice, "value", node)
        with contextlib.suppress(ValueError, TypeError):
            return f"{dotted(node.value)}[{ast.literal_eval(index)}]"
    return node.id if isinstance(node, ast.Name) else ""


def value_of(node: ast.AST, known: dict[str, object]) -> object:
    """What a condition comes to on the judge, or None if that cannot be told."""
    if isinstance(node, ast.Constant):
        return node.value
    if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not):
        operand = value_of(node.operand, known)
        return None if operand is None else not operand
    if isinstance(node, ast.BoolOp):
        deciding = isinstance(node.op, ast.Or)
        values = [value_of(each, known) for each in node.values]
        if any(value is not None and bool(value) == deciding for value in values):
            return deciding
        return None if None in values else not deciding
    if isinstance(node, ast.Compare) and len(node.ops) == 1:
        left, right = value_of(node.left, known), value_of(node.comparators[0], known)
        if left is not None and right is not None and isinstance(node.ops[0], (ast.Eq, ast.NotEq)):
            return (left == right) == isinstance(node.ops[0], ast.Eq)
        is_search = isinstance(node.ops[0], (ast.In, ast.NotIn))
        if is_search and isinstance(left, str) and isinstance(right, (str, tuple)):
            return (left in right) == isinstance(node.ops[0], ast.In)
    if isinstance(node, ast.Call) and dotted(node.func) == "sys.platform.startswith" and node.args:
        start = value_of(node.args[0], known)
        return "linux".startswith(start) if isinstance(start, str) else None
    return known.get(dotted(node))


def find_constants(tree: ast.Module, module: str) -> dict[str, object]:
    """Adds the names that are set just once, as DEBUG = False is."""
    known: dict[str, object] = {**ON_JUDGE, "__name__": module}
    names = [node for node in ast.walk(tree) if isinstance(node, ast.Name)]
    stored = [name.id for name in names if isinstance(name.ctx, ast.Store)]
    stored += [node.arg for node in ast.walk(tree) if isinstance(node, ast.arg)]
    for statement in tree.body:
        if isinstance(statement, ast.Assign) and stored.count(dotted(statement.targets[0])) == 1:
            known[dotted(statement.targets[0])] = value_of(statement.value, known)
    return known


def survives_failed_import(node: ast.AST) -> bool:
    if isinstance(node, ast.With):
        return any("suppress" in ast.dump(item) for item in node.items)
    for handler in node.handlers if isinstance(node, ast.Try) else []:
        caught = {dotted(each) for each in ast.walk(handler.type)} if handler.type else None
        if caught is None or caught & CATCHES_IMPORTS:
            return not isinstance(handler.body[-1], ast.Raise)
    return False


def live_nodes(tree: ast.Module, module: str) -> Iterator[tuple[ast.AST, bool]]:
    """Each node that may run on the judge, and whether an import there is allowed to fail."""
    known = find_constants(tree, module)
    waiting: list[tuple[ast.AST, bool]] = [(tree, False)]
    while waiting:
        node, is_guarded = waiting.pop()
        yield node, is_guarded
        children = list(ast.iter_child_nodes(node))
        if isinstance(node, ast.If) and value_of(node.test, known) is not None:
            children = list(node.body if value_of(node.test, known) else node.orelse)
        if isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)):
            is_guarded = False
        guarded = getattr(node, "body") if survives_failed_import(node) else []
        waiting += [(child, is_guarded or child in guarded) for child in reversed(children)]


def calls_import(node: ast.AST) -> bool:
    names = ("import_module", "__import__")
    return isinstance(node, ast.Call) and bool(node.args) and dotted(node.func).endswith(names)


def imported_by(node: ast.AST, package: str) -> list[str]:
    """The full names that a node imports. Those after the first dot need not be modules."""
    if isinstance(node, ast.Import):
        return [alias.name for alias in node.names]
    if isinstance(node, ast.ImportFrom):
        above = package.rsplit(".", node.level - 1)[0] if node.level else ""
        module = ".".join(part for part in (above, node.module) if part)
        return [f"{module}.{alias.name}" for alias in node.names if module]
    if calls_import(node):
        name = value_of(getattr(node, "args")[0], {})
        if isinstance(name, str) and name:
            return [package + name if name.startswith(".") else name]
    return []


def steps_above_file(node: ast.AST, assigned: dict[str, int | None]) -> int | None:
    """How far above __file__ a path leads: 1 for its folder. None for any other path."""
    if isinstance(node, ast.Name):
        return assigned.get(node.id)
    if isinstance(node, ast.Attribute) and node.attr == "parent":
        inner, steps = node.value, 1
    elif isinstance(node, ast.Call) and len(node.args) == 1:
        inner, steps = node.args[0], int(dotted(node.func).endswith("dirname"))
    elif isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute) and not node.args:
        inner, steps = node.func.value, 0
    elif isinstance(node, ast.FormattedValue):
        inner, steps = node.value, 0
    else:
        return None
    below = steps_above_file(inner, assigned)
    return None if below is None else below + steps


def find_data_paths(tree: ast.Module) -> list[tuple[int, int | None]]:
    """For each "data.bin": its line, and how far above __file__ it is looked for, if that shows."""
    assigned: dict[str, int | None] = {"__file__": 0}
    for node in ast.walk(tree):
        if isinstance(node, ast.Assign) and isinstance(node.targets[0], ast.Name):
            assigned[node.targets[0].id] = steps_above_file(node.value, assigned)
    changes_folder = any(dotted(node).endswith("chdir") for node in ast.walk(tree))
    found = []
    for node in ast.walk(tree):
        parts = [part for part in ast.iter_child_nodes(node) if isinstance(part, ast.expr)]
        for before, part in zip([node, *parts], parts):
            if not isinstance(part, ast.Constant) or str(part.value).lstrip("/\\") != "data.bin":
                continue
            if isinstance(before, ast.Attribute) and before.attr == "with_name":
                before = ast.Attribute(before.value, "parent", ast.Load())
            is_by_name_alone = dotted(before) == "open" and not changes_folder
            steps = WORKING_FOLDER if is_by_name_alone else steps_above_file(before, assigned)
            found.append((part.lineno, steps))
    return found


def as_literal(code: str) -> str:
    """The code as a string that is as near as can be to its own text."""
    for quotes in ("'''", '"""'):
        if quotes not in code:
            return f"r{quotes}{code}{quotes}"
    return "'''" + code.replace("\\", "\\\\").replace("'''", r"\'\'\'") + "'''"


class Submission:
    def __init__(self) -> None:
        self.paths: dict[str, str] = {file["name"]: file["path"] for file in REQUEST["files"]}
        self.main = next(iter(self.paths))
        self.code: dict[str, str] = {}
        self.modules: dict[str, str] = {}
        self.concerns: list[dict[str, str]] = []
        self.named: set[str] = set()
        self.main_tree = ast.Module([], [])

    def add_concern(self, kind: str, text: str, place: str = "", hint: str = "") -> None:
        self.concerns.append({"kind": kind, "text": text, "place": place, "hint": hint})

    def parse(self, file: str) -> ast.Module:
        try:
            with tokenize.open(self.paths[file]) as source:
                self.code[file] = source.read()
            compile(self.code[file], file, "exec", dont_inherit=True)
            if sys.version_info[:2] <= JUDGE_VERSION:
                return ast.parse(self.code[file], file)
            return ast.parse(self.code[file], file, feature_version=JUDGE_VERSION[1])
        except (SyntaxError, ValueError) as error:
            place = f"{file}:{getattr(error, 'lineno', None) or 1}"
            hint = f"this was checked with {OWN_VERSION}, and the judge has {JUDGE['version']}"
            self.add_concern(
                "problem", f"has an error: {getattr(error, 'msg', error)}", place, hint
            )
            return ast.Module([], [])

    def find_file(self, module: str) -> str | None:
        """A package that is only a folder is given an empty __init__.py."""
        stem = module.replace(".", "/")
        parent, _, last = module.rpartition(".")
        if parent and not self.modules.get(parent, "").endswith("/__init__.py"):
            return None
        stems = [self.modules[parent].replace("__init__.py", last) if parent else stem]
        is_judges = module in JUDGE_MODULES
        if not parent and not is_judges and any("sys.path" in code for code in self.code.values()):
            folders = {str(above) for file in self.paths for above in Path(file).parents}
            stems += [f"{Path(folder).as_posix()}/{stem}" for folder in sorted(folders, key=len)]
        for stem in stems:
            for file in (f"{stem}/__init__.py", f"{stem}.py"):
                if file in self.paths:
                    return file
        for stem in stems:
            if not is_judges and any(file.startswith(stem + "/") for file in self.paths):
                return f"{stem}/__init__.py"
        return None

    def take_own(self, name: str) -> bool:
        """Reads the bot's own modules along a dotted name, and says whether there is any."""
        parts = name.split(".")
        for length in range(1, len(parts) + 1):
            module = ".".join(parts[:length])
            file = None if module in self.modules else self.find_file(module)
            if file:
                self.modules[module] = file
            if file and file in self.paths:
                self.read(file, module)
        package = self.modules.get(name[:-2], "") if name.endswith(".*") else ""
        for file in self.paths if package.endswith("/__init__.py") else []:
            if file != package and Path(file).parent == Path(package).parent:
                self.take_own(name[:-1] + Path(file).stem)
        return parts[0] in self.modules

    def check_library(self, name: str, place: str, is_guarded: bool) -> None:
        if name in JUDGE["standard"].split():
            return
        if name in JUDGE["libraries"].split():
            if not importlib.util.find_spec(name):
                text = f"imports {name}, which is on the judge but not on this machine"
                self.add_concern("lack", text, place, f"{sys.executable} -m pip install {name}")
            return
        if is_guarded:
            return
        if name in JUDGE["windows"].split():
            self.add_concern("problem", f"imports {name}, which only Windows has", place)
        else:
            hint = "take it out, or put it under try; the judge has only the standard library and "
            text = f"imports {name}, which the judge does not have"
            hint += JUDGE["libraries"].replace(" ", ", ")
            self.add_concern("problem", text, place, hint)

    def read(self, file: str, module: str) -> None:
        tree = self.parse(file)
        if module == "__main__":
            self.main_tree = tree
        package = module if file.endswith("__init__.py") else module.rpartition(".")[0]
        for node in ast.walk(tree):
            self.named.update(name.split(".")[0] for name in imported_by(node, package))
        for node, is_guarded in live_nodes(tree, module):
            place = f"{file}:{getattr(node, 'lineno', 1)}"
            if calls_import(node) and not imported_by(node, package):
                hint = "write the module's name in an import, so that it can be checked"
                self.add_concern("doubt", "imports a module whose name is computed", place, hint)
            for name in imported_by(node, package):
                if not self.take_own(name):
                    self.check_library(name.split(".")[0], place, is_guarded)

    def check_own_path(self) -> None:
        hint = 'the judge runs it from __pycache__/, so open "data.bin" by that name alone'
        paths = find_data_paths(self.main_tree)
        places = {steps for _, steps in paths}
        if places == {CACHE_FOLDER}:
            text = "looks for data.bin beside __file__, where the judge does not put it"
            self.add_concern("problem", text, f"{self.main}:{min(paths)[0]}", hint)
            return
        if WORKING_FOLDER in places or not REQUEST["has_data"]:
            return
        for node in ast.walk(self.main_tree):
            if dotted(node) in ("__file__", "sys.argv[0]", "sys.path[0]"):
                text = "may look for data.bin by its own path, which is different on the judge"
                self.add_concern("change", text, f"{self.main}:{getattr(node, 'lineno')}", hint)

    def join(self) -> str:
        lines = [f"# {REQUEST['heading']}", "import os as _os", "import sys as _sys"]
        lines += ["from importlib import machinery as _machinery", "", "_FILES = {}"]
        for file, code in self.code.items():
            lines += ["", f"_FILES[{file!r}] = " + as_literal(code.rstrip("\n") + "\n")]
        lines += ["", f"_MAIN = {self.main!r}", "_MODULES = {"]
        lines += [f"    {module!r}: {file!r}," for module, file in self.modules.items()]
        return "\n".join([*lines, "}", IMPORTER])

    def text(self) -> bytes:
        if self.modules:
            return self.join().encode()
        original = Path(self.paths[self.main]).read_bytes()
        try:
            original.decode()
            return original
        except UnicodeDecodeError:
            return CODING_LINE.sub(r"\1utf-8", self.code[self.main]).encode()

    def write(self) -> None:
        cache = Path("judge/__pycache__")
        cache.mkdir(parents=True, exist_ok=True)
        Path("judge/main.py").write_bytes(self.text())
        for name in filter(str.isidentifier, self.named - JUDGE_MODULES):
            refusal = f"raise ModuleNotFoundError(\"No module named '{name}'\", name='{name}')\n"
            (cache / f"{name}.py").write_text(refusal, "utf-8")
        # A traceback then names the user's own file.
        shown = REQUEST["shown_path"] if not self.modules else "joined.py"
        py_compile.compile("judge/main.py", "judge/" + REQUEST["compiled"], shown, doraise=True)


def main() -> None:
    # This script was started without PYTHONPATH, where a bot may have a json.py of its own.
    sys.path += filter(None, os.environ.get("PYTHONPATH", "").split(os.pathsep))
    made = Submission()
    made.read(made.main, "__main__")
    if not made.modules:
        made.check_own_path()
    if not any(found["kind"] == "problem" for found in made.concerns):
        made.write()
    is_newer = sys.version_info[:2] > JUDGE_VERSION
    tool = f"{FLAVOUR.lower()}{JUDGE['version']}"
    if is_newer:
        text = (
            f"ran in {OWN_VERSION}, which accepts code that the judge's {JUDGE['version']} does not"
        )
        made.add_concern("doubt", text, "", f"install {tool} on PATH, or name it in a #! line")
    answer = {
        "concerns": made.concerns,
        "is_joined": bool(made.modules),
        "better_tool": tool if is_newer else None,
    }
    Path("answer.json").write_text(json.dumps(answer), "utf-8")


if __name__ == "__main__":
    main()
