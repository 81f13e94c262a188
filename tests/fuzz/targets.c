#include "tests/fuzz/targets.h"

#include "referee/bot/mentions.h"
#include "referee/bot/revision.h"
#include "referee/check/inspect.h"
#include "referee/check/join_c.h"
#include "referee/cli/config.h"
#include "referee/compile/cargo_manifest.h"
#include "referee/compile/imports.h"
#include "referee/compile/source_text.h"
#include "referee/compile/sources.h"
#include "referee/run/repair.h"
#include "referee/serve/query.h"
#include "referee/tune/rewrite.h"
#include "referee/tune/tuning_steps.h"
#include "referee/view/standings_view.h"
#include "replays/deal_file.h"
#include "replays/descriptor.h"
#include "replays/games/yacht/solver/table.h"
#include "replays/load.h"
#include "replays/names.h"
#include "replays/replay.h"
#include "replays/ruling.h"
#include "replays/sides.h"
#include "support/files/disk.h"
#include "support/files/tree.h"
#include "support/system/shell.h"
#include "support/system/system.h"
#include "support/text/escape.h"

#include <stdlib.h>
#include <string.h>

#define require(condition) ((condition) ? (void)0 : broken(#condition, __LINE__))

static _Noreturn void broken(const char *condition, int line) {
    fprintf(stderr, "line %d: %s does not hold\n", line, condition);
    abort();
}

// What ref writes, it reads back as the same thing.
static void check_round_trip(const record *source) {
    buffer first = {0}, second = {0};
    record copy;
    failure why;
    replay_write(source, JSON_ONE_LINE, &first);
    require(utf8_is_text(first.data, first.length));
    if (!replay_parse((json_source){first.data, "copy", 1}, &copy, &why))
        broken(why.message, __LINE__);
    replay_write(&copy, JSON_ONE_LINE, &second);
    require(strcmp(first.data, second.data) == 0);
    if (descriptor_of(source->rules)->log)
        descriptor_of(source->rules)->log->write(source, &second);
    record_destroy(&copy);
    buffer_destroy(&first);
    buffer_destroy(&second);
}

// The first line seeds the deal. Of the rest, lines that are not legal replies are passed over.
static void fuzz_replies(const game_rules *rules, const char *data, size_t size) {
    record played;
    failure why;
    record_init(&played, rules);
    rules->deal(size ? (unsigned char)data[0] : 0, &played.deal);
    require(record_start(&played, &why));
    buffer moves[SEATS] = {{0}}, scratch = {0};
    for (const char *line = data, *end; !game_is_over(&played.position) && size > 0 &&
                                        (end = memchr(line, '\n', (size_t)(data + size - line)));
         line = end + 1) {
        for (const char *last = line, *next;
             game_reply_goes_on(&played.position, (word){last, (int)(end - last)}, last == line) &&
             (next = memchr(end + 1, '\n', (size_t)(data + size - end - 1)));
             end = next)
            last = end + 1;
        game_turn turn = game_next_turn(&played.position);
        int seat = !turn.asks[0] || moves[0].length > 0;
        buffer *move = &moves[seat];
        game_verdict verdict = game_judge(&played.position, seat, line, (size_t)(end - line), move);
        if (verdict.kind != FAULT_NONE) {
            require(verdict.cause[0] && verdict.detail.length > 0 && move->length == 0);
            continue;
        }
        buffer_resize(&scratch, 0);
        require(game_judge(&played.position, seat, move->data, move->length, &scratch).kind ==
                FAULT_NONE);
        require(strcmp(scratch.data, move->data) == 0);
        if (seat == 0 && turn.asks[1])
            continue;
        require(record_play(&played,
                            (const char *[]){buffer_text(&moves[0]), buffer_text(&moves[1])},
                            (int64_t[]){1, 1}, &why));
        buffer_resize(&moves[0], 0);
        buffer_resize(&moves[1], 0);
        game_tell(&played.position, seat, &scratch);
        game_describe(&played.position, seat, &scratch);
    }
    buffer_destroy(&moves[0]);
    buffer_destroy(&moves[1]);
    buffer_destroy(&scratch);
    record_destroy(&played);
}

