#include "referee/serve/site.h"

#include "referee/results/recall.h"
#include "referee/serve/keys.h"
#include "referee/serve/query.h"
#include "referee/view/game_page.h"
#include "referee/view/site_view.h"
#include "replays/load.h"

#include <limits.h>
#include <string.h>

bool site_start(site *self, site_terms terms, failure *why) {
    *self = (site){.terms = terms};
    return front_page_start(&self->home, &self->terms, why);
}

// Returns the follower of the report that the request is about, which is started if need be.
static follower *find_report(site *self, const http_request *request, failure *why) {
    int number = 0;
    if (!query_int(request, "of", INT_MAX, &number, why))
        return NULL;
    // If it is not open, it takes the last place: that of the one that was asked for longest ago.
    int place = 0;
    while (place < SITE_REPORTS_MAX - 1 && self->open[place].number != number)
        place++;
    open_report found = self->open[place];
    if (!found.report || found.number != number) {
        collection followed;
        if (!front_page_find(&self->home, number, &followed)) {
            failure_set(why, "there is no such report");
            return NULL;
        }
        follower *started = follower_start(followed, &self->terms, why);
        if (!started)
            return NULL;
        if (found.report)
            follower_stop(found.report);
        found = (open_report){number, started};
    }
    memmove(&self->open[1], &self->open[0], (size_t)place * sizeof found);
    self->open[0] = found;
    return found.report;
}

static bool send_edition(watcher *page, const http_request *request, http_reply *reply,
                         failure *why) {
    int edition = 0;
    if (!query_int(request, "edition", INT_MAX, &edition, why))
        return false;
    watcher_ask(page, edition, &reply->body);
    return true;
}

static bool send_games(const follower *report, const http_request *request, http_reply *reply,
                       failure *why) {
    if (!report->source)
        return true;
    game_query query;
    int first = 0;
    if (!query_games(request, report->source, &query, why) ||
        !query_int(request, "first", INT_MAX, &first, why))
        return false;
    json_out document;
    game_table_write(&report->games, &query, first, json_out_open(&document));
    json_out_close(&document, JSON_ONE_LINE, &reply->body);
    return true;
}

static bool send_row(const follower *report, const game_query *query, const game_row *row,
                     http_reply *reply, failure *why) {
    record played;
    bool ok = results_recall(report->source, row->place, &played, why);
    if (ok) {
        json_out document;
        json_node root = json_out_open(&document);
        const char *path = report->source->parts[row->place.part].path;
        shown_game shown = {&played, path, &report->study, PAGE_IN_FULL};
        game_data_write(&shown, json_add_object(root, "game"));
        game_table_write_neighbours(&report->games, query, row, root);
        json_out_close(&document, JSON_ONE_LINE, &reply->body);
    }
    record_destroy(&played);
    return ok;
}

static bool send_game(const follower *report, const http_request *request, http_reply *reply,
                      failure *why) {
    if (!report->source && report->page.edition == 0)
        return true;
    if (!report->source)
        return fail(why, "this game cannot be shown; its report says why");
    game_query query;
    int64_t part = 0;
    int64_t id = 0;
    if (!query_games(request, report->source, &query, why) ||
        !query_number(request, "part", JSON_INT_MAX, &part, why) ||
        !query_number(request, "game", JSON_INT_MAX, &id, why))
        return false;
    const game_row *row = game_table_find(&report->games, key_find_part(report->source, part), id);
    if (!row)
        return fail(why, "there is no such game");
    if (follower_is_outdated(report, row->place.part))
        return true;
    if (!row->is_whole)
        return fail(why, "only the result of this game was kept");
    return send_row(report, &query, row, reply, why);
}

// It runs under the report's guard. While the games are yet to be read, or to be read again, it
// leaves the reply empty, and the page asks again.
typedef bool games_sender(const follower *report, const http_request *request, http_reply *reply,
                          failure *why);

static bool send_from_games(site *self, games_sender *sender, const http_request *request,
                            http_reply *reply, failure *why) {
    follower *report = find_report(self, request, why);
    if (!report)
        return false;
    watcher_wake(&report->page);
    lock_take(report->page.guard);
    bool ok = sender(report, request, reply, why);
    lock_release(report->page.guard);
    return ok;
}

static void send_record(const site *self, const record *played, http_reply *reply) {
    analyst study = {0};
    self->terms.open_analyst(self->terms.context, played->rules, &study);
    json_out document;
    shown_game shown = {played, NULL, &study, PAGE_IN_FULL};
    game_data_write(&shown, json_add_object(json_out_open(&document), "game"));
    json_out_close(&document, JSON_ONE_LINE, &reply->body);
    analyst_close(&study);
}

// The name is only for messages: no file is opened by it.
static bool send_posted_log(const site *self, const http_request *request, http_reply *reply,
                            failure *why) {
    phrase name;
    http_query(request, "name", &name);
    if (name.length == 0)
        phrase_set(&name, "game.log");
    text_file text;
    record played;
    record_init(&played, NULL);
    bool ok =
        text_from_bytes(&text, name.text, buffer_text(&request->body), request->body.length, why) &&
        record_parse(&text, &played, why);
    if (ok)
        send_record(self, &played, reply);
    record_destroy(&played);
    text_destroy(&text);
    return ok;
}

static bool is_get(const http_request *request, const char *path) {
    return !request->is_post && strcmp(request->path, path) == 0;
}

static bool route(site *self, const http_request *request, http_reply *reply, failure *why) {
    if (is_get(request, "")) {
        reply->type = "text/html; charset=utf-8";
        buffer_add_text(&reply->body, (const char *)site_page);
        return true;
    }
    if (is_get(request, "home"))
        return send_edition(&self->home.page, request, reply, why);
    if (is_get(request, "report")) {
        follower *report = find_report(self, request, why);
        return report && send_edition(&report->page, request, reply, why);
    }
    if (is_get(request, "games"))
        return send_from_games(self, send_games, request, reply, why);
    if (is_get(request, "game"))
        return send_from_games(self, send_game, request, reply, why);
    if (request->is_post && strcmp(request->path, "log") == 0)
        return send_posted_log(self, request, reply, why);
    http_refuse(reply, HTTP_NOT_FOUND, "There is no such page.");
    return true;
}

void site_answer(void *context, const http_request *request, http_reply *reply) {
    failure why = {0};
    if (!route(context, request, reply, &why)) {
        json_out document;
        site_write_trouble(&why, json_out_open(&document));
        reply->status = HTTP_BAD_REQUEST;
        buffer_resize(&reply->body, 0);
        json_out_close(&document, JSON_ONE_LINE, &reply->body);
    }
    if (reply->body.length == 0)
        reply->status = HTTP_NO_CONTENT;
}
