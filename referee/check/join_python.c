#include "referee/check/join_python.h"

#include "referee/check/contest.h"
#include "referee/check/inspect.h"
#include "referee/compile/launcher.h"
#include "referee/compile/tool_search.h"
#include "support/json/json_in.h"
#include "support/json/json_out.h"
#include "support/system/system.h"

#include <stdlib.h>

extern const unsigned char python_submission[]; // the text of python_submission.py

typedef struct {
    const bot_entry *bot;
    workshop *shop;
    failure *why;
} asker;

static void add_judges_python(json_node request, const char *name) {
    const contest_language *judge = contest_language_named(name);
    json_node node = json_add_object(request, name);
    json_add_string(node, "version", judge->version);
    json_add_string(node, "standard", judge->standard);
    json_add_string(node, "libraries", judge->libraries);
    json_add_string(node, "windows", judge->windows);
}

static bool write_python_request(const asker *self) {
    const file_set *files = &self->bot->files;
    json_out document;
    json_node request = json_out_open(&document);
    add_judges_python(request, "Python");
    add_judges_python(request, "PyPy");
    json_add_string(request, "heading", JOINED_HEADING);
    json_add_string(request, "compiled", PYTHON_COMPILED);
    json_add_string(request, "shown_path", files->at[0].original);
    json_add_bool(request, "has_data", inspect_find_data(self->bot) != NULL);
    json_node list = json_add_array(request, "files");
    for (int i = 0; i < files->count; i++) {
        if (language_of(files->at[i].name) != files->language)
            continue;
        json_node file = json_add_object(list, NULL);
        json_add_string(file, "name", files->at[i].name);
        json_add_string(file, "path", files->at[i].path);
    }
    buffer text = {0};
    json_out_close(&document, JSON_ONE_LINE, &text);
    const char *scratch = self->shop->scratch.path;
    if (!file_write_in(scratch, "request.json", &text, self->why))
        return false;
    buffer_add_text(&text, (const char *)python_submission);
    return file_write_in(scratch, "python_submission.py", &text, self->why);
}

void python_answer_destroy(python_answer *self) {
    free(self->python);
    free(self->better_tool);
    concerns_destroy(&self->found);
}

static void parse_python_answer(json_in *in, python_answer *answer) {
    static const char *const kinds[] = {[CONCERN_PROBLEM] = "problem",
                                        [CONCERN_LACK] = "lack",
                                        [CONCERN_DOUBT] = "doubt",
                                        [CONCERN_CHANGE] = "change"};
    answer->is_joined = json_bool(in, json_get(in, in->root, "is_joined"));
    answer->better_tool = json_string_copy(in, json_find(in, in->root, "better_tool"));
    const cJSON *list = json_get(in, in->root, "concerns");
    for (const cJSON *each = json_first(in, list); each; each = each->next) {
        int kind = json_choice(in, json_get(in, each, "kind"), kinds, COUNT_OF(kinds));
        concerns_add(&answer->found, (concern_kind)kind,
                     json_string(in, json_get(in, each, "place")),
                     json_string(in, json_get(in, each, "hint")), "%s",
                     json_string(in, json_get(in, each, "text")));
    }
}

static bool read_python_answer(const asker *self, python_answer *answer) {
    char *path = path_join(self->shop->scratch.path, "answer.json");
    buffer text = {0};
    bool ok = file_read(path, MIB, &text, self->why);
    if (ok) {
        json_in in;
        if (json_in_open(&in, (json_source){text.data, "answer.json", 1}, self->why))
            parse_python_answer(&in, answer);
        ok = json_in_close(&in);
    }
    buffer_destroy(&text);
    free(path);
    return ok;
}

static bool fail_in_python(const tool_run *run, failure *why) {
    failure_set(why, "%s could not read the bot", run->how.program);
    buffer said = {0};
    if (file_read(run->log, MIB, &said, &(failure){0}))
        set_message(why->evidence, "%s", buffer_text(&said));
    buffer_destroy(&said);
    return fail_hint(why, "a check needs Python 3.8 or newer");
}

static bool ask_python(const asker *self, const char *python, python_answer *answer) {
    scratch_folder *scratch = &self->shop->scratch;
    tool_run run = {.how = {.program = xstrdup(python), .folder = xstrdup(scratch->path)},
                    .log = path_join(scratch->path, "python.log")};
    string_list_add(&run.how.argv, python);
    string_list_add(&run.how.argv, "-E");
    string_list_add(&run.how.argv, "python_submission.py");
    answer->python = xstrdup(python);
    bool ok = tools_run(&(tool_batch){&run, 1, .work = scratch}, self->why);
    if (ok)
        ok = run.status == 0 ? read_python_answer(self, answer) : fail_in_python(&run, self->why);
    tool_run_destroy(&run);
    return ok;
}

// A newer Python takes code that the judge's does not. So that one is used if it is here and works.
static void prefer_judges_python(const asker *self, python_answer *answer) {
    char *python = answer->better_tool ? system_find_program(answer->better_tool) : NULL;
    python_answer better = {0};
    if (python && ask_python(self, python, &better)) {
        python_answer_destroy(answer);
        *answer = better;
    } else {
        python_answer_destroy(&better);
    }
    free(python);
}

bool join_python(const bot_entry *bot, workshop *shop, python_answer *answer, failure *why) {
    asker self = {bot, shop, why};
    if (!write_python_request(&self))
        return false;
    toolchain tools = {0};
    bool ok = toolchain_find(&tools, bot->files.at[0].path, BUILD_AS_JUDGE, shop, why) &&
              launcher_bypass(&tools, NULL, &(string_list){0}, shop, why) &&
              ask_python(&self, tools.program, answer);
    toolchain_destroy(&tools);
    if (ok)
        prefer_judges_python(&self, answer);
    return ok;
}
