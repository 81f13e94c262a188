// A channel is a socket, and a message is sent as its length and then its bytes.
#pragma once

#include "referee/process/channel.h"

struct channel {
    int socket;
};

typedef enum { CHANNEL_WAITING, CHANNEL_WHOLE, CHANNEL_ENDED } channel_state;

// Adds what has come of the one message that is expected, without waiting. `message` starts empty.
channel_state channel_collect(channel *self, buffer *message);