static void fuzz_deal(text_file *text) {
    for (int i = 0; descriptor_at(i); i++) {
        text_file copy;
        buffer deal = {0};
        failure why;
        game started = {0};
        if (text_from_bytes(&copy, "deal", text->content.data, text->content.length, &why) &&
            deal_parse(&copy, descriptor_at(i)->rules, &deal, &why))
            require(game_start(&started, descriptor_at(i)->rules, NULL, deal.data, &why));
        game_destroy(&started);
        buffer_destroy(&deal);
        text_destroy(&copy);
    }
}

static void fuzz_config(text_file *text) {
    game_tool tool = {.repeats = (key_repeats)(text->content.length % 3),
                      .ignores_strays = text->content.length % 2};
    config values;
    failure why;
    if (!config_parse(text, &tool, &values, &why))
        require(strncmp(why.message, "input:", 6) == 0);
}

static bool check_mention(void *context, const mention *found) {
    require(found->name.text >= found->text && found->name.length > 0);
    (void)mention_only_writes(found);
    (void)mention_is_key(found);
    return true;
}

// All that reads a bot's own files, and a compiler's list of them.
static void fuzz_source(text_file *text) {
    const char *code = buffer_text(&text->content);
    for (text_kind kind = TEXT_CODE; kind <= TEXT_BINARY; kind++) {
        require(mentions_visit(kind, code, check_mention, NULL));
        (void)mentions_name_variable(kind, code, "DEPTH");
    }
    revision_command typed = revision_command_of(code, NULL);
    require(!typed.revision || (typed.revision[0] && text_ends_with(code, typed.rest)));
    reach within = reach_of("bots/my.py", "");
    reach_add_text(&within, code, text->content.length);
    require(reach_has(&within, "bots/my.py", false));
    (void)reach_has(&within, typed.path[0] ? typed.path : "name", false);
    reach_destroy(&within);
    revision_command_destroy(&typed);
    string_list found = {0};
    cargo_manifest_list_paths(code, &found);
    string_list_destroy(&found);
    free(cargo_manifest_name_program(code, "src/main.rs"));
    sources_parse_rule(code, &found);
    for (language_syntax syntax = SYNTAX_C; syntax <= SYNTAX_LUA; syntax++) {
        (void)source_text_find_fault(syntax, &text->content, &(int){0});
        char *copy = xstrdup(code);
        imports_offer(syntax, "folder/name", copy, &found);
        free(copy);
    }
    for (int i = 0; i < found.count; i++)
        require(found.at[i][0] != '\0');
    string_list_destroy(&found);
}

// The text is cut at form feeds into two source files and two headers.
static void fuzz_joining(text_file *text) {
    code_file files[] = {{"a.c", .is_compiled = true},
                         {"b.c", .is_compiled = true},
                         {.name = "a.h"},
                         {.name = "b.h"}};
    int count = 1;
    for (const char *at = buffer_text(&text->content); *at; at++) {
        if (*at == '\f' && count < COUNT_OF(files))
            count++;
        else
            buffer_add_char(&files[count - 1].code, *at);
    }
    buffer joined = {0};
    concerns found = {0};
    join_c(files, count, &(string_list){0}, &joined, &found);
    require(utf8_is_text(joined.data, joined.length) ||
            !utf8_is_text(buffer_text(&text->content), text->content.length));

    static const char *const names[] = {"a.c", "a.py", "a.java", "a.rs", "a.go", "a.js", "a.lua"};
    for (int i = 0; i < COUNT_OF(names); i++) {
        bot_entry bot = {.files.language = language_of(names[i])};
        inspect_code(&bot, names[i], buffer_text(&text->content), &found);
    }
    concerns_destroy(&found);
    buffer_destroy(&joined);
    for (int i = 0; i < count; i++)
        buffer_destroy(&files[i].code);
}

