// What the subcommands of `ref league` have in common.
#pragma once

#include "referee/cli/command.h"
#include "referee/league/league_edit.h"

const char *league_folder_of(const invocation *call);
// What the options ask of the league.
league_request league_request_of(const invocation *call);
