#include "referee/compile/language.h"

#include "support/files/file.h"
#include "support/files/path.h"
#include "support/text/words.h"

#include <string.h>

#define C_NATIVE "-march=native -mtune=native|"
#define C_PROBE "{options} -o probe {sources}"
#define C_FLAGS "-O2 -DONLINE_JUDGE -DNYPC"
#define C_LIST C_FLAGS " {options} -MM -MT bot -MF {product} {sources}"
#define C_BUILD C_FLAGS " -Wall -Wextra {options} -o {product} {sources}"

#define RUST_FLAGS "{options} " RUST_JUDGE_FLAGS " --crate-name main"

#define GO_EACH(files) "{{range ." files "}}{{$d}}/{{println .}}{{end}}"
#define GO_FILES "{{$d := .Dir}}" GO_EACH("GoFiles") GO_EACH("EmbedFiles")

// Python is isolated by -I, or a bot's own random.py would be taken for the library's. With the
// variable, bytecode is known by its source's content and not by its time. A module that does not
// compile may never be imported, so only the main file must.
#define PYTHON_BUILD                                                                               \
    "-I -S -c \"import compileall, os, py_compile, sys; os.environ['SOURCE_DATE_EPOCH'] = '1'; "   \
    "compileall.compile_dir(sys.argv.pop(), quiet=2) or sys.exit(py_compile.main())\" "            \
    "{sources} {product}"

// The questions have no sign that a shell or a batch file would take for its own. Python's counts
// its arguments, since the flags would not show an -S or -E that a launcher has added.
#define PYTHON_WHERE                                                                               \
    "-I -S -c \"import os, sys; out = sys.stdout.buffer; "                                         \
    "facts = sys.flags, sys.warnoptions, sys._xoptions, type(out), os.getcwd(), "                  \
    "len(getattr(sys, 'orig_argv', [])); "                                                         \
    "head = ascii(facts) + '" PROGRAM_LABEL "' + sys.executable; "                                 \
    "out.write(os.fsencode(chr(0).join([head, *map('='.join, os.environ.items())])))\""
#define NODE_WHERE                                                                                 \
    "-e \"const p = process, facts = [p.execArgv.slice(0, -2), p.cwd()]; "                         \
    "const variables = Object.entries(p.env).map(function (pair) { return pair.join('=') }); "     \
    "const head = facts + '" PROGRAM_LABEL "' + p.execPath; "                                      \
    "p.stdout.write([head, ...variables].join(String.fromCharCode(0)))\""

static const language languages[] = {
    {"C", ".c", SYNTAX_C, MAKES_PROGRAM, "gcc cc clang", "gcc",
     .choices = {"-std=gnu2x|-std=gnu17|-std=gnu11", C_NATIVE}, .probe = C_PROBE, .list = C_LIST,
     .build = C_BUILD " -lm", .variable = "CC"},
    {"C++", ".cpp .cc .cxx .c++ .CPP", SYNTAX_C, MAKES_PROGRAM, "g++ c++ clang++", "g++",
     .choices = {"-std=gnu++20|-std=gnu++2a|-std=gnu++17|-std=gnu++14", C_NATIVE}, .probe = C_PROBE,
     .list = C_LIST, .build = C_BUILD, .variable = "CXX"},
    {"Python", ".py", SYNTAX_PYTHON, MAKES_BYTECODE, "python3 pypy3", "python3",
     .build = PYTHON_BUILD, .run = "{main}", .formula = "python", .where = PYTHON_WHERE},
    {"Java", ".java", SYNTAX_JAVA, MAKES_CLASSES, "javac", "default-jdk-headless",
     .choices = {"--release 21|"}, .probe = "{options} -version",
     .build = "{options} -encoding UTF-8 {sources} -d {product}", .runner = "java",
     .run = "-DONLINE_JUDGE=1 -DNYPC=1 -cp {product} {main}", .formula = "openjdk"},
    {"Rust", ".rs", SYNTAX_RUST, MAKES_PROGRAM, "rustc", "rustc",
     .choices = {"--edition=2024|--edition=2021|--edition=2018"},
     .probe = "{options} --print sysroot",
     .list = RUST_FLAGS " --emit=dep-info -o {product} {sources}",
     .build = RUST_FLAGS " -o {product} {sources}", .formula = "rust"},
    {"Go", ".go", SYNTAX_GO, MAKES_PROGRAM, "go", "golang-go",
     .list = "list {options} -deps -f \"{{if not .Standard}}" GO_FILES "{{end}}\" {sources}",
     .build = "build -o {product} {sources}", .formula = "go"},
    {"JavaScript", ".js .mjs .cjs", SYNTAX_JAVASCRIPT, MAKES_NOTHING, "node nodejs", "nodejs",
     .build = "--check {sources}", .run = "{main}", .formula = "node", .where = NODE_WHERE},
    {"Lua", ".lua", SYNTAX_LUA, MAKES_NOTHING, "lua5.4 lua luajit", "lua5.4",
     .build = "-e 'local _, e = loadfile(arg[0]) io.write(e or [[]]) os.exit(e and 1 or 0)' "
              "{sources}",
     .run = "{main}", .formula = "lua"},
};

static bool has_one_of(const char *path, const char *endings) {
    const char *base = path_base(path);
    const char *ending = strrchr(base, '.');
    if (!ending || ending == base)
        return false;
    words known = words_of(endings);
    for (int i = 0; i < known.count; i++)
        if (word_is(known.at[i], ending))
            return true;
    return false;
}

const language *language_of(const char *path) {
    for (int i = 0; i < COUNT_OF(languages); i++)
        if (has_one_of(path, languages[i].endings))
            return &languages[i];
    return NULL;
}

bool language_is_header(const char *path) {
    return has_one_of(path, ".h .hpp .hh .hxx .h++ .inc .inl .ipp .tpp");
}

bool language_runs_source(const language *self) {
    return self->product == MAKES_NOTHING || self->product == MAKES_BYTECODE;
}

bool language_has_sanitizers(const language *self) {
    return self && self->syntax == SYNTAX_C;
}