static void fuzz_roster(text_file *text) {
    roster field = {0};
    failure why;
    if (!roster_parse(&field, text, "home", &why))
        require(strncmp(why.message, "input:", 6) == 0);
    for (int i = 0; i < field.count; i++) {
        string_list split = {0};
        name_source source = name_source_of_command(field.at[i].command);
        char *name;
        names_choose(&source, 1, &name);
        name_source_destroy(&source);
        require(name && name[0] && strlen(name) <= NAME_SIZE_MAX);
        shell_words_split(field.at[i].command, &split);
        string_list_destroy(&split);
        free(name);
    }
    roster_destroy(&field);
}

static void fuzz_record(text_file *text) {
    record source;
    failure why;
    const char *start = log_format_first_content(text->content.data);
    bool is_recognised = *start == '{' || log_format_find(start).format;
    if (record_parse(text, &source, &why)) {
        require(is_recognised); // Otherwise it would be passed over in a folder.
        sides_name(&source, (int)(text->content.length % SEATS));
        check_round_trip(&source);
    } else {
        require(strncmp(why.message, "input:", 6) == 0);
    }
    record_destroy(&source);
}

// Whatever a judge writes gives a line that reads back as the same result.
static void fuzz_ruling(const char *data, size_t size) {
    ruling_reader log = {0}, output = {0};
    ruling said;
    ruling_feed(&log, data, size);
    ruling_conclude(&log, &output, &said);
    said.outcome.id = 1;
    json_out document;
    buffer line = {0};
    ruling_write(&said, seat_names, json_out_open(&document));
    json_out_close(&document, JSON_ONE_LINE, &line);
    game_outcome read;
    failure why;
    if (!outcome_parse_line((json_source){line.data, "line", 1}, &read, &(bool){false}, &why))
        broken(why.message, __LINE__);
    require(read.status == said.outcome.status && read.winner == said.outcome.winner);
    buffer_destroy(&line);
}

static void put_file(const char *folder, const char *name, const char *data, size_t size) {
    int file = disk_open_in(folder, name, DISK_APPEND_NEW);
    require(file != DISK_CLOSED && disk_write(file, data, size, DISK_HERE) && disk_close(file));
}

// Whatever is set aside must be taken as a run takes it, and then count like any game.
static void put_back(tally *sums, const char *folder) {
    saved_games aside = {0};
    history_entry entry;
    failure why;
    require(saved_games_find(&aside, folder, &sums->cursor, &why));
    while (saved_games_take(&aside, &sums->cursor, &(verified_lines){0}, &entry, &why) &&
           entry.line.text)
        require(tally_add(sums, &entry.outcome, &why));
    saved_games_destroy(&aside);
}

static void rank(const tally *sums) {
    standings ranking;
    json_out document;
    buffer out = {0};
    standings_init(&ranking, sums, sums->plan && sums->plan->luck);
    standings_write(&ranking, json_out_open(&document));
    json_out_close(&document, JSON_ONE_LINE, &out);
    standings_write_csv(&ranking, &out);
    buffer_destroy(&out);
    standings_destroy(&ranking);
}

// A repair also plays again the games in which a judge failed.
static int64_t count_sound_games(const plan *run, const char *folder) {
    tally sums;
    failure why;
    tally_init(&sums, run);
    require(!tally_read(&sums, &(history){.void_is_damage = true}, folder, NULL, NULL, &why));
    int64_t count = sums.games;
    tally_destroy(&sums);
    return count;
}

static void read_games(const plan *run, const char *folder) {
    tally sums;
    history past = {0};
    failure why;
    tally_init(&sums, run);
    if (!tally_read(&sums, &past, folder, NULL, NULL, &why)) {
        require(past.is_damaged && strstr(why.message, JOURNAL_GAMES ":"));
        int64_t sound = count_sound_games(run, folder);
        char *copy = NULL;
        require(repair_run(run, folder, &copy, &why) && copy);
        free(copy);
        tally_destroy(&sums);
        tally_init(&sums, run);
        require(tally_read(&sums, &(history){0}, folder, NULL, NULL, &why) && sums.games == sound);
        put_back(&sums, folder);
    }
    rank(&sums);
    tally_destroy(&sums);
}

static void fuzz_run_directory(const char *folder) {
    plan run;
    failure why;
    if (!plan_load(&run, folder, &why))
        require(strstr(why.message, PLAN_FILE));
    else if (run.setup.field.count < 50)
        read_games(&run, folder);
    play_setup_destroy(&run.setup);
}

