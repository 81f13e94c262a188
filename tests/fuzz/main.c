// libFuzzer's entry point. FUZZ_TARGET in the environment names the parser.
#include "tests/fuzz/targets.h"

#include <stdint.h>
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const char *target = getenv("FUZZ_TARGET");
    fuzz_run(target ? target : "replay", (const char *)data, size);
    return 0;
}
