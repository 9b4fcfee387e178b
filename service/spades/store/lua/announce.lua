#!lua flags=allow-oom
-- Sends ARGV[1] on the channel KEYS[1], by whichever kind of pub/sub there is.

publish(KEYS[1], ARGV[1])
