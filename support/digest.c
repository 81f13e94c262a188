#include "support/digest.h"

#include "support/file.h"
#include "support/rng.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

void digest_add(digest *self, const char *text) {
    self->state = rng_absorb(self->state, text, strlen(text));
}

bool digest_add_file(digest *self, const char *path, failure *why) {
    FILE *file = fopen(path, "rb");
    if (!file)
        return fail_errno(why, "cannot read %s", path);
    char block[64 * KIB];
    for (size_t got; (got = fread(block, 1, sizeof block, file)) > 0;)
        self->state = rng_absorb(self->state, block, got);
    digest_add(self, "");
    bool ok = !ferror(file) || fail_errno(why, "cannot read %s", path);
    fclose(file);
    return ok;
}

digest_text digest_finish(digest self) {
    digest_text result;
    format_into(result.text, sizeof result.text, "%016" PRIx64, self.state);
    return result;
}
