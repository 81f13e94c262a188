#include "referee/serve/http.h"

#include "support/system/system.h"
#include "support/system/thread.h"

#include <civetweb.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define OWN_HOST "127.0.0.1"

enum { READ_SIZE = 64 * KIB };

typedef struct {
    http_request request;
    http_reply reply;
    bool is_answered;
} exchange;

struct http_server {
    char token[HTTP_TOKEN_LENGTH + 1];
    phrase address;
    int64_t body_max;
    lock *guard;
    exchange *waiting; // for the handler, or NULL
};

void http_query(const http_request *request, const char *name, phrase *value) {
    char text[sizeof value->text];
    int length = mg_get_var(request->query, strlen(request->query), name, text, sizeof text);
    phrase_set(value, "%s", length > 0 ? text : "");
}

void http_refuse(http_reply *reply, int status, const char *sentence) {
    reply->status = status;
    reply->type = "text/plain; charset=utf-8";
    buffer_resize(&reply->body, 0);
    buffer_format(&reply->body, "%s\n", sentence);
}

static bool refuse(exchange *each, int status, const char *sentence) {
    http_refuse(&each->reply, status, sentence);
    return false;
}

// Any port will do, since ssh may have forwarded another one to ours.
bool http_is_own_host(const char *name) {
    if (!name || strncmp(name, OWN_HOST, strlen(OWN_HOST)) != 0)
        return false;
    const char *port = name + strlen(OWN_HOST);
    if (port[0] == '\0')
        return true;
    return port[0] == ':' && strspn(port + 1, "0123456789") == strlen(port + 1);
}

// It takes as long however much of the token is right.
bool http_starts_with_token(const char *token, const char *path) {
    if (!path || strlen(path) < HTTP_TOKEN_LENGTH + 2)
        return false;
    int difference = 0;
    for (int i = 0; i < HTTP_TOKEN_LENGTH; i++)
        difference |= path[1 + i] ^ token[i];
    return difference == 0 && path[0] == '/' && path[HTTP_TOKEN_LENGTH + 1] == '/';
}

static bool read_body(const http_server *self, struct mg_connection *connection, exchange *each) {
    int64_t size = mg_get_request_info(connection)->content_length;
    if (size < 0 || mg_get_header(connection, "Transfer-Encoding"))
        return refuse(each, HTTP_LENGTH_NEEDED, "The request must say how long it is.");
    if (size > self->body_max) {
        phrase sentence;
        phrase_set(&sentence, "That is larger than the limit of %" PRId64 " MB.",
                   self->body_max / MIB);
        return refuse(each, HTTP_TOO_LARGE, sentence.text);
    }
    buffer *body = &each->request.body;
    while ((int64_t)body->length < size) {
        int got = mg_read(connection, buffer_reserve(body, READ_SIZE), READ_SIZE);
        if (got <= 0)
            return refuse(each, HTTP_BAD_REQUEST, "The request was cut short.");
        buffer_resize(body, body->length + (size_t)got);
    }
    return true;
}

// Fills in the request, or else the reply that refuses it.
static bool admit(const http_server *self, struct mg_connection *connection, exchange *each) {
    const struct mg_request_info *info = mg_get_request_info(connection);
    if (!http_is_own_host(mg_get_header(connection, "Host")))
        return refuse(each, HTTP_FORBIDDEN, "This site answers only to the name " OWN_HOST ".");
    if (!http_starts_with_token(self->token, info->local_uri))
        return refuse(each, HTTP_FORBIDDEN,
                      "Open the whole address that ref view printed. It is new at each start.");
    each->request.path = info->local_uri + HTTP_TOKEN_LENGTH + 2;
    each->request.query = info->query_string ? info->query_string : "";
    each->request.is_post = strcmp(info->request_method, "POST") == 0;
    if (each->request.is_post)
        return read_body(self, connection, each);
    if (strcmp(info->request_method, "GET") != 0)
        return refuse(each, HTTP_WRONG_METHOD, "This site only reads.");
    return true;
}

