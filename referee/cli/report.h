// What the two commands that write web pages have in common.
#pragma once

#include "referee/cli/setup.h"

// Opens the table and returns it, or notes that the page will lack analysis and returns NULL.
const solver_table *report_try_table(const invocation *call, solver_table *table);
