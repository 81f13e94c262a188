// Whole messages between the front and a worker, each sent as its length and then its bytes.
#pragma once

#include "support/buffer.h"

// Both wait. They return false once the other end has gone, or when memory has run out.
bool channel_send(int channel, const buffer *message);
bool channel_receive(int channel, buffer *message);

typedef enum { CHANNEL_WAITING, CHANNEL_WHOLE, CHANNEL_ENDED } channel_state;

// Adds what has come of the one message that is expected, without waiting. `message` starts empty.
channel_state channel_collect(int channel, buffer *message);
