// The "bots" of a plan or a league, as JSON. stored_bots.h says what is done with them.
#pragma once

#include "referee/bot/roster.h"
#include "support/json/json_in.h"
#include "support/json/json_out.h"

void stored_bots_write(const roster *field, json_node root);

// Adds the bots of a plan's "bots". Each is then resolved as it was, and not by today's folders.
void stored_bots_read(roster *field, json_in *in);

// Paths and commands are bytes, which need not be UTF-8 as JSON's strings are. Those that are not
// are written a second time, in hexadecimal. The result is owned, and NULL for null.
void stored_add_bytes(json_node parent, const char *key, const char *bytes);
char *stored_get_bytes(json_in *in, const cJSON *object, const char *key);
char *stored_require_bytes(json_in *in, const cJSON *object, const char *key);

// Empty for no node.
digest_text stored_read_digest(json_in *in, const cJSON *node);