static void await_answer(http_server *self, exchange *each) {
    lock_take(self->guard);
    while (self->waiting)
        lock_wait(self->guard);
    self->waiting = each;
    lock_wake(self->guard);
    while (!each->is_answered)
        lock_wait(self->guard);
    lock_release(self->guard);
}

// Nothing can be done for a browser that has gone, so failures are ignored.
static void send_reply(struct mg_connection *connection, const http_reply *reply) {
    (void)mg_printf(connection,
                    "HTTP/1.1 %d %s\r\n"
                    "Content-Type: %s\r\n"
                    "Content-Length: %d\r\n"
                    "Connection: close\r\n"
                    "Cache-Control: no-store\r\n"
                    "Referrer-Policy: no-referrer\r\n"
                    "X-Content-Type-Options: nosniff\r\n"
                    "X-Frame-Options: DENY\r\n\r\n",
                    reply->status, mg_get_response_code_text(connection, reply->status),
                    reply->type, (int)reply->body.length);
    (void)mg_write(connection, buffer_text(&reply->body), reply->body.length);
}

// CivetWeb calls this first for each request. As it never returns 0, CivetWeb does nothing more.
static int take_request(struct mg_connection *connection) {
    http_server *self = mg_get_request_info(connection)->user_data;
    exchange each = {.reply = {HTTP_OK, .type = "application/json"}};
    if (admit(self, connection, &each))
        await_answer(self, &each);
    buffer_destroy(&each.request.body);
    send_reply(connection, &each.reply);
    buffer_destroy(&each.reply.body);
    return each.reply.status;
}

static bool draw_token(http_server *self, failure *why) {
    uint64_t halves[2];
    if (!entropy_seed(&halves[0], why) || !entropy_seed(&halves[1], why))
        return false;
    format_into(self->token, sizeof self->token, "%016" PRIx64 "%016" PRIx64, halves[0], halves[1]);
    return true;
}

static bool listen_on(http_server *self, int port, failure *why) {
    phrase place;
    phrase_set(&place, OWN_HOST ":%d", port);
    phrase head_size;
    phrase_set(&head_size, "%d", HTTP_HEAD_MAX);
    // A browser opens up to six connections before it needs them, and each takes up a thread.
    const char *settings[] = {
        "listening_ports",    place.text,    "max_request_size",
        head_size.text,       "num_threads", "16",
        "request_timeout_ms", "10000",       NULL,
    };
    (void)mg_init_library(0);
    struct mg_callbacks callbacks = {.begin_request = take_request};
    struct mg_context *library = mg_start(&callbacks, self, settings);
    struct mg_server_port bound;
    if (!library || mg_get_server_ports(library, 1, &bound) != 1) {
        if (port == 0)
            return fail(why, "cannot listen on any port of " OWN_HOST);
        failure_set(why, "cannot listen on port %d: it is taken, or not allowed", port);
        return fail_hint(why, "choose another, or leave out --port for a free one");
    }
    phrase_set(&self->address, "http://" OWN_HOST ":%d/%s/", bound.port, self->token);
    return true;
}

http_server *http_start(int port, int64_t body_max, failure *why) {
    http_server *self = xmalloc(sizeof *self);
    *self = (http_server){.body_max = body_max, .guard = lock_create()};
    if (draw_token(self, why) && listen_on(self, port, why))
        return self;
    lock_destroy(self->guard);
    free(self);
    return NULL;
}

const char *http_address(const http_server *self) {
    return self->address.text;
}

void http_serve(http_server *self, http_handler *handle, void *context) {
    lock_take(self->guard);
    while (true) {
        while (!self->waiting)
            lock_wait(self->guard);
        handle(context, &self->waiting->request, &self->waiting->reply);
        self->waiting->is_answered = true;
        self->waiting = NULL;
        lock_wake(self->guard);
    }
}