static void fuzz_tuning(const char *folder) {
    tuning task;
    failure why;
    if (tuning_load(&task, folder, &why)) {
        double values[SEARCH_PARAMETERS_MAX];
        char command[TUNING_COMMAND_SIZE];
        tuning_history past = {0};
        require(tuning_retake(&task, folder, &past, NULL, &why) || past.is_damaged);
        search_candidate(&task.search, 1, values);
        for (int i = 0; i < task.search.count; i++)
            require(values[i] >= task.search.parameters[i].min &&
                    values[i] <= task.search.parameters[i].max);
        tuning_command(&task, values, command);
    }
    play_setup_destroy(&task.setup);
}

static void fuzz_league(const char *folder) {
    results pooled = {0};
    failure why;
    if (!results_add(&pooled, folder, &why) || !results_read(&pooled, &(analyst){0}, NULL, &why)) {
        require(strstr(why.message, folder));
    } else if (pooled.setup->field.count < 50) {
        require(pooled.sums->games == pooled.game_count);
        rank(pooled.sums);
    }
    results_destroy(&pooled);
}

typedef struct {
    const char *name;
    const char *plan;
    const char *journal;
    void (*run)(const char *folder);
} folder_target;

// Up to a form feed the input is the plan, and the rest is the journal.
static void fuzz_folder(const folder_target *target, const char *data, size_t size) {
    failure why;
    char *folder = tree_make_unique(system_variable("TMPDIR", "/tmp"), "ref-fuzz.", &why);
    require(folder);
    const char *feed = size ? memchr(data, '\f', size) : NULL;
    size_t length = feed ? (size_t)(feed - data) : size;
    put_file(folder, target->plan, data, length);
    if (feed)
        put_file(folder, target->journal, feed + 1, size - length - 1);
    target->run(folder);
    tree_remove(folder);
    free(folder);
}

// The first byte is the size of the pieces in which the rest comes, which must make no difference.
static void fuzz_stats(const char *data, size_t size) {
    size_t piece = size ? 1 + (unsigned char)data[0] : 1;
    stat_scanner whole = {0};
    stat_scanner split = {0};
    for (size_t at = 1; at < size; at += piece)
        stat_scanner_add(&split, 0, data + at, piece < size - at ? piece : size - at);
    if (size > 1)
        stat_scanner_add(&whole, 0, data + 1, size - 1);
    stat_scanner_end(&whole, false);
    stat_scanner_end(&split, false);
    require(whole.left_out == split.left_out && whole.found.count == split.found.count);
    require(whole.found.count <= STAT_NAMES_MAX);
    require(utf8_is_text(whole.problem, strlen(whole.problem)));
    for (int i = 0; i < whole.found.count; i++) {
        const bot_stat *stat = &whole.found.at[i];
        require(stat->name[0] && utf8_is_text(stat->name, strlen(stat->name)));
        require(strcmp(stat->name, split.found.at[i].name) == 0);
        require(stat->values[0] == split.found.at[i].values[0]);
        require(stat->values[0] >= -STAT_VALUE_MAX && stat->values[0] <= STAT_VALUE_MAX);
    }
    stat_scanner_destroy(&whole);
    stat_scanner_destroy(&split);
}

// The first numbers of the file get other values, which must leave every line in its place.
static void fuzz_constants_in(const language *own, const char *data, size_t size) {
    enum { CHANGED_MAX = 8 };
    buffer text = {0};
    buffer_add(&text, data, size);
    source_file file = source_file_read(own->syntax, &text);
    bot_source source = {&(file_set){.language = own}, &file, 1};
    setting settings[CHANGED_MAX];
    int count = 0;
    for (int i = 0; i < file.count && count < CHANGED_MAX; i++) {
        const constant *each = &file.constants[i];
        (void)constant_is_state(&file, each);
        if (each->numbers.count > 0)
            settings[count++] = (setting){{0, each, each->numbers.at}, .value = 7};
    }
    rewrite_source(&source, settings, count, &(string_list){0}, &text);
    source_file changed = source_file_read(own->syntax, &text);
    int last = file.tokens.count - 1;
    require(changed.text.length == 0 ||
            token_at(&changed.tokens, changed.tokens.count - 1)->line == file.tokens.at[last].line);
    source_file_destroy(&changed);

    for (int i = 0; i < count; i++)
        settings[i].is_read = true;
    rewrite_source(&source, settings, count, &(string_list){0}, &text);
    buffer_destroy(&text);
    source_file_destroy(&file);
}

