#!lua flags=allow-oom
-- Sends ARGV[1] on the channel KEYS[1]. Returns the command that did, if any.

return (publish(KEYS[1], ARGV[1]))
