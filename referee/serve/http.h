// The web server, which is CivetWeb with a guard in front. It knows nothing of games.
//
// It listens on 127.0.0.1 alone. Every address starts with a random token, which keeps out the
// other users of the machine, and the Host must be 127.0.0.1, which keeps out other sites' pages.
// CivetWeb is given no folder, so it can serve no file.
//
// CivetWeb's threads read the requests and send the replies. Their stacks are small, so the handler
// runs in the thread that calls http_serve, for one request at a time.
#pragma once

#include "support/files/file.h"

enum { HTTP_HEAD_MAX = 16 * KIB }; // the address and the headers of a request

enum { HTTP_TOKEN_LENGTH = 32 };

enum {
    HTTP_OK = 200,
    HTTP_NO_CONTENT = 204,
    HTTP_BAD_REQUEST = 400,
    HTTP_FORBIDDEN = 403,
    HTTP_NOT_FOUND = 404,
    HTTP_WRONG_METHOD = 405,
    HTTP_LENGTH_NEEDED = 411,
    HTTP_TOO_LARGE = 413,
};

typedef struct {
    bool is_post;     // or else it is a GET
    const char *path; // what follows the token and its slash
    const char *query;
    buffer body;
} http_request;

typedef struct {
    int status;
    const char *type; // static
    buffer body;
} http_reply;

typedef void http_handler(void *context, const http_request *request, http_reply *reply);

typedef struct http_server http_server;

// Port 0 is any that is free. A body may have up to `body_max` bytes. Returns NULL on failure.
http_server *http_start(int port, int64_t body_max, failure *why);

// The address of the site's first page, with the token.
const char *http_address(const http_server *self);

// Answers requests until the process is ended.
_Noreturn void http_serve(http_server *self, http_handler *handle, void *context);

// The guard's two checks, of the Host and of the path. A request may lack either, which is NULL.
bool http_is_own_host(const char *name);
bool http_starts_with_token(const char *token, const char *path);

// Puts a value of the query into `value`, which is empty if there is none or it is too long.
void http_query(const http_request *request, const char *name, phrase *value);

// Makes the reply a sentence of plain text.
void http_refuse(http_reply *reply, int status, const char *sentence);