static void fuzz_constants(const char *data, size_t size) {
    static const char *const names[] = {"a.c", "a.cpp", "a.py", "a.java", "a.rs"};
    for (int i = 0; i < COUNT_OF(names); i++)
        fuzz_constants_in(language_of(names[i]), data, size);
}

#define SITE_TOKEN "0123456789abcdef0123456789abcdef"

static void check_host(const char *name) {
    // Without the digits at its end, a name with a port ends in the colon.
    word bare = {name, (int)strlen(name)};
    while (bare.length > 0 && name[bare.length - 1] >= '0' && name[bare.length - 1] <= '9')
        bare.length--;
    bool is_own = strcmp(name, "127.0.0.1") == 0 || word_is(bare, "127.0.0.1:");
    require(http_is_own_host(name) == is_own);
}

static void check_query(const char *text) {
    http_request request = {.query = text};
    failure why;
    int first = 0;
    if (query_int(&request, "first", 1000, &first, &why))
        require(first >= 0 && first <= 1000);
    play_setup no_bots = {0};
    results source = {.setup = &no_bots};
    game_query games;
    if (query_games(&request, &source, &games, &why)) {
        require(games.only <= ONLY_KINDS && games.order < GAME_ORDERS);
        require(games.filter.bot == ANY_BOT && games.filter.opponent == ANY_BOT);
    }
    phrase name;
    http_query(&request, "name", &name);
    require(name.length == strlen(name.text));
}

// The same text serves as a request's Host, as its path and as its query.
static void fuzz_request(const char *data, size_t size) {
    char *text = xstrndup(data, size);
    check_host(text);
    require(http_starts_with_token(SITE_TOKEN, text) == text_starts_with(text, "/" SITE_TOKEN "/"));
    check_query(text);
    free(text);
}

void fuzz_run(const char *name, const char *data, size_t size) {
    static const struct {
        const char *name;
        void (*run)(text_file *text);
    } readers[] = {{"deal", fuzz_deal},     {"config", fuzz_config},   {"roster", fuzz_roster},
                   {"source", fuzz_source}, {"joining", fuzz_joining}, {"log", fuzz_record},
                   {"replay", fuzz_record}};
    if (strcmp(name, "ruling") == 0) {
        fuzz_ruling(data, size);
        return;
    }
    if (strcmp(name, "request") == 0) {
        fuzz_request(data, size);
        return;
    }
    if (strcmp(name, "stats") == 0) {
        fuzz_stats(data, size);
        return;
    }
    if (strcmp(name, "constants") == 0) {
        fuzz_constants(data, size);
        return;
    }
    if (strcmp(name, "table") == 0) {
        (void)solver_header_check(data, size);
        return;
    }
    static const folder_target folders[] = {{"run", PLAN_FILE, JOURNAL_GAMES, fuzz_run_directory},
                                            {"tuning", TUNING_FILE, JOURNAL_STEPS, fuzz_tuning},
                                            {"league", LEAGUE_FILE, JOURNAL_GAMES, fuzz_league}};
    for (int i = 0; i < COUNT_OF(folders); i++) {
        if (strcmp(name, folders[i].name) == 0) {
            fuzz_folder(&folders[i], data, size);
            return;
        }
    }
    if (rules_named(name)) {
        fuzz_replies(rules_named(name), data, size);
        return;
    }
    int chosen = 0;
    while (strcmp(readers[chosen].name, name) != 0)
        require(++chosen < COUNT_OF(readers));
    text_file text;
    failure why;
    if (text_from_bytes(&text, "input", data, size, &why))
        readers[chosen].run(&text);
    text_destroy(&text);
}
