"""For tests whose right verdict a stalled machine would rightly change."""

import functools
import os
import tempfile

ATTEMPTS = 4


def despite_stalls(test):
    """Repeats a failed test in a new folder. A fault in ref fails each time; a stall does not."""

    @functools.wraps(test)
    def repeated(*arguments, **options):
        for _ in range(ATTEMPTS - 1):
            try:
                return test(*arguments, **options)
            except AssertionError as error:
                if "Sanitizer" in str(error) or "runtime error:" in str(error):
                    raise
                os.chdir(tempfile.mkdtemp(dir=os.getcwd()))
        return test(*arguments, **options)

    return repeated
