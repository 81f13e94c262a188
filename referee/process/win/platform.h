#pragma once

#include "referee/process/platform.h"

#include <windows.h>

// The numbered core of those that ref may use, counted round from 0. 0 if the system does not say.
DWORD_PTR platform_core_mask(int number);
